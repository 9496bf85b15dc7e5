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
        if Attempt.objects.filter(pk=attempt.pk).open().update(submitted_at=ended_at):
            attempt.submitted_at = ended_at
            score_attempt(attempt)
        else:
            attempt.refresh_from_db(fields=["submitted_at", "score", "waiting"])


def score_attempt(attempt: Attempt) -> None:
    """The caller holds the attempt's lock."""
    attempt.score, attempt.waiting = Decimal(0), 0
    alike = defaultdict(list)
    answers = list(attempt.answers.select_related("variant").defer("variant__shown"))
    for answer, marked in zip(answers, marks(answers), strict=True):
        alike[marked.credit, bool(marked.rulings)].append(answer.pk)
        attempt.score += marked.credit * answer.points
        attempt.waiting += marked.waits
    for (credit, needs_a_person), ids in alike.items():
        Answer.objects.filter(pk__in=ids).update(credit=credit, needs_a_person=needs_a_person)
    attempt.save(update_fields=["score", "waiting"])


def submit_overdue(attempts: AttemptQuerySet, *, now: datetime) -> None:
    """Whatever shows scores calls this first, so a deadline needs no open browser and no worker."""
    for attempt in attempts.overdue(now):
        submit_attempt(attempt, now=now)
