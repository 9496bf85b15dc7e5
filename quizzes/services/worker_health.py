"""Whether background work is getting done, as any web server can tell from the database."""

from datetime import datetime, timedelta

from quizzes.models import Job, JobState, WorkerBeat
from quizzes.models.job import HEAVY_KINDS

# Two chores may be missed.
LONGEST_SILENCE = timedelta(seconds=90)
LONGEST_WAIT = timedelta(minutes=5)


def show_life(now: datetime) -> None:
    if not WorkerBeat.objects.update(at=now):
        WorkerBeat.objects.get_or_create(pk=1, defaults={"at": now})


def worker_problem(now: datetime) -> str:
    """Empty if there is none."""
    if not WorkerBeat.objects.filter(at__gte=now - LONGEST_SILENCE).exists():
        return "no worker has swept lately"
    # A heavy job may rightly wait its turn for longer.
    unclaimed = Job.objects.filter(state=JobState.WAITING, claims=0).exclude(kind__in=HEAVY_KINDS)
    return (
        "jobs are not being started" if unclaimed.filter(created_at__lt=now - LONGEST_WAIT).exists() else ""
    )
