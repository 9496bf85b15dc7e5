"""What only someone's private notes allow."""

from typing import TYPE_CHECKING

from django.db import transaction
from django.utils.translation import gettext as _

from grading.models import Exercise
from grading.practice.services.memory import lock_learner, reschedule
from grading.practice.services.opening import Practice
from quizzes.models import Note, Question, Status
from quizzes.refusal import Refusal
from quizzes.services.notes import delete_note
from quizzes.services.private_notes import private_course, tidy_up
from quizzes.services.questions import set_status

if TYPE_CHECKING:
    from quizsite.accounts.models import User


def drop_question(practice: Practice, exercise: Exercise) -> None:
    if not practice.course.is_private:
        raise Refusal(_("Only questions from your own notes can be dropped. Report this one instead."), 403)
    set_status(practice.course.pk, Question.objects.filter(pk=exercise.question_id or 0), Status.RETIRED)


def restore_questions(user: "User") -> int:
    course = private_course(user)
    return set_status(
        course.pk, Question.objects.filter(course=course, status=Status.RETIRED), Status.APPROVED
    )


def delete_own_note(practice: Practice, note: Note) -> None:
    """With every copy of its text that practice has made."""
    delete_note(note)
    tidy_up(practice.course)
    with transaction.atomic():
        learner = lock_learner(practice.learner)
        learner.exercises.filter(question=None).delete()
        learner.mock_exams.filter(exercises=None).delete()
        orphans = learner.repetitions.filter(question=None)
        subjects = list(orphans.values_list("subject", flat=True))
        orphans.delete()
        reschedule(learner, subjects)
