"""How an answer is read, whether a browser saves it or staff copy it from paper."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from grading.marks import shown_for
from grading.models import Answer
from quizzes.answers import read_answer
from quizzes.kinds.values import Json, Value
from quizzes.models import Quiz


def reading_of(answer: Answer, quiz: Quiz, value: Value, decimal_mark: str) -> Json:
    """`value` counts options in the order shown, and the reading in the variant's order."""
    order = answer.option_order
    in_variant = each_in(
        value, lambda each: order[each] if type(each) is int and 0 <= each < len(order) else each
    )
    return asdict(read_answer(shown_for(answer, quiz), in_variant, decimal_mark))


def each_in(value: Any, change: Callable[[Any], Any]) -> Any:
    return [change(each) for each in value] if isinstance(value, list) else change(value)
