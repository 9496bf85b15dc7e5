"""Answer types: how the key is rounded, and which values could be one."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from quizzes.calculations.solution import Number, as_fraction

_PLACES = (
    "the nearest whole number",
    "one decimal place",
    *(f"{count} decimal places" for count in ("two", "three", "four", "five", "six")),
)


@dataclass(frozen=True, slots=True)
class Proportion:
    """Between 0 and 1. Students may also type it as a percentage."""

    decimals: int

    @property
    def instruction(self) -> str:
        return f"Give a proportion between 0 and 1, rounded to {places(self.decimals)}."

    @property
    def bounds(self) -> tuple[float, float]:
        return 1, 10**self.decimals - 1


@dataclass(frozen=True, slots=True)
class Count:
    """A whole number, which must be exact."""

    decimals: ClassVar[int] = 0
    instruction: ClassVar[str] = "Give a whole number."

    lowest: int = 1

    @property
    def bounds(self) -> tuple[float, float]:
        return self.lowest, math.inf


@dataclass(frozen=True, slots=True)
class Real:
    """Of either sign unless bounded: a distance has `lowest=0`, a correlation lies from -1 to 1."""

    decimals: int
    lowest: float = -math.inf
    highest: float = math.inf

    @property
    def instruction(self) -> str:
        return f"Round your answer to {places(self.decimals)}."

    @property
    def bounds(self) -> tuple[float, float]:
        return self.lowest * 10**self.decimals, self.highest * 10**self.decimals


# `bounds` are in units of the last decimal place, both ends included.
Answer = Proportion | Count | Real


def places(decimals: int) -> str:
    return _PLACES[decimals]


def in_units(value: Fraction, decimals: int) -> int:
    """The rounded value in units of its last place: 2/3 to two decimals is 67."""
    units: int = (2 * abs(value.numerator) * 10**decimals + value.denominator) // (2 * value.denominator)
    return -units if value.numerator < 0 else units


def round_to(value: Number, decimals: int) -> Fraction:
    """As a student rounds, with halves away from zero."""
    return Fraction(in_units(as_fraction(value), decimals), 10**decimals)


def is_possible(value: Fraction, answer: Answer) -> bool:
    lowest, highest = answer.bounds
    whole_if_counted = value.denominator == 1 or not isinstance(answer, Count)
    return whole_if_counted and lowest <= in_units(value, answer.decimals) <= highest
