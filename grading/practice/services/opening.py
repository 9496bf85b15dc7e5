from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from grading.models import Learner
from grading.practice.limits import Limits, limits_of
from grading.practice.services.catching_up import catch_up
from grading.practice.supply import Supply
from quizzes.models import Course, Membership
from quizzes.refusal import Refusal

if TYPE_CHECKING:
    from quizsite.accounts.models import User


@dataclass(frozen=True)
class Practice:
    """One person's practice in one course, up to date as of `now`."""

    learner: Learner
    course: Course
    # None for their private notes.
    member: Membership | None
    limits: Limits
    now: datetime

    @property
    def supply(self) -> Supply:
        return Supply(self.course, self.limits)

    @property
    def why_paused(self) -> str:
        if exam := self.limits.exam_under_way:
            return _("Practice in this course is paused until you have submitted “%s”.") % exam.quiz.title
        return ""

    def require_no_exam(self) -> None:
        if self.why_paused:
            raise Refusal(self.why_paused)


def open_practice(user: "User", course: Course, member: Membership | None, now: datetime) -> Practice:
    learner, _is_new = Learner.objects.get_or_create(user=user, course=course)
    limits = limits_of(member, now)
    if not limits.exam_under_way:
        catch_up(learner, limits.attempts)
    return Practice(learner, course, member, limits, now)
