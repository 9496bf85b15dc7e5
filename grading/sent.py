"""A value as a student sent it: made fit to store, and read."""

from collections.abc import Callable
from typing import Any

from grading.marks import shown_for
from grading.models import Answer
from quizzes.answers import read_answer
from quizzes.kinds.values import Json, Value
from quizzes.storable import storable


def storable_value(value: Value) -> Any:
    return _each(value, lambda each: storable(each) if isinstance(each, str) else each)


def reading_of(answer: Answer, value: Value, decimal_mark: str) -> Json:
    order = answer.option_order
    in_variant = _each(
        value, lambda each: order[each] if type(each) is int and 0 <= each < len(order) else each
    )
    return read_answer(shown_for(answer, answer.attempt.quiz), in_variant, decimal_mark).to_json()


def _each(value: Any, change: Callable[[Any], Any]) -> Any:
    return [change(each) for each in value] if isinstance(value, list) else change(value)
