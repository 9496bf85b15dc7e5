"""How an attempt's answers are read and marked."""

from collections.abc import Sequence

from grading.models import Answer
from quizzes.kinds.parts import Parts
from quizzes.kinds.values import Json, Mark
from quizzes.models import Quiz


def shown_for(answer: Answer, quiz: Quiz) -> Json:
    shown = answer.of_its_part(answer.variant.shown)
    return shown if quiz.allows_expressions else {**shown, "expressions": False}


def marks(answers: Sequence[Answer]) -> list[Mark]:
    """Takes all of an attempt's answers in order, since a part's credit can depend on those before it."""
    readings = [answer.read() for answer in answers]
    found = []
    for index, answer in enumerate(answers):
        content = answer.variant.load()
        if isinstance(content, Parts):
            part = answer.part or 0
            found.append(content.mark_part(part, readings[index - part : index + 1]))
        else:
            found.append(content.mark(readings[index]))
    return found
