"""Weights of either sign, and their products with inputs."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from random import Random

from quizzes.calculations.solution import Number
from quizzes.calculations.writing import table, tex

Vector = tuple[Fraction, ...]


def signed(rng: Random, largest: float, places: int = 0) -> Fraction:
    """Never zero, which would hide the mistake of leaving it out."""
    return Fraction(rng.choice((-1, 1)) * rng.randint(1, round(largest * 10**places)), 10**places)


def signed_vector(rng: Random, size: int, largest: float, places: int = 0) -> Vector:
    return tuple(signed(rng, largest, places) for _ in range(size))


def floats(values: Iterable[Number]) -> list[float]:
    return [float(value) for value in values]


def products(weights: Vector, inputs: Vector) -> list[Fraction]:
    return [w * x for w, x in zip(weights, inputs, strict=True)]


def dot(weights: Vector, inputs: Vector) -> Fraction:
    return sum(products(weights, inputs), Fraction())


def product_table(weights: Vector, inputs: Vector) -> str:
    rows = zip(weights, inputs, products(weights, inputs), strict=True)
    return table(["$i$", "$w_i$", "$x_i$", "$w_i x_i$"], ((i, *row) for i, row in enumerate(rows, 1)))


def signed_sum(terms: Sequence[Number]) -> str:
    """TeX for 3 - 2 + 1, which is narrower than 3 + (-2) + 1."""
    return " + ".join(map(tex, terms)).replace("+ -", "- ")
