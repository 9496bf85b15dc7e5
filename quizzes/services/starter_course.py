"""A ready course made from the notes that ship with the site."""

from typing import TYPE_CHECKING

from django.db import transaction

from quizzes import library
from quizzes.job_handlers import perform
from quizzes.models import Job, JobState, Quiz, Slot
from quizzes.services import jobs
from quizzes.services.courses import create_course
from quizzes.services.notes import add_note
from quizzes.services.quizzes import QuizSettings, create_quiz, publish_quiz

if TYPE_CHECKING:
    from quizsite.accounts.models import User


@transaction.atomic
def add_starter_course(
    instructor: "User", title: str, settings: QuizSettings, *, choice: int, numeric: int
) -> Quiz:
    course = create_course(instructor, title, is_starter=True)
    for name, content in library.notes():
        _run_here(add_note(course, name, content)[0].job)
    quiz = create_quiz(
        course, settings, [Slot(kind="choice", count=choice), Slot(kind="numeric", count=numeric)]
    )
    _run_here(publish_quiz(quiz, approve_drafts=True))
    quiz.refresh_from_db()
    return quiz


def _run_here(job: Job | None) -> None:
    """The job is not committed yet, so no worker can take it first."""
    assert job is not None
    jobs.claim(job)
    perform(job)
    job.refresh_from_db()
    if job.state != JobState.DONE:
        raise RuntimeError(f"The built-in notes could not be added: {job.error}")
