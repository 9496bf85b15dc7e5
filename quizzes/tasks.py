"""The Celery tasks. A worker runs one heavy job at a time, so short jobs never wait behind an import."""

import logging
import threading
import time

from celery import shared_task
from celery.signals import worker_shutting_down
from django.db.models import Min, Q
from django.utils import timezone
from django.utils.module_loading import import_string

from quizzes.job_handlers import CHORES, QUICK_CHORES, perform
from quizzes.job_process import JobProcess
from quizzes.models import Job, JobState
from quizzes.models.job import HEAVY_KINDS
from quizzes.services import events, jobs

logger = logging.getLogger(__name__)

SWEEP_SIZE = 20
CHORE_SECONDS = 30
QUICK_CHORE_SECONDS = 1

# By how often they are done.
_next_chores: dict[int, float] = {}
_heavy_lane = threading.Lock()
_stopping = threading.Event()


@worker_shutting_down.connect
def _stop(**signal: object) -> None:
    _stopping.set()


@shared_task(name="quizzes.sweep")
def sweep() -> None:
    """Sends again the jobs that are waiting or whose worker has gone."""
    events.dispatch(timezone.now())
    _do_if_due(QUICK_CHORES, QUICK_CHORE_SECONDS)
    _do_if_due(CHORES, CHORE_SECONDS)
    if _stopping.is_set() or not Job.objects.due().exists():
        return
    short = Job.objects.due().exclude(kind__in=HEAVY_KINDS).order_by("pk")
    for job in [*short[:SWEEP_SIZE], *([] if _heavy_lane.locked() else _next_heavy_jobs())]:
        run_job.delay(job.pk)


def _do_if_due(chores: list[str], seconds: int) -> None:
    if time.monotonic() >= _next_chores.get(seconds, 0):
        _next_chores[seconds] = time.monotonic() + seconds
        for chore in chores:
            try:
                import_string(chore)(timezone.now())
            except Exception:
                # One that keeps failing must not hold up the others, or the jobs.
                logger.exception("A chore failed, and will be tried again")


def _next_heavy_jobs() -> list[Job]:
    """For each course, the job that has its turn, if that one is due."""
    turns = (
        Job.objects.unfinished()
        .filter(kind__in=HEAVY_KINDS)
        .values("course")
        .annotate(running=Min("pk", filter=Q(state=JobState.RUNNING)), oldest=Min("pk"))
        .order_by("oldest")[:SWEEP_SIZE]
    )
    ids = [turn["running"] or turn["oldest"] for turn in turns]
    return list(Job.objects.due().filter(pk__in=ids).order_by("pk"))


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


def _run_heavy(first: Job) -> None:
    if not _heavy_lane.acquire(blocking=False):
        return
    try:
        if not jobs.claim(first):
            return
        with JobProcess(_stopping) as process:
            job: Job | None = first
            while job and process.run(job):
                job = None if _stopping.is_set() else _claim_next_heavy_job()
    finally:
        _heavy_lane.release()
    sweep()


def _claim_next_heavy_job() -> Job | None:
    return next((job for job in _next_heavy_jobs() if jobs.claim(job)), None)
