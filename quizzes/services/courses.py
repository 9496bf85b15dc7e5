from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from quizzes.models import Course, Membership, Role, Topic
from quizzes.models.course import new_join_code
from quizzes.refusal import Refusal

if TYPE_CHECKING:
    from quizsite.accounts.models import User


@transaction.atomic
def create_course(
    instructor: "User", title: str, *, time_zone: str = "UTC", is_starter: bool = False
) -> Course:
    if not (instructor.can_teach or is_starter):
        raise Refusal(
            _("Only instructors create courses. The site's owner can invite you as one."), status=403
        )
    course = Course.objects.create(title=title, time_zone=time_zone, is_starter=is_starter)
    enrol(course, [instructor], Role.INSTRUCTOR)
    return course


def edit_course(course: Course, title: str, time_zone: str) -> None:
    """Quizzes open and close at the same moments as before, whatever the new zone's clocks show then."""
    Course.objects.filter(pk=course.pk).update(title=title, time_zone=time_zone)


def lock_course(course_id: int) -> Course:
    """Until the transaction ends, nobody else changes the course's concepts, bank or staff."""
    return Course.objects.select_for_update(no_key=True).get(pk=course_id)


def enrol(course: Course, users: Iterable["User"], role: Role) -> None:
    """Those who are members already keep their role."""
    members = (Membership(course=course, user=user, role=role) for user in users)
    Membership.objects.bulk_create(members, batch_size=1000, ignore_conflicts=True)


@transaction.atomic
def change_role(member: Membership, role: Role) -> None:
    if member.user.is_stand_in and role != Role.STUDENT:
        raise Refusal(_("They need an account before they can have another role."))
    if member.dropped_at:
        raise Refusal(_("Enrol them again first."))
    if role != Role.INSTRUCTOR:
        _keep_an_instructor(member)
    Membership.objects.filter(pk=member.pk).update(role=role)


@transaction.atomic
def remove_member(member: Membership) -> None:
    _keep_an_instructor(member)
    drop([member.pk])


def drop(member_ids: Iterable[int], *, by_lms: bool = False) -> None:
    """Their records stay. Staff lose their role, so that no query can still take them for staff."""
    Membership.objects.filter(pk__in=member_ids).update(
        role=Role.STUDENT, dropped_at=timezone.now(), is_dropped_by_lms=by_lms
    )


def enrol_again(member: Membership) -> None:
    Membership.with_dropped.filter(pk=member.pk).update(dropped_at=None)


def join_by_link(course: Course, user: "User") -> None:
    if Membership.with_dropped.filter(course=course, user=user).exclude(dropped_at=None).exists():
        raise Refusal(_("You were dropped from this course. Its instructor can enrol you again."), status=403)
    enrol(course, [user], Role.STUDENT)


def _keep_an_instructor(leaving: Membership) -> None:
    course = lock_course(leaving.course_id)
    if not course.memberships.filter(role=Role.INSTRUCTOR).exclude(pk=leaving.pk).exists():
        raise Refusal(_("A course needs an instructor. Make someone else one first."))


def replace_join_link(course: Course) -> None:
    Course.objects.filter(pk=course.pk).update(join_code=new_join_code(), joins_by_link=True)


def end_join_link(course: Course) -> None:
    Course.objects.filter(pk=course.pk).update(joins_by_link=False)


def topic_named(course_id: int, title: str) -> Topic:
    return Topic.objects.get_or_create(course_id=course_id, title=title[: Topic.TITLE_LENGTH])[0]
