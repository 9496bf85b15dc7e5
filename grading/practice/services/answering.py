"""Answers to exercises, and what they do to the schedule."""

from collections.abc import Sequence
from datetime import datetime
from statistics import fmean

from django.db import transaction
from django.utils.translation import gettext as _

from grading.marks import marks
from grading.models import Exercise, Repetition
from grading.practice.paper import answers_in, credit_of
from grading.practice.services.memory import lock_learner, reschedule, title_of
from grading.practice.services.opening import Practice
from grading.sent import reading_of, storable_value
from quizzes.kinds.values import Value
from quizzes.models import Question
from quizzes.refusal import Refusal


def require_allowed(practice: Practice, exercise: Exercise) -> None:
    practice.require_no_exam()
    if not practice.supply.still_allowed([exercise]):
        raise Refusal(_("That question is not available for practice at the moment."))


@transaction.atomic
def answer_exercise(
    practice: Practice, exercise: Exercise, values: Sequence[Value], *, decimal_mark: str = "."
) -> None:
    """Text that is unreadable, or readable in two ways, is kept and leaves the exercise open.

    Blanks are "I don't know". The first answer stands, so a double click counts once.
    """
    require_allowed(practice, exercise)
    lock_learner(practice.learner)
    exercise.refresh_from_db()
    if exercise.answered_at:
        return
    fill_in(exercise, values, decimal_mark)
    if any(each["choices"] or (each["value"] is None and each["message"]) for each in exercise.readings):
        exercise.save()
    else:
        settle(practice, [exercise], practice.now)


@transaction.atomic
def mark_own(practice: Practice, exercise: Exercise, *, was_right: bool) -> None:
    """It holds for this answer alone, and teaches the marking of quizzes nothing."""
    require_allowed(practice, exercise)
    lock_learner(practice.learner)
    exercise.refresh_from_db()
    if exercise.answered_at is None or (exercise.credit is not None and exercise.was_right is None):
        raise Refusal(_("Only a typed answer that matches nothing known is yours to mark."))
    if exercise.credit is None:
        exercise.was_right = was_right
        settle(practice, [exercise], exercise.answered_at)


def fill_in(exercise: Exercise, values: Sequence[Value], decimal_mark: str) -> None:
    """Saves nothing."""
    answers = answers_in(exercise)
    if len(values) != len(answers):
        raise Refusal(_("This problem takes a list of %d values, one for each part.") % len(answers), 400)
    exercise.values = list(map(storable_value, values))
    exercise.readings = [
        reading_of(answer, value, decimal_mark)
        for answer, value in zip(answers, exercise.values, strict=True)
    ]


def settle(practice: Practice, exercises: Sequence[Exercise], at: datetime) -> None:
    """The caller holds the learner's lock. What a mock exam left blank does not count as a mistake."""
    repetitions = []
    unmarked = [each.question_id for each in exercises if each.answered_at is None]
    # A regrade may have corrected a key since the question was asked.
    corrected = dict(Question.objects.filter(pk__in=unmarked, calculation="").values_list("pk", "content"))
    for exercise in exercises:
        exercise.content = corrected.get(exercise.question_id or 0, exercise.content)
        marked = marks(answers_in(exercise))
        credits = [credit_of(each, exercise.was_right) for each in marked]
        exercise.answered_at = at
        if None in credits:
            continue
        exercise.credit = fmean(credit or 0 for credit in credits)
        if exercise.mock_exam_id and all(each["value"] is None for each in exercise.readings):
            continue
        wrong = (each.mark.feedback for each, credit in zip(marked, credits, strict=True) if credit != 1)
        repetitions.append(
            Repetition(
                learner=practice.learner,
                subject=exercise.subject,
                title=title_of(exercise.content),
                question_id=exercise.question_id,
                at=at,
                credit=exercise.credit,
                feedback=next(wrong, ""),
            )
        )
    for exercise in exercises:
        exercise.save(update_fields=["content", "values", "readings", "was_right", "credit", "answered_at"])
    Repetition.objects.bulk_create(repetitions)
    reschedule(practice.learner, (each.subject for each in repetitions))
