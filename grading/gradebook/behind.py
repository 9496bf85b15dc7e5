"""Students who are falling behind, and why each is thought to be."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from django.utils.translation import gettext as _

from grading.gradebook.book import Gradebook, Row, mean_shares
from grading.gradebook.totals import grade
from grading.models import Attempt
from quizzes.templatetags.display import points

PASS_MARK = 60
# One bad day is no pattern.
LEAST_QUIZZES = 2
RECENT, MISSED = 5, 2
# Scores of short quizzes scatter by about 15 points, so a smaller fall is often chance.
TREND, FALL = 3, 0.2


class Concern(NamedTuple):
    row: Row
    reasons: list[str]


def falling_behind(book: Gradebook, rows: Sequence[Row], pass_mark: float) -> list[Concern]:
    """Those with most reasons come first, and then the lowest totals."""
    means, order = mean_shares(rows), [each.quiz.pk for each in book.scheme.columns if each.is_counted]
    # A score that waits for a marker says nothing yet.
    waiting = Attempt.objects.graded().filter(quiz__in=order, waiting__gt=0)
    unmarked = set(waiting.values_list("user", "quiz"))
    found = []
    for row in rows:
        due = [pk for pk in order if pk in row.counted or pk in row.overdue]
        marked = [pk for pk in due if pk in row.shares and (row.student.id, pk) not in unmarked]
        reasons = [
            _missed(row, due[-RECENT:]),
            _low(book, row, [pk for pk in due if pk in row.missing] + marked, pass_mark),
            _slipping(row, marked, means),
        ]
        if row.student.is_enrolled and any(reasons):
            found.append(Concern(row, [reason for reason in reasons if reason]))
    return sorted(found, key=lambda each: (-len(each.reasons), each.row.grade.total or 0, each.row.student))


def _missed(row: Row, recent: Sequence[int]) -> str:
    missed = sum(pk not in row.shares for pk in recent)
    if missed < MISSED:
        return ""
    return _("Has not submitted %(missed)d of the last %(count)d quizzes.") % {
        "missed": missed,
        "count": len(recent),
    }


def _low(book: Gradebook, row: Row, settled: Sequence[int], pass_mark: float) -> str:
    if len(settled) < LEAST_QUIZZES or row.grade.total is None or row.grade.total >= pass_mark:
        return ""
    total = grade(book.scheme.parts, {pk: row.counted[pk] for pk in settled}).total
    if total is None or total >= pass_mark:
        return ""
    return _("The total is below %s%%.") % points(pass_mark)


def _slipping(row: Row, marked: Sequence[int], means: Mapping[int, float]) -> str:
    """Measured against the class, so that a run of hard quizzes flags nobody."""
    if len(marked) < 2 * TREND or not row.student.is_enrolled:
        return ""
    leads = [row.shares[pk] - means[pk] for pk in marked]
    earlier, lately = fmean(leads[:-TREND]), fmean(leads[-TREND:])
    if lately >= 0 or earlier - lately < FALL:
        return ""
    return _("Has slipped: %(lately)d%% in the last %(count)d quizzes, after %(earlier)d%% before.") % {
        "count": TREND,
        "lately": round(100 * fmean(row.shares[pk] for pk in marked[-TREND:])),
        "earlier": round(100 * fmean(row.shares[pk] for pk in marked[:-TREND])),
    }
