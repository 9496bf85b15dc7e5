"""What each kind of job does. Every handler is safe to run twice."""

from collections.abc import Callable

from quizzes.models import Job, JobKind
from quizzes.refusal import Refusal
from quizzes.services import jobs
from quizzes.services.generation import generate
from quizzes.services.notes import import_note
from quizzes.services.pools import fill_pools

HANDLERS: dict[str, Callable[..., None]] = {
    JobKind.IMPORT_NOTE: import_note,
    JobKind.GENERATE: generate,
    JobKind.FILL_POOLS: fill_pools,
}


def perform(job: Job) -> None:
    """Runs a claimed job in this process."""
    try:
        HANDLERS[job.kind](job, **job.arguments)
    except Refusal as problem:
        jobs.fail(job, str(problem))
    except jobs.LeaseLost:
        pass
    else:
        jobs.finish(job)
