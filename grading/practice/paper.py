"""An exercise is read, marked and shown as an attempt's answers are, through rows that are never saved."""

from fractions import Fraction

from grading.access import AttemptView
from grading.marks import Marked, marks
from grading.models import Answer, Attempt, Exercise
from grading.paper import question_of
from grading.practice.limits import Limits
from quizzes.kinds.values import Json
from quizzes.models import Membership, Quiz, Role, Variant, When


def answers_in(exercise: Exercise) -> list[Answer]:
    variant = Variant(question_id=exercise.question_id or 0, marking=exercise.content)
    variant.shown = variant.load().shown()
    attempt = view_of(exercise).attempt
    return [
        Answer(
            attempt=attempt,
            variant=variant,
            position=exercise.position + index,
            part=index if "parts" in variant.shown else None,
            option_order=exercise.option_order,
            points=1,
            value=exercise.values[index] if exercise.values else None,
            reading=exercise.readings[index] if exercise.readings else {},
        )
        for index in range(exercise.part_count)
    ]


def credit_of(marked: Marked, was_right: bool | None) -> float | None:
    """None while the student has yet to say whether a text that matches nothing known was right."""
    if not marked.waits:
        return float(marked.credit)
    if was_right is None:
        return None
    in_doubt = sum((doubt.worth for doubt, ruling in marked.rulings if ruling is None), Fraction(0))
    return round(float(marked.credit) + was_right * float(in_doubt), 3)


def view_of(exercise: Exercise, *, explained: bool = True) -> AttemptView:
    quiz = Quiz(
        pk=0, keys_shown=When.SUBMITTED, solutions_shown=When.SUBMITTED if explained else When.RELEASED
    )
    return AttemptView(Attempt(quiz=quiz, submitted_at=exercise.answered_at), Membership(role=Role.STUDENT))


def questions_in(exercise: Exercise, limits: Limits) -> list[Json]:
    """One for each part. They hold no key until the exercise is answered."""
    answers = answers_in(exercise)
    if exercise.answered_at is None:
        view = view_of(exercise)
        return [question_of(answer, view) for answer in answers]
    pooled = Variant.objects.filter(
        question=exercise.question_id or 0, question__calculation="", slots__quiz__in=limits.unexplained
    )
    view = view_of(exercise, explained=not pooled.exists())
    questions = []
    for answer, marked in zip(answers, marks(answers), strict=True):
        answer.credit = marked.credit
        credit = credit_of(marked, exercise.was_right)
        questions.append(
            question_of(answer, view, marked)
            | {"credit": credit, "waits": credit is None, "self_marked": marked.waits}
        )
    return questions
