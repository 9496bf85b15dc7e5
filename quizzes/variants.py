"""The variants of a calculation in the bank, marked as its instructor has set."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random

from quizzes.calculations.built_in import BUILT_IN
from quizzes.calculations.own.calculation import OwnCalculation
from quizzes.kinds import Content
from quizzes.kinds.numeric import Numeric
from quizzes.kinds.tolerance import Tolerance
from quizzes.models import Question


def variants_of(
    question: Question, rng: Random, *, tries: int, kind: str = "numeric", level: str | None = None
) -> Iterator[Content]:
    """Leaves out the draws in which a widened tolerance would let a named mistake pass."""
    own = question.definition
    source = OwnCalculation(own, question.calculation) if own else BUILT_IN[question.calculation]
    for drawn in islice(source.variants(rng, kind, level), tries):
        content = marked_as_set(question, drawn)
        if not (isinstance(content, Numeric) and content.within and content.passes_a_mistake):
            yield content


def marked_as_set(question: Question, content: Content) -> Content:
    if not (question.marking and isinstance(content, Numeric)):
        return content
    within = question.marking["within"]
    return replace(
        content,
        expressions=question.marking["expressions"],
        # An instructor's own calculation states its rule in the question, and is changed there.
        within=content.within if question.definition else within and Tolerance.from_json(within),
    )
