"""Tying a course in the LMS to a course that is here already."""

from datetime import datetime, timedelta

from django.core import signing
from django.db import transaction
from django.utils.translation import gettext as _

from grading.models import Attempt
from quizsite.accounts.models import User
from quizsite.lms.lti.services.links import point_link
from quizsite.lms.lti.services.scheduling import queue_roster
from quizsite.lms.models import Context
from quizzes.models import Accommodation, Course, Membership, Note, Question, Quiz, Role
from quizzes.models.course import STAND_IN_PREFIX
from quizzes.refusal import Refusal
from quizzes.services.courses import drop

CODE_LIFE = timedelta(hours=1)
_CODE = signing.Signer(salt="lti connection")


def connection_code(instructor: Membership, now: datetime) -> str:
    """It names the course's present connection, so using it ends it."""
    return _CODE.sign_object([instructor.pk, _context_id(instructor.course_id), int(now.timestamp())])


def _context_id(course_id: int) -> int | None:
    return Context.objects.filter(course=course_id).values_list("pk", flat=True).first()


@transaction.atomic
def connect(context: Context, code: str, now: datetime) -> None:
    try:
        member_id, context_id, made = _CODE.unsign_object("".join(code.split()))
    except signing.BadSignature:
        raise Refusal(_("That is not a connection code. Copy all of it."), status=400) from None
    giver = Membership.objects.filter(pk=member_id, role=Role.INSTRUCTOR).first()
    is_fresh = now.timestamp() - made <= CODE_LIFE.total_seconds()
    if not (giver and is_fresh and context_id == _context_id(giver.course_id)):
        raise Refusal(_("This code was used, or is over an hour old. Copy a new one."), status=400)
    if giver.course_id == context.course_id:
        raise Refusal(_("This code is from the course that is connected already."), status=400)
    move_context(context, giver.course)


def is_blank(course_id: int) -> bool:
    return not any(model.objects.filter(course=course_id).exists() for model in (Quiz, Question, Note))


@transaction.atomic
def move_context(context: Context, course: Course) -> None:
    """The LMS's people come along. The course that they leave is deleted if it holds nothing."""
    context.refresh_from_db(from_queryset=Context.objects.select_for_update(no_key=True))
    left = context.course
    if Attempt.objects.graded().filter(quiz__course=left).exists():
        raise Refusal(_("Students have sat quizzes from this course in the LMS, so it stays where it is."))
    if earlier := Context.objects.filter(course=course).first():
        if earlier.platform.issuer != context.platform.issuer:
            Membership.with_dropped.filter(course=course).update(lms_subject="")
        earlier.delete()
    is_kept = not is_blank(left.pk)
    has_own_people = left.memberships.filter(lms_subject="").exists()
    for member in Membership.with_dropped.filter(course=left).exclude(lms_subject=""):
        _move(member, course, stays_too=is_kept and member.is_staff)
    context.course, context.roster_job, context.copy_job, context.copy_asked_by = course, None, None, None
    context.save()
    if not (is_kept or has_own_people):
        User.objects.filter(memberships__course=left, username__startswith=STAND_IN_PREFIX).delete()
        left.delete()
    for link in context.links.all():
        point_link(link, Quiz.objects.filter(course=course, lms_key=link.key).first())
    queue_roster(context)


def _move(member: Membership, course: Course, *, stays_too: bool) -> None:
    there, row = Membership.with_dropped.filter(course=course), Membership.with_dropped.filter(pk=member.pk)
    if there.filter(lms_subject=member.lms_subject).exists():
        row.update(lms_subject="")
        drop([] if stays_too else [member.pk])
    elif there.filter(user=member.user_id).update(
        lms_subject=member.lms_subject, launched_at=member.launched_at
    ):
        row.update(lms_subject="")
    elif stays_too:
        row.update(lms_subject="")
        member.pk, member.course, member.group, member.student_number = None, course, None, ""
        member.save()
    else:
        Accommodation.objects.filter(member=member).exclude(quiz=None).delete()
        is_taken = there.filter(student_number=member.student_number).exists()
        row.update(course=course, group=None, student_number="" if is_taken else member.student_number)
