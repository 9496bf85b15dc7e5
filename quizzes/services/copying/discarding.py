"""A copy that failed has no members, so nobody could see it or delete it. Its job keeps the error."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from quizzes.models import (
    Concept,
    Course,
    Job,
    JobKind,
    JobState,
    Membership,
    Note,
    Picture,
    Question,
    Quiz,
    Topic,
)
from quizzes.services import jobs
from quizzes.services.batches import batches

_BETWEEN_TRIES = timedelta(days=1)


def queue_discards(now: datetime) -> None:
    """A chore, because a job that crashes or runs out of time cannot tidy up after itself."""
    failed = Job.objects.filter(state=JobState.FAILED, kind__in=[JobKind.COPY_COURSE, JobKind.COPY_FOR_LMS])
    originals = {job.arguments["copy_id"]: job.course_id for job in failed}
    for copy in _unseen().filter(pk__in=originals):
        tries = Job.objects.filter(course=originals[copy.pk], kind=JobKind.DISCARD_COPY)
        if not tries.filter(arguments__copy_id=copy.pk, created_at__gt=now - _BETWEEN_TRIES).exists():
            jobs.enqueue(originals[copy.pk], JobKind.DISCARD_COPY, copy_id=copy.pk)


def discard_copy(job: Job, copy_id: int) -> None:
    if copy := _unseen().filter(pk=copy_id).first():
        stage = _("Removing an unfinished copy")
        empty_copy(job, copy, stage)
        with jobs.step(job, 1, stage):
            copy.delete()


def empty_copy(job: Job, copy: Course, stage: str) -> None:
    for model in (Quiz, Question, Concept, Note, Picture, Topic, Job):
        rows: QuerySet[Any] = model._default_manager.all()
        for ids in batches(list(rows.filter(course=copy).values_list("pk", flat=True))):
            with jobs.step(job, 0, stage):
                rows.filter(pk__in=ids).delete()


def _unseen() -> QuerySet[Course]:
    return Course.objects.filter(~Exists(Membership.with_dropped.filter(course=OuterRef("pk"))))
