"""Noticing that the site was down, and giving the lost time back."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil
from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import F, Q

from grading.models import Attempt, AttemptQuerySet, Heartbeat, Mode, Outage
from grading.services.submitting import submit_overdue
from grading.services.timing import add_time, reopen
from quizzes.models import Quiz
from quizzes.services.courses import lock_course

if TYPE_CHECKING:
    from quizsite.accounts.models import User

BEAT = timedelta(seconds=10)
SHORTEST_OUTAGE = timedelta(seconds=45)
# An attempt with longer than this left afterwards has lost nothing that matters.
TIME_TO_SPARE = timedelta(hours=6)


def beat(now: datetime) -> None:
    """Every web server calls this while it runs, so a gap means that none could save an answer."""
    last = Heartbeat.objects.get_or_create(pk=1, defaults={"at": now})[0].at
    if now - last < BEAT / 2:
        return
    with transaction.atomic():
        if Heartbeat.objects.filter(at=last).update(at=now) and now - last >= SHORTEST_OUTAGE:
            outage = Outage(began_at=last, ended_at=now)
            if _hit_by(outage).exists():
                outage.save()


@dataclass(frozen=True)
class Offer:
    outage: Outage
    attempt_count: int

    @property
    def minutes(self) -> int:
        return _minutes(self.outage.ended_at - self.outage.began_at)


def offers(quiz: Quiz) -> Iterator[Offer]:
    for outage in Outage.objects.filter(ended_at__gt=quiz.created_at).exclude(settled_in=quiz):
        if count := _hit_by(outage).filter(quiz=quiz).count():
            yield Offer(outage, count)


@transaction.atomic
def give_time_back(quiz: Quiz, outage: Outage, *, by: "User", now: datetime) -> int:
    """Those whose time has run out since are reopened. Returns how many attempts got time."""
    lock_course(quiz.course_id)
    if outage.settled_in.filter(pk=quiz.pk).exists():
        return 0
    submit_overdue(Attempt.objects.filter(quiz=quiz), now=now)
    hit = list(_hit_by(outage).filter(quiz=quiz).exclude(user=by))
    at_work = set(Attempt.objects.graded().filter(quiz=quiz).open().values_list("user", flat=True))
    repaid = 0
    for attempt in hit:
        assert attempt.deadline
        minutes = _minutes(min(outage.ended_at, attempt.deadline) - outage.began_at)
        if attempt.is_open:
            repaid += add_time(Attempt.objects.filter(pk=attempt.pk), minutes, by=by, now=now, outage=outage)
        elif attempt.user_id not in at_work:
            reopen(attempt, minutes, by=by, now=now, outage=outage)
            at_work.add(attempt.user_id)
            repaid += 1
    settle(quiz, outage)
    return repaid


def settle(quiz: Quiz, outage: Outage) -> None:
    outage.settled_in.add(quiz)


def _hit_by(outage: Outage) -> AttemptQuerySet:
    """Those who chose to submit did not need the time."""
    return Attempt.objects.filter(
        Q(submitted_at=None) | Q(submitted_at=F("deadline")),
        mode=Mode.GRADED,
        started_at__lte=outage.began_at + BEAT,
        deadline__range=(outage.began_at, outage.ended_at + TIME_TO_SPARE),
    )


def _minutes(span: timedelta) -> int:
    return max(ceil(span / timedelta(minutes=1)), 1)
