"""Two small clusters, on a line or in a plane."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.data.coordinates import (
    Coordinates,
    Position,
    all_written,
    as_lists,
    manhattan,
    mean_point,
    squared_distance,
    written,
)
from quizzes.calculations.figures.scatter import Group, scatter
from quizzes.calculations.solution import Level, Number
from quizzes.calculations.writing import table
from quizzes.kinds.values import Json


@dataclass(frozen=True, slots=True)
class Setting:
    task: str
    case: str
    # Values from 1 to about 40 suit the single feature, and from 1 to 9 the pair.
    feature: str
    axes: tuple[str, str]

    def introduction(self, dimensions: int) -> str:
        return f"{self.task} by {self.feature if dimensions == 1 else 'two features'}."


SETTINGS = (
    Setting("A shop clusters its customers", "customer", "orders per year", ("Visits", "Items bought")),
    Setting("A courier clusters its stops", "stop", "kilometres along a road", ("East (km)", "North (km)")),
    Setting("A botanist clusters leaves", "leaf", "length in centimetres", ("Blade (cm)", "Stalk (cm)")),
    Setting("A gym clusters its members", "member", "hours of training a month", ("Swims", "Classes")),
    Setting(
        "A radio app clusters its listeners",
        "listener",
        "listening hours per week",
        ("Music (h)", "Talk (h)"),
    ),
)
_SIZES: dict[Level, tuple[tuple[int, int], ...]] = {
    "easy": ((3, 2),),
    "medium": ((4, 2), (3, 3), (4, 3)),
    "hard": ((3, 2),),
}


@dataclass(frozen=True, slots=True)
class TwoClusters:
    a: Sequence[Coordinates]
    b: Sequence[Coordinates]
    setting: Setting

    @property
    def on_line(self) -> bool:
        return len(self.a[0]) == 1

    @property
    def points(self) -> list[Coordinates]:
        return [*self.a, *self.b]

    @property
    def given(self) -> Json:
        return {"a": as_lists(self.a), "b": as_lists(self.b)}

    def present(self, rng: Random) -> str:
        introduction = self.setting.introduction(len(self.a[0]))
        if self.on_line:
            return (
                f"{introduction} There are two clusters.\n\n"
                f"- Cluster A: {all_written(self.a)}\n- Cluster B: {all_written(self.b)}"
            )
        groups = [Group("Cluster A", self.a, "circle"), Group("Cluster B", self.b, "square")]
        return (
            f"{introduction} Circles are cluster A and squares are cluster B. Distances are Euclidean."
            f"\n\n{scatter(self.setting.axes, groups)}"
        )

    def centroid_working(self) -> str:
        return (
            f"A centroid is the mean of its cluster's points. For A that is {written(mean_point(self.a))}, "
            f"and for B it is {written(mean_point(self.b))}."
        )

    def error_working(self) -> str:
        rows = (
            (name, written(point), squared_distance(point, mean_point(cluster)))
            for name, cluster in (("A", self.a), ("B", self.b))
            for point in cluster
        )
        return table(["Cluster", "Point", "Distance² to centroid"], rows)


def two_clusters(rng: Random, level: Level) -> TwoClusters:
    size_a, size_b = rng.choice(_SIZES[level])
    if level == "hard":
        spans = [range(1, 5), range(6, 10)]
        across = [range(1, 7), range(4, 10)]
        rng.shuffle(spans)
        rng.shuffle(across)
        regions = [(spans[0], across[0]), (spans[1], across[1])]
        step = rng.choice((1, -1))
        a, b = _cluster(rng, size_a, regions[0][::step]), _cluster(rng, size_b, regions[1][::step])
    else:
        width = 9 if level == "easy" else 13
        start = rng.randint(1, 6)
        second = start + width + rng.randint(3, 8)
        spans = [range(start, start + width), range(second, second + width)]
        rng.shuffle(spans)
        a, b = _cluster(rng, size_a, spans[:1]), _cluster(rng, size_b, spans[1:])
    return TwoClusters(a, b, rng.choice(SETTINGS))


def _cluster(rng: Random, size: int, region: Sequence[range]) -> list[Coordinates]:
    """Distinct points whose mean is whole or a half, so that nobody needs to round it."""
    while True:
        points = sorted({tuple(rng.choice(span) for span in region) for _ in range(size)})
        if len(points) == size and all(2 * sum(values) % size == 0 for values in zip(*points, strict=True)):
            return points


def distance(a: Position, b: Position) -> Number:
    """Exact on a line."""
    return manhattan(a, b) if len(a) == 1 else math.sqrt(squared_distance(a, b))


def squared_error(points: Sequence[Coordinates]) -> Fraction:
    centre = mean_point(points)
    return Fraction(sum(squared_distance(point, centre) for point in points))
