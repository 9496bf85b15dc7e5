from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING
from uuid import UUID

from django.db.models import Q
from django.http import Http404
from django.utils import timezone

from grading.disclosure import EVERYTHING, NOTHING, Shows, shown_of_each, shown_to_students
from grading.models import THE_ATTEMPT, Answer, Attempt, AttemptQuerySet
from grading.services.submitting import submit_if_overdue
from quizzes.access import ANYONE, STAFF, course_ids, membership
from quizzes.models import Membership, Picture, Quiz, Role
from quizzes.prepared import Select

if TYPE_CHECKING:
    from quizsite.accounts.models import User

_ATTEMPT = Select(Attempt.objects.select_related("quiz").filter(pk=THE_ATTEMPT))


@dataclass(frozen=True)
class AttemptView:
    """An attempt and who is looking at it."""

    attempt: Attempt
    member: Membership

    @property
    def is_own(self) -> bool:
        return self.attempt.user_id == self.member.user_id

    @cached_property
    def shows(self) -> Shows:
        if self.member.is_staff:
            return EVERYTHING
        return NOTHING if self.attempt.is_open else shown_to_students(self.attempt.quiz, timezone.now())

    @property
    def shows_keys(self) -> bool:
        return self.shows.keys


def own_attempts(user: "User") -> AttemptQuerySet:
    return Attempt.objects.filter(user=user, quiz__course__in=course_ids(user))


def find_attempt(user: "User", attempt_id: UUID, *, own: bool = False) -> AttemptView:
    """Students find their own attempts, and staff any in their course. An overdue one is graded first."""
    attempt = _ATTEMPT.or_404(attempt=attempt_id)
    view = AttemptView(attempt, membership(user, attempt.quiz.course_id, ANYONE))
    is_for_staff = attempt.is_preview or not view.is_own
    if (own and not view.is_own) or (is_for_staff and not view.member.is_staff):
        raise Http404
    submit_if_overdue(attempt, now=timezone.now())
    return view


def find_attempt_as(user: "User", attempt_id: UUID, roles: Collection[Role]) -> AttemptView:
    view = find_attempt(user, attempt_id)
    if view.member.role not in roles:
        membership(user, view.member.course_id, roles)
    return view


def find_picture(user: "User", digest: str) -> Picture:
    """For the course's staff, and for a student who has been shown a text that holds it."""
    pictures = Picture.objects.filter(digest=digest)
    if picture := pictures.filter(course__in=course_ids(user).filter(role__in=STAFF)).first():
        return picture
    shown = shown_of_each(Quiz.objects.filter(attempts__user=user), timezone.now())
    explained = [quiz_id for quiz_id, shows in shown.items() if shows.solutions]
    in_review = Q(attempt__submitted_at__isnull=False, attempt__quiz__in=explained)
    seen = Answer.objects.filter(attempt__in=own_attempts(user).graded()).filter(
        Q(variant__shown__icontains=digest) | (in_review & Q(variant__marking__icontains=digest))
    )
    if picture := pictures.filter(course__in=seen.values("attempt__quiz__course")).first():
        return picture
    raise Http404
