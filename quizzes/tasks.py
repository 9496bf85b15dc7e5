"""The Celery tasks. A worker runs one heavy job at a time, so short jobs never wait behind an import."""

import logging
import threading
import time

from celery import shared_task
from celery.signals import worker_shutting_down
from django.db.models import Min, Q
from django.utils.translation import gettext as _

from quizzes.job_handlers import perform
from quizzes.models import Job, JobState
from quizzes.models.job import HEAVY_KINDS
from quizzes.processes import spawn
from quizzes.services import jobs

logger = logging.getLogger(__name__)

TIME_LIMIT_MINUTES = 30
SWEEP_SIZE = 20

_heavy_lane = threading.Lock()
_stopping = threading.Event()


@worker_shutting_down.connect
def _stop(**signal: object) -> None:
    _stopping.set()


@shared_task(name="quizzes.sweep")
def sweep() -> None:
    """Sends again the jobs that are waiting or whose worker has gone."""
    if _stopping.is_set() or not Job.objects.due().exists():
        return
    short = Job.objects.due().exclude(kind__in=HEAVY_KINDS).order_by("pk").values_list("pk", flat=True)
    for job_id in [*short[:SWEEP_SIZE], *([] if _heavy_lane.locked() else _next_heavy_jobs())]:
        run_job.delay(job_id)


def _next_heavy_jobs() -> list[int]:
    """For each course, the job that has its turn, if that one is due."""
    turns = (
        Job.objects.unfinished()
        .filter(kind__in=HEAVY_KINDS)
        .values("course")
        .annotate(running=Min("pk", filter=Q(state=JobState.RUNNING)), oldest=Min("pk"))
        .order_by("oldest")[:SWEEP_SIZE]
    )
    ids = [turn["running"] or turn["oldest"] for turn in turns]
    return list(Job.objects.due().filter(pk__in=ids).order_by("pk").values_list("pk", flat=True))


@shared_task(name="quizzes.run_job")
def run_job(job_id: int) -> None:
    job = Job.objects.due().filter(pk=job_id).first()
    if job is None or _stopping.is_set():
        return
    if job.is_heavy:
        _run_heavy(job)
    elif jobs.claim(job):
        try:
            perform(job)
        except Exception:
            logger.exception("Job %s crashed", job.pk)
            jobs.record_crash(job)


def _run_heavy(job: Job) -> None:
    if not _heavy_lane.acquire(blocking=False):
        return
    try:
        if not jobs.claim(job):
            return
        _supervise(job)
    finally:
        _heavy_lane.release()
    sweep()


def _supervise(job: Job) -> None:
    """In a process of its own, a job gives its memory back, can be stopped, and cannot crash the worker."""
    deadline = time.monotonic() + TIME_LIMIT_MINUTES * 60
    renewed = time.monotonic()
    process = spawn("perform_job", str(job.pk), str(job.claims))
    try:
        while process.poll() is None:
            if _stopping.wait(0.02):
                jobs.hand_back(job)
                return
            if time.monotonic() > deadline:
                jobs.fail(
                    job,
                    _("This took over %d minutes. Split the notes into smaller files.") % TIME_LIMIT_MINUTES,
                )
                return
            if time.monotonic() - renewed > jobs.LEASE.total_seconds() / 4:
                renewed = time.monotonic()
                if not jobs.renew_lease(job):
                    return
        jobs.record_crash(job)
    finally:
        process.kill()
        process.wait()
