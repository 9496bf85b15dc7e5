"""A job's life: queued, claimed under a lease, and finished."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from quizzes.models import Event, EventKind, Job, JobKind, JobState

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=20)
MAX_CRASHES = 3


class LeaseLost(Exception):
    """The job was cancelled or given to another worker, and this one must write nothing more."""


def enqueue(course_id: int, kind: JobKind, **arguments: int | str | list[int]) -> Job:
    job = Job.objects.create(course_id=course_id, kind=kind, arguments=arguments)
    if settings.REDIS_URL:
        transaction.on_commit(lambda: _wake_worker(job.pk))
    return job


def _wake_worker(job_id: int) -> None:
    try:
        import_string(settings.CELERY_APP).send_task("quizzes.run_job", [job_id], ignore_result=True)
    except Exception as problem:
        logger.warning("The broker cannot be reached, so job %s waits for the sweep: %s", job_id, problem)


def claim(job: Job) -> bool:
    """Gives the job to the caller, unless another worker has it or it has to wait its turn."""
    abandoned = job.state == JobState.RUNNING
    try:
        with transaction.atomic():
            claimed = (
                Job.objects.due()
                .filter(pk=job.pk, claims=job.claims, state=job.state)
                .update(state=JobState.RUNNING, claims=job.claims + 1, lease_ends_at=timezone.now() + LEASE)
            )
    except IntegrityError:
        return False
    if not claimed:
        return False
    job.claims += 1
    if abandoned:
        record_crash(job)
    return not abandoned


def _held(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, claims=job.claims, state=JobState.RUNNING)


def renew_lease(job: Job, **changes: object) -> bool:
    return bool(_held(job).update(lease_ends_at=timezone.now() + LEASE, **changes))


def keep_lease(job: Job) -> None:
    """Before a slow call to another server."""
    if not renew_lease(job):
        raise LeaseLost


@contextmanager
def step(job: Job, progress: float, stage: str) -> Iterator[None]:
    """One short transaction of a job's work, which commits only while the job is still this worker's."""
    with transaction.atomic():
        if not renew_lease(job, progress=progress, stage=stage):
            raise LeaseLost
        yield


def finish(job: Job) -> None:
    _end(job, JobState.DONE, progress=1)


def fail(job: Job, error: str) -> None:
    _end(job, JobState.FAILED, error=error)


@transaction.atomic
def _end(job: Job, state: JobState, **changes: object) -> None:
    # A passback follows each score, which is an event already.
    if _held(job).update(state=state, stage="", **changes) and job.kind != JobKind.PASS_BACK:
        data = {"job": job.pk, "kind": job.kind, "state": state, "error": changes.get("error", "")}
        Event.objects.create(kind=EventKind.JOB_FINISHED, course_id=job.course_id, data=data)


def hand_back(job: Job) -> None:
    _held(job).update(state=JobState.WAITING)


def record_crash(job: Job) -> None:
    """Does nothing if the job had ended."""
    if job.crashes + 1 >= MAX_CRASHES:
        fail(job, _("This stopped unexpectedly several times. The site's log tells its operator why."))
    else:
        _held(job).update(state=JobState.WAITING, crashes=F("crashes") + 1)
