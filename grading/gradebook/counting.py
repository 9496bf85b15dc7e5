"""Which of a student's attempts at a quiz counts."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple, TypeVar
from uuid import UUID

from django.db.models import FloatField
from django.db.models.functions import Cast, Coalesce, NullIf

from grading.models import AttemptQuerySet
from quizzes.models import Counts
from quizzes.plain_rows import plain_rows

Share = TypeVar("Share", float, Decimal)
IN_TURN = ("number", "started_at")


class Counted(NamedTuple):
    score: Decimal
    max_score: Decimal
    # Of a mean, the last attempt.
    attempt_id: UUID
    # An answer waits for a marker, so the score may still rise.
    waits: bool
    # The percent that the attempt lost for lateness.
    penalty: int


def counting(counts: str, shares: Sequence[Share]) -> tuple[Share, int]:
    """Given the share of the points in each attempt in turn: the share that counts, and its index."""
    last = len(shares) - 1
    if counts == Counts.MEAN:
        return sum(shares[1:], shares[0]) / len(shares), last
    if counts == Counts.BEST:
        index = max(range(last, -1, -1), key=shares.__getitem__)
    else:
        index = 0 if counts == Counts.FIRST else last
    return shares[index], index


def counting_scores(attempts: AttemptQuerySet) -> dict[tuple[int, int], Counted]:
    """By user id and quiz id, in one query. Narrow `attempts` by student, quiz or course only.

    Previews and open attempts are left out. It does not ask whether students may see the scores.
    """
    submitted = attempts.graded().filter(score__isnull=False).order_by(*IN_TURN)
    fields = ("user", "quiz", "quiz__counts", "score", "max_score", "pk", "waiting", "penalty")
    made, rules = defaultdict(list), {}
    for user, quiz, counts, score, max_score, pk, waiting, penalty in submitted.values_list(*fields):
        rules[quiz] = counts
        made[user, quiz].append(Counted(score or Decimal(0), max_score, pk, bool(waiting), penalty))
    return {key: _of_several(rules[key[1]], each) if each[1:] else each[0] for key, each in made.items()}


def _of_several(counts: str, made: Sequence[Counted]) -> Counted:
    share, index = counting(counts, [each.score / (each.max_score or 1) for each in made])
    may_change = made if counts in (Counts.BEST, Counts.MEAN) else [made[index]]
    return made[index]._replace(
        score=round(share * made[index].max_score, 4), waits=any(each.waits for each in may_change)
    )


def counting_shares(attempts: AttemptQuerySet, rules: Mapping[int, str]) -> dict[int, dict[int, float]]:
    """The same as shares of the points, by user id and then quiz id, and quick enough for a whole course.

    `attempts` are graded ones, and `rules` has `Quiz.counts` for each of their quizzes.
    """
    share = Coalesce(Cast("score", FloatField()) / NullIf(Cast("max_score", FloatField()), 0.0), 0.0)
    submitted = attempts.filter(score__isnull=False)
    rows = submitted.order_by("quiz", "user", *IN_TURN).values_list("user", "quiz", share)
    found: defaultdict[int, dict[int, float]] = defaultdict(dict)
    repeated: dict[tuple[int, int], list[float]] = {}
    for user, quiz, each in plain_rows(rows):
        own = found[user]
        if quiz in own:
            repeated.setdefault((user, quiz), [own[quiz]]).append(each)
        own[quiz] = each
    for (user, quiz), shares in repeated.items():
        found[user][quiz] = counting(rules[quiz], shares)[0]
    return found
