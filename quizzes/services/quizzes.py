from dataclasses import asdict

from django.db import transaction
from django.utils.translation import gettext as _

from quizzes.models import Course, Job, JobKind, Quiz, QuizState, Slot, Status, When
from quizzes.models.question import QuestionQuerySet
from quizzes.models.quiz import PUBLISHED
from quizzes.outline import Outline
from quizzes.quiz_settings import QuizSettings
from quizzes.refusal import Refusal
from quizzes.services import jobs
from quizzes.services.capacity import MAX_QUESTIONS, Capacity
from quizzes.services.courses import lock_course
from quizzes.services.questions import set_status


@transaction.atomic
def create_quiz(course: Course, settings: QuizSettings, slots: list[Slot]) -> Quiz:
    quiz = Quiz.objects.create(course=course, **asdict(settings))
    edit_quiz(quiz, settings, slots)
    return quiz


@transaction.atomic
def edit_quiz(quiz: Quiz, settings: QuizSettings, slots: list[Slot] | None) -> None:
    """`slots` is None to keep the questions. A draft may ask for more than the bank has so far."""
    if contradictions := settings.problems():
        raise Refusal(" ".join(contradictions.values()))
    if slots is not None:
        _require_draft(quiz)
        if not 0 < Outline(slots).questions <= MAX_QUESTIONS:
            raise Refusal(_("A quiz has from 1 to %d questions. Add or remove some.") % MAX_QUESTIONS)
        quiz.slots.all().delete()
        for slot in slots:
            slot.quiz = quiz
        Slot.objects.bulk_create(slots)
    Quiz.objects.filter(pk=quiz.pk).update(**asdict(settings))


def candidates_for(quiz: Quiz) -> QuestionQuerySet:
    """The questions that the quiz could draw, drafts included."""
    capacity = Capacity.of(quiz)
    return capacity.candidates.all(capacity.without_public)


@transaction.atomic
def publish_quiz(quiz: Quiz, *, approve_drafts: bool) -> Job:
    _require_draft(quiz)
    quiz.refresh_from_db()
    if problems := Capacity.of(quiz).shortfalls:
        raise Refusal(" ".join([_("The bank cannot fill this quiz."), *problems.values()]))
    if approve_drafts:
        set_status(quiz.course_id, candidates_for(quiz), Status.APPROVED)
    if problems := Capacity.of(quiz, approved_only=True).shortfalls:
        raise Refusal(" ".join([_("Too few questions are approved."), *problems.values()]))
    job = jobs.enqueue(quiz.course_id, JobKind.FILL_POOLS, quiz_id=quiz.pk)
    Quiz.objects.filter(pk=quiz.pk).update(state=QuizState.PUBLISHING, job=job)
    return job


def set_open(quiz: Quiz, is_open: bool) -> None:
    """Closing stops new attempts; those under way run to their end."""
    state = QuizState.OPEN if is_open else QuizState.CLOSED
    Quiz.objects.filter(pk=quiz.pk, state__in=PUBLISHED).update(state=state)


def release(quiz: Quiz, *, keys: bool) -> None:
    """The scores, and with `keys` also the keys and the solutions."""
    names = ["scores_shown", *(["keys_shown", "solutions_shown"] if keys else [])]
    Quiz.objects.filter(pk=quiz.pk).update(**dict.fromkeys(names, When.SUBMITTED))


@transaction.atomic
def delete_quiz(quiz: Quiz) -> None:
    _require_draft(quiz)
    quiz.delete()


def _require_draft(quiz: Quiz) -> None:
    lock_course(quiz.course_id)
    if not Quiz.objects.get(pk=quiz.pk).is_draft:
        raise Refusal(_("This quiz has been published already, so its questions stay as they are."))
