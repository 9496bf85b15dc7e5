"""The limits that the manual states, each with a way to make an input of any size."""

from collections.abc import Callable
from typing import NamedTuple

MB = 2**20


class Outcome(NamedTuple):
    is_refused: bool
    message: str


class Limit(NamedTuple):
    name: str
    most: int
    # What the refusal must say. Without one, this is only a costly input within the limits.
    cause: str
    # Makes an input of a size, and returns what tries it.
    at: Callable[[int], Callable[[], Outcome]]
    step: int = 1
