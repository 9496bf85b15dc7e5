"""The distance between two cases."""

import math
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Real
from quizzes.calculations.data.coordinates import manhattan, squared_distance, written
from quizzes.calculations.data.weights import Vector, floats, signed_vector
from quizzes.calculations.solution import Level, Solution
from quizzes.calculations.topics.neighbours_and_margins.registry import KNN, topic
from quizzes.calculations.writing import added, equation, table, tex
from quizzes.kinds.values import Json

_SETTINGS = (
    ("A wine shop's recommender compares two wines", ("Sweetness", "Acidity", "Body", "Tannin")),
    ("A music app compares two songs", ("Energy", "Tempo", "Vocals", "Bass")),
    ("A nearest-neighbour model compares two patients", ("Pain", "Fatigue", "Nausea", "Anxiety")),
    ("A travel site compares two hotels", ("Comfort", "Service", "Location", "Value")),
    ("A scouting tool compares two players", ("Speed", "Passing", "Stamina", "Shooting")),
)
_CANCELLED = "That adds the differences with their signs, so that they partly cancel."


@dataclass(frozen=True, slots=True)
class PointPair:
    a: Vector
    c: Vector
    standardized: bool = False

    @property
    def gaps(self) -> list[Fraction]:
        return [p - q for p, q in zip(self.a, self.c, strict=True)]

    @property
    def given(self) -> Json:
        return {"a": floats(self.a), "c": floats(self.c)}

    def present(self, rng: Random) -> str:
        task, all_features = rng.choice(_SETTINGS)
        features = all_features[: len(self.a)]
        scores = "standardized scores" if self.standardized else "scores out of 10"
        if rng.random() < 0.4:
            return (
                f"{task} by their {scores} for ({', '.join(features).lower()}). "
                f"P is at {written(self.a)} and Q is at {written(self.c)}."
            )
        rows = zip(features, self.a, self.c, strict=True)
        return f"{task}, P and Q, by these {scores}.\n\n{table(['Feature', 'P', 'Q'], rows)}"

    def working(self, heading: str, terms: list[Fraction]) -> str:
        return table(["P", "Q", "P − Q", heading], zip(self.a, self.c, self.gaps, terms, strict=True))


def point_pair(rng: Random, level: Level) -> PointPair:
    if level == "hard":
        return PointPair(signed_vector(rng, 4, 2, 1), signed_vector(rng, 4, 2, 1), standardized=True)
    size = 2 if level == "easy" else 3
    a, c = (tuple(Fraction(rng.randint(1, 10)) for _ in range(size)) for _ in range(2))
    return PointPair(a, c)


@topic.calculation(
    "euclidean-distance",
    "Euclidean distance",
    draws=point_pair,
    answer=Real(decimals=2, lowest=0),
    names=[*KNN, "Euclidean distance", "L2 distance"],
    ambiguous_names=["distance function", "distance metric", "distance measure"],
)
def euclidean_distance(pair: PointPair) -> Solution:
    squares = [gap**2 for gap in pair.gaps]
    total = sum(squares)
    return Solution(
        question="What is the **Euclidean distance** between P and Q?",
        value=math.sqrt(total),
        steps=[
            "Square the difference in each feature, add the squares, and take the square root.",
            pair.working("Square", squares),
            equation("d^2", added(*squares), total),
            equation("d", rf"\sqrt{{{tex(total)}}}", math.sqrt(total)),
        ],
        mistakes={
            "That is the squared distance. Its square root is still to be taken.": total,
            "That is the Manhattan distance: the absolute differences added, not squared.": manhattan(
                pair.a, pair.c
            ),
        },
        droppable_mistakes={
            _CANCELLED: abs(sum(pair.gaps, Fraction())),
            "That averages the squares before taking the root. Just add them.": math.sqrt(
                total / len(squares)
            ),
            "That takes the root without squaring the differences first.": math.sqrt(
                manhattan(pair.a, pair.c)
            ),
            "That adds the two cases' scores in each feature. Subtract them.": math.hypot(
                *(p + q for p, q in zip(pair.a, pair.c, strict=True))
            ),
        },
    )


@topic.calculation(
    "manhattan-distance",
    "Manhattan distance",
    draws=point_pair,
    answer=Real(decimals=1, lowest=0),
    names=["Manhattan distance", "city-block distance", "taxicab distance", "L1 distance"],
)
def manhattan_distance(pair: PointPair) -> Solution:
    sizes = [abs(gap) for gap in pair.gaps]
    return Solution(
        question="What is the **Manhattan distance** between P and Q: the length of the shortest path that "
        "moves along one feature's axis at a time?",
        value=sum(sizes),
        steps=[
            "Take the difference in each feature without its sign, and add them up.",
            pair.working("Absolute", sizes),
            equation("d", added(*sizes), sum(sizes)),
        ],
        mistakes={
            "That is the Euclidean distance, along a straight line.": math.sqrt(
                squared_distance(pair.a, pair.c)
            ),
            "That is only the largest difference. Every feature's difference counts.": max(sizes),
        },
        droppable_mistakes={
            _CANCELLED: abs(sum(pair.gaps, Fraction())),
            "That adds the squared differences. The Manhattan distance squares nothing.": squared_distance(
                pair.a, pair.c
            ),
        },
    )
