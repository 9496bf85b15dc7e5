"""A ready course made from the built-in one."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from django.db import transaction

from quizzes.job_handlers import perform
from quizzes.models import Course, Job, JobState, Quiz, Slot
from quizzes.quiz_settings import QuizSettings
from quizzes.services import jobs
from quizzes.services.courses import create_course
from quizzes.services.library import add_topics
from quizzes.services.quizzes import create_quiz, publish_quiz

if TYPE_CHECKING:
    from quizsite.accounts.models import User

# Few enough to be added while someone waits. The rest are one click away.
TOPICS = ("kinds-of-learning", "evaluating-classifiers", "trees-and-ensembles")


@transaction.atomic
def add_starter_course(
    instructor: "User",
    title: str,
    settings: QuizSettings,
    *,
    choice: int,
    numeric: int,
) -> Quiz:
    course = add_built_in_course(instructor, title, TOPICS)
    quiz = create_quiz(
        course, settings, [Slot(kind="choice", count=choice), Slot(kind="numeric", count=numeric)]
    )
    _run_here(publish_quiz(quiz, approve_drafts=True))
    quiz.refresh_from_db()
    return quiz


@transaction.atomic
def add_built_in_course(instructor: "User", title: str, topic_ids: Collection[str]) -> Course:
    course = create_course(instructor, title, is_starter=True)
    for job in add_topics(course, topic_ids):
        _run_here(job)
    return course


def _run_here(job: Job) -> None:
    """The job is not committed yet, so no worker can take it first."""
    jobs.claim(job)
    perform(job)
    job.refresh_from_db()
    if job.state != JobState.DONE:
        raise RuntimeError(f"The built-in course could not be added: {job.error}")
