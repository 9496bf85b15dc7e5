"""Other terms for a student or a group. Attempts follow at once, and never lose time by it."""

from dataclasses import asdict, dataclass
from datetime import datetime
from typing import TYPE_CHECKING

from django.db import transaction
from django.utils.translation import gettext as _

from grading.services.timing import apply_terms
from quizzes.models import Group, Membership, Quiz
from quizzes.refusal import Refusal
from quizzes.services.courses import lock_course
from quizzes.terms import course_accommodations, terms_for
from quizzes.terms_in_words import course_time

if TYPE_CHECKING:
    from quizsite.accounts.models import User


@dataclass(frozen=True)
class Grant:
    """None leaves the field to a wider accommodation; 0 overrules that one."""

    extra_percent: int | None = None
    extra_minutes: int | None = None
    extra_attempts: int | None = None
    extra_days: int | None = None
    opens_at: datetime | None = None
    closes_at: datetime | None = None


@transaction.atomic
def accommodate(
    who: Membership | Group, quiz: Quiz | None, grant: Grant, *, by: "User", now: datetime
) -> None:
    """Without a quiz it holds for all. It replaces the one that they had, so an empty grant removes that."""
    course = lock_course(who.course_id)
    if quiz is None and (grant.opens_at or grant.closes_at):
        raise Refusal(_("Dates belong to one quiz. For all of them, give extra days."), status=400)
    if grant.closes_at and grant.extra_days:
        raise Refusal(_("Give either a closing time or extra days."), status=400)
    who.accommodations.filter(quiz=quiz).delete()
    if grant != Grant():
        who.accommodations.create(quiz=quiz, **asdict(grant))
    if quiz and (grant.opens_at or grant.closes_at):
        terms = terms_for(quiz, who, course_accommodations(course.pk))
        if terms.opens_at and terms.closes_at and terms.closes_at <= terms.opens_at:
            message = _("For them it would open on %(opens)s, but close on %(closes)s. Give both times.")
            times = {
                "opens": course_time(terms.opens_at, course),
                "closes": course_time(terms.closes_at, course),
            }
            raise Refusal(message % times, status=400)
    apply_terms(course.pk, quiz=quiz, by=by, now=now)
