"""What each kind of job does. Every handler is safe to run twice."""

from django.utils.module_loading import import_string

from quizzes.models import Job, JobKind
from quizzes.refusal import Refusal
from quizzes.services import jobs

# By name, so that a job's process loads only what its job needs. The apps above add theirs when ready.
HANDLERS: dict[str, str] = {
    JobKind.PREVIEW_NOTE: "quizzes.services.note_reading.preview_note",
    JobKind.IMPORT_NOTE: "quizzes.services.importing.import_note",
    JobKind.IMPORT_BANK: "quizzes.services.banks.import_bank",
    JobKind.ADD_TOPIC: "quizzes.services.library.add_topic",
    JobKind.GENERATE: "quizzes.services.generation.generate",
    JobKind.PRINT: "grading.services.printing.print_versions",
    JobKind.SEND_INVITATIONS: "quizsite.accounts.services.inviting.send_invitations",
    JobKind.DISCARD_COPY: "quizzes.services.copying.discarding.discard_copy",
    JobKind.FILL_POOLS: "quizzes.services.pools.fill_pools",
}
# Functions of the time, which a worker calls every half minute to queue work that nobody asks for.
CHORES: list[str] = [
    "quizzes.services.worker_health.show_life",
    "quizzes.services.replays.forget_old_answers",
    "quizzes.services.copying.discarding.queue_discards",
]
# The same, but called up to once a second, so each must be cheap.
QUICK_CHORES: list[str] = []
# Functions of a list of events, oldest first. They run in a transaction, so they only write rows. An event's
# course may have been deleted since.
CONSUMERS: list[str] = []


def perform(job: Job) -> None:
    """Runs a claimed job in this process."""
    try:
        import_string(HANDLERS[job.kind])(job, **job.arguments)
    except Refusal as problem:
        jobs.fail(job, str(problem))
    except jobs.LeaseLost:
        pass
    else:
        jobs.finish(job)
