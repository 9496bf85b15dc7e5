from datetime import datetime, timedelta
from math import ceil

from django.db import transaction
from django.db.models import Max

from grading.models import GRACE, THE_ATTEMPT, Attempt, AttemptQuerySet, Outcome
from grading.services.scoring import score_attempt
from quizzes.prepared import Select

_AS_IT_STANDS = (
    "submitted_at",
    "deadline",
    "due_at",
    "score",
    "waiting",
    "penalty",
    "manual_score",
    "receipt",
)
_LOCKED = Select(Attempt.objects.select_for_update().filter(pk=THE_ATTEMPT).values(*_AS_IT_STANDS))


def submit_attempt(attempt: Attempt, *, now: datetime, only_if_time_is_up: bool = False) -> None:
    """Grades the saved answers. The lock orders a double click, the deadline and added time."""
    with transaction.atomic():
        vars(attempt).update(_LOCKED.or_404(attempt=attempt.pk))
        is_time_up = attempt.deadline is not None and attempt.deadline <= now
        if not attempt.is_open or (only_if_time_is_up and not is_time_up):
            return
        attempt.submitted_at = attempt.deadline if is_time_up else now
        attempt.penalty = late_penalty(attempt)
        score_attempt(attempt)


def submit_if_overdue(attempt: Attempt, *, now: datetime) -> None:
    if attempt.is_overdue(now):
        submit_attempt(attempt, now=now - GRACE, only_if_time_is_up=True)


def submit_overdue(attempts: AttemptQuerySet, *, now: datetime) -> None:
    """Whatever shows scores calls this first, so a deadline needs no open browser and no worker."""
    for attempt in attempts.overdue(now):
        submit_if_overdue(attempt, now=now)


def late_penalty(attempt: Attempt) -> int:
    """The last answer's time counts, so work done on time is not punished for a forgotten Submit."""
    if not (attempt.due_at and attempt.submitted_at and attempt.submitted_at > attempt.due_at):
        return 0
    saves = attempt.saves.filter(outcome=Outcome.SAVED)
    # What is done after a reopening is done in time that the instructor gave.
    if reopening := attempt.time_given.filter(reopens=True).order_by("made_at").first():
        saves = saves.filter(received_at__lte=reopening.made_at)
    last = saves.aggregate(at=Max("received_at"))["at"]
    days = ceil((last - GRACE - attempt.due_at) / timedelta(days=1)) if last else 0
    return min(max(days, 0) * attempt.quiz.late_penalty, 100)
