"""Points with whole coordinates, for neighbours and clusters."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from random import Random

from quizzes.calculations.solution import Number
from quizzes.calculations.writing import plain

Coordinates = tuple[int, ...]
Position = Sequence[int | Fraction]

# One short of each edge of a scatter plot.
_GRID = tuple((x, y) for x in range(1, 10) for y in range(1, 10))


def scattered(rng: Random, count: int, dimensions: int) -> list[Coordinates]:
    """Distinct points: from 1 to 30 on a line, or from 1 to 9 each way in a plane."""
    if dimensions == 1:
        return [(value,) for value in rng.sample(range(1, 31), count)]
    return list(rng.sample(_GRID, count))


def squared_distance(a: Position, b: Position) -> int | Fraction:
    return sum((p - q) ** 2 for p, q in zip(a, b, strict=True))


def manhattan(a: Position, b: Position) -> int | Fraction:
    return sum(max(p, q) - min(p, q) for p, q in zip(a, b, strict=True))


def mean_point(points: Sequence[Coordinates]) -> tuple[Fraction, ...]:
    return tuple(Fraction(sum(values), len(points)) for values in zip(*points, strict=True))


def written(point: Sequence[Number]) -> str:
    """(3, 4) in a plane, and a bare number on a line."""
    values = ", ".join(map(plain, point))
    return values if len(point) == 1 else f"({values})"


def all_written(points: Iterable[Sequence[Number]]) -> str:
    return ", ".join(map(written, points))


def as_lists(points: Iterable[Coordinates]) -> list[list[int]]:
    return [list(point) for point in points]
