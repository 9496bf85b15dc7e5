"""A short draft quiz on what a class got wrong."""

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from quizzes.models import Purpose, Question, Quiz, Slot, When
from quizzes.quiz_settings import QuizSettings
from quizzes.refusal import Refusal
from quizzes.services.capacity import Capacity
from quizzes.services.quizzes import create_quiz

LENGTH = 5
_DRAWS_OF_THE_CALCULATION = 3


def follow_up_question(quiz: Quiz, question: Question) -> Quiz:
    """Fresh variants of a calculation, or another question on the same concept; then others on its topic."""
    on_the_subject = Question.objects.in_use().filter(
        course=quiz.course_id, subject=question.subject, calculation=question.calculation, is_reserved=False
    )
    again = (on_the_subject if question.calculation else on_the_subject.exclude(pk=question.pk)).first()
    times = _DRAWS_OF_THE_CALCULATION if question.calculation else 1
    fixed = [_like(again, is_fixed=True, question=again) for _each in range(times)] if again else []
    return _draft(quiz, question.content.get("concept") or question.topic.title, fixed, _like(question))


def follow_up_slot(quiz: Quiz, slot: Slot) -> Quiz:
    rule = Slot(topic=slot.topic, kind=slot.kind, parts=slot.parts, level=slot.level, count=1)
    return _draft(quiz, slot.topic.title if slot.topic else quiz.title, [], rule)


def _like(model: Question, **fields: object) -> Slot:
    parts = len(model.content.get("parts", ())) or 1
    return Slot(topic=model.topic, kind=model.kind, parts=parts, count=1, **fields)


def _draft(quiz: Quiz, subject: str, fixed: list[Slot], rule: Slot) -> Quiz:
    capacity = Capacity(quiz.course_id, Purpose.PRACTICE, [*fixed, rule])
    rule.count = min(LENGTH - len(fixed), sum(capacity.supply(rule).values()))
    if not (slots := [*fixed, rule] if rule.count else fixed):
        raise Refusal(_("The bank has no such questions that are open to practice. Write some first."))
    # It must not show a key sooner than another quiz that holds the same question.
    hiding = quiz.course.quizzes.exclude(scores_shown=When.SUBMITTED, keys_shown=When.SUBMITTED)
    shared = capacity.candidates.all().filter(calculation="", variants__slots__quiz__in=hiding)
    shown = When.SUBMITTED if quiz.keys_released and not shared.exists() else When.RELEASED
    title = Truncator(_("Follow-up: %s") % subject).chars(200)
    settings = QuizSettings.preset(title, Purpose.PRACTICE, keys_shown=shown, solutions_shown=shown)
    return create_quiz(quiz.course, settings, slots)
