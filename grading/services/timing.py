"""Changes to the time that attempts have."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import Q, Sum
from django.utils.translation import gettext as _

from grading.models import Answer, Attempt, AttemptQuerySet, Mode, Outage, Outcome, ScoreChange, TimeGiven
from grading.services.announcing import announce_changes
from grading.services.impartiality import refuse_own
from grading.services.saving import accept_save
from grading.services.scoring import rescore
from grading.services.submitting import late_penalty, submit_attempt, submit_if_overdue, submit_overdue
from quizzes.models import Membership, Quiz
from quizzes.refusal import Refusal
from quizzes.terms import course_accommodations, terms_for

if TYPE_CHECKING:
    from quizsite.accounts.models import User

MOST_MINUTES_GIVEN = 30 * 24 * 60


@transaction.atomic
def apply_terms(
    course_id: int, *, quiz: Quiz | None = None, student: "User | None" = None, by: "User", now: datetime
) -> None:
    """After settings, groups or accommodations change. Attempts gain time, and never lose any."""
    attempts = Attempt.objects.filter(mode=Mode.GRADED, quiz__course=course_id)
    attempts = attempts.filter(quiz=quiz) if quiz else attempts
    attempts = attempts.filter(user=student) if student else attempts
    submit_overdue(attempts, now=now)
    held = course_accommodations(course_id)
    members = {member.user_id: member for member in Membership.objects.filter(course=course_id)}
    quizzes = Quiz.objects.filter(course=course_id).in_bulk()
    gifts = TimeGiven.objects.filter(attempt__in=attempts)
    given = dict(gifts.filter(reopens=False).values_list("attempt").annotate(Sum("minutes")))
    reopened = set(gifts.filter(reopens=True).values_list("attempt", flat=True))
    repriced = []
    for attempt in _locked(attempts.filter(user__in=members)):
        attempt.quiz = quizzes[attempt.quiz_id]
        terms = terms_for(attempt.quiz, members[attempt.user_id], held)
        before = attempt.due_at, attempt.deadline
        added = timedelta(minutes=given.get(attempt.pk, 0))
        attempt.due_at = _later(attempt.due_at, terms.due_at, added)
        if attempt.is_open and attempt.pk not in reopened:
            attempt.deadline = _later(attempt.deadline, terms.deadline(attempt.started_at), added)
        if (attempt.due_at, attempt.deadline) != before:
            attempt.save(update_fields=["due_at", "deadline", "changed_at"])
        if attempt.penalty and not attempt.is_open and (penalty := late_penalty(attempt)) < attempt.penalty:
            attempt.penalty = penalty
            repriced.append(attempt)
    rescore(repriced, Answer.objects.none(), by=by, what=_("The late penalty was reduced"))


@transaction.atomic
def add_time(
    attempts: AttemptQuerySet, minutes: int, *, by: "User", now: datetime, outage: Outage | None = None
) -> int:
    """To those that are under way and have a deadline. Returns how many."""
    submit_overdue(attempts, now=now)
    others = attempts.filter(~Q(user=by) | Q(mode=Mode.PREVIEW))
    running = list(_locked(others.open().filter(deadline__isnull=False)))
    for attempt in running:
        assert attempt.deadline
        attempt.deadline += timedelta(minutes=minutes)
        attempt.due_at = attempt.due_at and attempt.due_at + timedelta(minutes=minutes)
        attempt.save(update_fields=["due_at", "deadline", "changed_at"])
    TimeGiven.objects.bulk_create(
        TimeGiven(attempt=attempt, minutes=minutes, outage=outage, by=by, made_at=now) for attempt in running
    )
    return len(running)


@transaction.atomic
def reopen(
    attempt: Attempt, minutes: int, *, by: "User", now: datetime, outage: Outage | None = None
) -> None:
    """The student goes on from their saved answers, late ones included, for `minutes` from now."""
    refuse_own(attempt, by)
    theirs = Attempt.objects.filter(quiz=attempt.quiz_id, user=attempt.user_id, mode=attempt.mode)
    siblings = list(_locked(theirs))
    for each in siblings:
        submit_if_overdue(each, now=now)
    if attempt.mode == Mode.PAPER:
        raise Refusal(_("This attempt was made on paper. Enter its responses again to correct them."))
    if any(each.is_open for each in siblings):
        raise Refusal(_("This student has an attempt under way already."))
    attempt.refresh_from_db()
    ScoreChange.objects.create(
        attempt=attempt,
        before=attempt.score or 0,
        what=_("Reopened"),
        reason=_("Its receipt was %s.") % attempt.receipt,
        by=by,
    )
    TimeGiven.objects.create(
        attempt=attempt, minutes=minutes, reopens=True, outage=outage, by=by, made_at=now
    )
    _take_late_saves(attempt)
    attempt.deadline = now + timedelta(minutes=minutes)
    before = attempt.score
    attempt.submitted_at = attempt.score = attempt.manual_score = None
    attempt.waiting = 0
    if attempt.due_at and not attempt.penalty:
        attempt.due_at = max(attempt.due_at, attempt.deadline)
    attempt.save()
    attempt.answers.update(credit=None, waits=False, needs_a_person=False)
    announce_changes([(attempt, before)], "reopened")


@transaction.atomic
def end_attempt(attempt: Attempt, *, by: "User", now: datetime) -> None:
    """For a student who has left without submitting. Their saved answers are graded."""
    attempt = Attempt.objects.select_for_update().get(pk=attempt.pk)
    if not attempt.is_open:
        raise Refusal(_("This attempt has ended already."))
    submit_attempt(attempt, now=now)
    rescore([attempt], Answer.objects.none(), by=by, what=_("Ended by staff"), always_record=True)


def _take_late_saves(attempt: Attempt) -> None:
    """The browser no longer holds them, and the student could now give them anyway."""
    answered_at = dict(attempt.answers.exclude(given_at=None).values_list("position", "given_at"))
    for save in attempt.saves.filter(outcome=Outcome.LATE).order_by("given_at", "pk"):
        if save.given_at >= (answered_at.get(save.position) or save.given_at):
            accept_save(save)


def _locked(attempts: AttemptQuerySet) -> Iterable[Attempt]:
    return attempts.select_for_update(of=["self"]).order_by("pk")


def _later(held: datetime | None, offered: datetime | None, added: timedelta) -> datetime | None:
    """None is never."""
    return held and offered and max(held, offered + added)
