"""Ranges of decimal numbers, drawn as exact fractions."""

from fractions import Fraction
from random import Random

# The lowest value, the highest, and the step between values.
Span = tuple[float, float, float]


def from_span(rng: Random, span: Span) -> Fraction:
    low, high, step = (Fraction(str(each)) for each in span)
    return low + step * rng.randint(0, (high - low) // step)
