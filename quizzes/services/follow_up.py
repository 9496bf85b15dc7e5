"""A short draft quiz on what a class got wrong."""

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from quizzes.models import Purpose, Question, Quiz, Slot, When
from quizzes.quiz_settings import QuizSettings
from quizzes.refusal import Refusal
from quizzes.services.capacity import Capacity
from quizzes.services.quizzes import create_quiz

LENGTH = 5


def follow_up_question(quiz: Quiz, question: Question) -> Quiz:
    return _draft(quiz, question.topic.title, Slot(topic=question.topic, kind=question.kind, count=LENGTH))


def follow_up_slot(quiz: Quiz, slot: Slot) -> Quiz:
    rule = Slot(topic=slot.topic, kind=slot.kind, parts=slot.parts, level=slot.level, count=LENGTH)
    return _draft(quiz, slot.topic.title if slot.topic else quiz.title, rule)


def _draft(quiz: Quiz, subject: str, rule: Slot) -> Quiz:
    available = Capacity(Question.objects.in_use().filter(course=quiz.course_id)).of(
        rule.kind, [rule.topic_id]
    )
    if not available:
        raise Refusal(_("The bank has no such questions any more. Write some, or build a quiz by hand."))
    rule.count = min(rule.count, available)
    # It may draw the first quiz's own questions, so it must not show their keys any sooner.
    shown = When.SUBMITTED if quiz.keys_released else When.RELEASED
    title = Truncator(_("Follow-up: %s") % subject).chars(200)
    settings = QuizSettings.preset(title, Purpose.PRACTICE, keys_shown=shown, solutions_shown=shown)
    return create_quiz(quiz.course, settings, [rule])
