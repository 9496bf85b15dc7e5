"""Students who are falling behind, and why each is thought to be."""

from collections.abc import Mapping, Sequence
from math import fsum
from statistics import fmean
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from grading.gradebook.book import Gradebook, Row, mean_shares, quizzes_by_user
from grading.gradebook.totals import grade
from grading.models import Attempt
from quizzes.templatetags.display import points

PASS_MARK = 60
# One bad day is no pattern.
LEAST_QUIZZES = 2
RECENT, MISSED = 5, 2
# Scores of short quizzes scatter by about 15 points, so a smaller fall is often chance.
TREND, FALL = 3, 0.2

_NOT_SUBMITTED = _("Has not submitted %(missed)s of the last %(count)s quizzes.")
_LOW = _("The total is below %(mark)s%%.")
_SLIPPED = _("Has slipped: %(lately)s%% in the last %(count)s quizzes, after %(earlier)s%% before.")


class Reason(NamedTuple):
    """Put into words only when it is shown, since a large class has thousands."""

    words: StrPromise
    figures: Mapping[str, float]

    def __str__(self) -> str:
        return str(self.words) % {name: points(figure) for name, figure in self.figures.items()}


class Concern(NamedTuple):
    row: Row
    reasons: list[Reason]


def falling_behind(book: Gradebook, rows: Sequence[Row], pass_mark: float) -> list[Concern]:
    """Those with most reasons come first, and then the lowest totals."""
    means, order = mean_shares(rows), [each.quiz.pk for each in book.scheme.columns if each.is_counted]
    # A score that waits for a marker says nothing yet.
    unmarked = quizzes_by_user(Attempt.objects.graded().filter(quiz__in=order, waiting__gt=0))
    found = []
    for row in rows:
        if not row.student.is_enrolled:
            continue
        shares, left_out = row.shares, {*row.excused, *unmarked.get(row.student.id, ())}
        marked = [pk for pk in order if pk in shares and pk not in left_out]
        reasons = _missed(row, order), _low(book, row, marked, pass_mark), _slipping(shares, marked, means)
        if any(reasons):
            found.append(Concern(row, list(filter(None, reasons))))
    return sorted(found, key=lambda each: (-len(each.reasons), each.row.grade.total or 0, each.row.student))


def _missed(row: Row, order: Sequence[int]) -> Reason | None:
    if len(row.missing) + len(row.overdue) < MISSED:
        return None
    recent = [pk for pk in order if pk in row.counted or pk in row.overdue][-RECENT:]
    missed = len(set(recent).difference(row.shares))
    return Reason(_NOT_SUBMITTED, {"missed": missed, "count": len(recent)}) if missed >= MISSED else None


def _low(book: Gradebook, row: Row, marked: Sequence[int], pass_mark: float) -> Reason | None:
    total, settled = row.grade.total, [*row.missing, *marked]
    if len(settled) < LEAST_QUIZZES or total is None or total >= pass_mark:
        return None
    if len(settled) < len(row.counted):
        total = grade(book.scheme.parts, {pk: row.counted[pk] for pk in settled}).total
    return Reason(_LOW, {"mark": pass_mark}) if total is not None and total < pass_mark else None


def _slipping(shares: Mapping[int, float], marked: list[int], means: Mapping[int, float]) -> Reason | None:
    """Measured against the class, so that a run of hard quizzes flags nobody."""
    if len(marked) < 2 * TREND:
        return None
    before, last = marked[:-TREND], marked[-TREND:]
    lead = fsum([shares[pk] - means[pk] for pk in last]) / TREND
    if lead >= 0 or fsum([shares[pk] - means[pk] for pk in before]) / len(before) - lead < FALL:
        return None
    earlier, lately = (round(100 * fmean(shares[pk] for pk in some)) for some in (before, last))
    return Reason(_SLIPPED, {"count": TREND, "lately": lately, "earlier": earlier})
