"""A course that was copied in the LMS gets a copy here, with its own students and scores.

Its links still carry the original quizzes' keys. Students can read those in their own launches, so a key
alone gets nobody a copy: it takes an instructor of the original.
"""

from contextlib import suppress

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from grading.services.copying import copy_course
from quizsite.accounts.models import User
from quizsite.lms.lti.services.connecting import is_blank, move_context
from quizsite.lms.lti.services.links import place, point_link
from quizsite.lms.models import Context, ResourceLink
from quizzes.models import Course, Job, JobKind, Membership, Quiz, QuizState, Role, WayIn
from quizzes.refusal import Refusal
from quizzes.services import jobs
from quizzes.services.copying.quiz import copy_quiz
from quizzes.services.quizzes import publish_quiz


def bring_quiz(link: ResourceLink, instructor: User) -> None:
    context = link.context
    if context.copy_job and context.copy_job.is_unfinished:
        return
    originals = Quiz.objects.filter(lms_key=link.key)
    taught = Membership.objects.filter(user=instructor, role=Role.INSTRUCTOR).values("course")
    if original := originals.filter(course__in=taught).order_by("pk").last():
        _copy(link, original, instructor)
    elif originals.exists():
        context.copy_asked_by = instructor
        context.save(update_fields=["copy_asked_by"])


def asking_for_copies(course_id: int) -> QuerySet[ResourceLink]:
    keys = Quiz.objects.filter(course=course_id).values("lms_key")
    links = ResourceLink.objects.filter(key__in=keys, quiz=None).exclude(context__copy_asked_by=None)
    return links.select_related("context__copy_asked_by", "context__platform")


@transaction.atomic
def answer_request(course_id: int, context_id: int, *, is_granted: bool) -> None:
    Context.objects.select_for_update(no_key=True).filter(pk=context_id).first()
    for link in asking_for_copies(course_id).filter(context=context_id):
        asker, is_whole = link.context.copy_asked_by, is_blank(link.context.course_id)
        Context.objects.filter(pk=context_id).update(copy_asked_by=None)
        if is_granted and asker:
            _copy(link, Quiz.objects.get(course=course_id, lms_key=link.key), asker)
        if is_whole:
            return


def _copy(link: ResourceLink, original: Quiz, instructor: User) -> None:
    """All of its course into a blank one, and else the quiz alone."""
    context = link.context
    if is_blank(context.course_id):
        course = Course.objects.create(
            title=context.title, time_zone=original.course.time_zone, joins_by_link=False
        )
        arguments = {"context_id": context.pk, "copy_id": course.pk, "user_id": instructor.pk}
        context.copy_job = jobs.enqueue(original.course_id, JobKind.COPY_FOR_LMS, **arguments)
        context.save(update_fields=["copy_job"])
    else:
        copy = copy_quiz(original, context.course, original.title)
        Quiz.objects.filter(pk=copy.pk).update(lms_key=original.lms_key)
        point_link(link, copy)
        _follow_original(copy, original)


def copy_for_lms(job: Job, context_id: int, copy_id: int, user_id: int) -> None:
    copy_course(job, copy_id, user_id, days=0)
    originals = {each.lms_key: each for each in job.course.quizzes.all()}
    for copy in Quiz.objects.filter(course=copy_id, state=QuizState.DRAFT, lms_key__in=originals):
        with jobs.step(job, 1, ""):
            _follow_original(copy, originals[copy.lms_key])
    with jobs.step(job, 1, ""):
        if context := Context.objects.filter(pk=context_id, copy_job=job).first():
            move_context(context, Course.objects.get(pk=copy_id))


def _follow_original(copy: Quiz, original: Quiz) -> None:
    """One whose closing time has passed, or that the bank cannot fill, stays a draft for its instructor."""
    if original.way_in == WayIn.NOT_PLACED:
        return
    place([copy.pk])
    if original.state == QuizState.OPEN and not (copy.closes_at and copy.closes_at <= timezone.now()):
        with suppress(Refusal):
            publish_quiz(copy, approve_drafts=False)
