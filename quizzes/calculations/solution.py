"""What a calculation starts from, and what it works out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random
from typing import Literal, Protocol, get_args

from quizzes.kinds.values import Json

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)

# A float stands for an irrational value, such as a root or a logarithm. All else is exact.
Number = Fraction | int | float


class Degenerate(Exception):
    """These numbers would make an unfair question, so others are drawn."""


class Data(Protocol):
    """The numbers of one draw and their setting. Several calculations may be solved from the same one."""

    @property
    def given(self) -> Json:
        """The numbers, as JSON values. It tells one variant from another."""

    def present(self, rng: Random) -> str:
        """The setting and the numbers in Markdown, without the question."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Solution:
    # What is asked, with any convention on which textbooks differ. The answer type adds the rounding.
    question: str
    value: Number
    # A paragraph each.
    steps: Sequence[str]
    # Feedback, and the value that earns it. If one comes too near the key or another, the draw is given up.
    mistakes: Mapping[str, Number]
    # The same, but one that comes too near is left out of this variant.
    droppable_mistakes: Mapping[str, Number] = field(default_factory=dict)
    # Where rounding along the way leads, as textbooks do it. The tolerance widens to take these in.
    also_right: Sequence[Number] = ()
    # No option exceeds this: seven models cannot cast nine votes.
    ceiling: Number | None = None


def as_fraction(number: Number) -> Fraction:
    """An irrational value keeps ten significant digits."""
    if isinstance(number, float):
        return Fraction(f"{number:.10g}")
    return Fraction(number) if isinstance(number, int) else number
