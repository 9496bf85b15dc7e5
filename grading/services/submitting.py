from collections import defaultdict
from datetime import datetime
from decimal import Decimal

from django.db import transaction

from grading.marks import marks
from grading.models import Answer, Attempt, AttemptQuerySet


def submit_attempt(attempt: Attempt, *, now: datetime) -> None:
    """Grades the saved answers. A double click and the deadline can race; only one closes the attempt."""
    ended_at = min(now, attempt.deadline or now)
    with transaction.atomic():
        this = Attempt.objects.filter(pk=attempt.pk)
        if not this.open().update(submitted_at=ended_at):
            attempt.refresh_from_db(fields=["submitted_at", "score"])
            return
        attempt.submitted_at, attempt.score = ended_at, _mark_answers(attempt)
        this.update(score=attempt.score)


def _mark_answers(attempt: Attempt) -> Decimal:
    score = Decimal(0)
    by_credit = defaultdict(list)
    answers = list(attempt.answers.select_related("variant").defer("variant__shown"))
    for answer, mark in zip(answers, marks(answers), strict=True):
        credit = round(Decimal(mark.credit.numerator) / mark.credit.denominator, 4)
        by_credit[credit].append(answer.pk)
        score += credit * answer.points
    for credit, ids in by_credit.items():
        Answer.objects.filter(pk__in=ids).update(credit=credit)
    return score


def submit_overdue(attempts: AttemptQuerySet, *, now: datetime) -> None:
    """Whatever shows scores calls this first, so a deadline needs no open browser and no worker."""
    for attempt in attempts.overdue(now):
        submit_attempt(attempt, now=now)
