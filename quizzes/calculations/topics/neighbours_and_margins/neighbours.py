"""Predictions from the k nearest neighbours."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from statistics import fmean, median_low

from quizzes.calculations.answers import Proportion, Real
from quizzes.calculations.data.coordinates import (
    Coordinates,
    as_lists,
    manhattan,
    scattered,
    squared_distance,
    written,
)
from quizzes.calculations.figures.scatter import Group, scatter
from quizzes.calculations.solution import Degenerate, Level, Solution
from quizzes.calculations.topics.neighbours_and_margins.registry import KNN, topic
from quizzes.calculations.writing import added, equation, frac, table, text
from quizzes.kinds.values import Json


@dataclass(frozen=True, slots=True)
class Setting:
    case: str
    predicts: str
    features: tuple[str, str]
    # The names of the classes +1 and -1, or none for a numeric target.
    classes: tuple[str, ...] = ()
    outcome: str = "Class"


_CLASSIFYING = (
    Setting("melon", "whether a melon is ripe", ("Colour", "Softness"), ("Ripe", "Unripe")),
    Setting("mole", "whether a mole needs a biopsy", ("Asymmetry", "Darkness"), ("Biopsy", "Monitor")),
    Setting("customer", "whether a customer will renew", ("Usage", "Loyalty"), ("Renews", "Leaves")),
    Setting("tile", "whether a tile passes inspection", ("Flatness", "Gloss"), ("Pass", "Fail")),
    Setting("payment", "whether a payment is fraudulent", ("Novelty", "Haste"), ("Fraud", "Genuine")),
)
_ESTIMATING = (
    Setting("room", "a room's nightly price in euros", ("Comfort", "Location"), outcome="Price"),
    Setting("delivery", "a delivery's time in minutes", ("Traffic", "Bulk"), outcome="Time"),
    Setting("tree", "an apple tree's yield in kilograms", ("Vigour", "Sunlight"), outcome="Yield"),
    Setting("student", "a student's exam mark", ("Homework", "Effort"), outcome="Mark"),
)
# Features, training cases, and k. Three votes would leave only two shares to guess between.
_SHAPES: dict[Level, tuple[int, int, int]] = {
    "easy": (1, 8, 5),
    "medium": (2, 8, 5),
    "hard": (2, 10, 7),
}
_RULE = "The model uses Euclidean distance on the scores as they stand"


@dataclass(frozen=True, slots=True)
class Neighbourhood:
    points: Sequence[Coordinates]
    outcomes: Sequence[int]
    query: Coordinates
    k: int
    setting: Setting
    plotted: bool = False

    @property
    def given(self) -> Json:
        return {
            "points": as_lists(self.points),
            "outcomes": list(self.outcomes),
            "query": list(self.query),
            "k": self.k,
        }

    def ranked(
        self, distance: Callable[[Coordinates, Coordinates], int | Fraction] = squared_distance
    ) -> list[tuple[int | Fraction, Coordinates, int]]:
        """Each training case's distance, place and outcome, the nearest first."""
        cases = zip(self.points, self.outcomes, strict=True)
        return sorted((distance(point, self.query), point, outcome) for point, outcome in cases)

    def named(self, outcome: int) -> str:
        return self.setting.classes[outcome < 0] if self.setting.classes else str(outcome)

    def present(self, rng: Random) -> str:
        s = self.setting
        features = s.features[: len(self.query)]
        model = (
            f"A k-nearest-neighbours model with $k = {self.k}$ predicts {s.predicts} "
            f"from {'scores' if len(features) > 1 else 'a score'} for {' and '.join(features).lower()}."
        )
        if self.plotted:
            return f"{model} {self._plot()}"
        cases = zip(self.points, self.outcomes, strict=True)
        rows = table([*features, s.outcome], ((*point, self.named(outcome)) for point, outcome in cases))
        scores = " and ".join(f"{v} for {f.lower()}" for f, v in zip(features, self.query, strict=True))
        return f"{model} This is its training set.\n\n{rows}\n\nA new {s.case} scores {scores}."

    def _plot(self) -> str:
        s = self.setting
        if s.classes:
            legend = f"Circles are “{s.classes[0]}” and squares are “{s.classes[1]}”."
            groups = [
                Group(s.classes[0], self._of_class(1), "circle"),
                Group(s.classes[1], self._of_class(-1), "square"),
            ]
        else:
            legend = f"Each circle has its {s.outcome.lower()} above it to the right."
            groups = [Group(s.outcome, self.points, "circle", [str(each) for each in self.outcomes])]
        figure = scatter(s.features, [*groups, Group(f"New {s.case}", [self.query], "cross")])
        return (
            f"The plot shows its training set. {legend} "
            f"The cross at {written(self.query)} is a new {s.case}.\n\n{figure}"
        )

    def _of_class(self, label: int) -> list[Coordinates]:
        return [point for point, outcome in zip(self.points, self.outcomes, strict=True) if outcome == label]

    def working(self) -> list[str]:
        on_line = len(self.query) == 1
        rows = []
        for rank, (square, point, outcome) in enumerate(self.ranked()):
            cells = (written(point), math.isqrt(int(square)) if on_line else square, self.named(outcome))
            rows.append([f"**{cell}**" if rank < self.k else str(cell) for cell in cells])
        return [
            f"Sort the training set by distance from {written(self.query)}. "
            + ("" if on_line else "Squared distances give the same order, and need no roots. ")
            + f"The {self.k} nearest are in bold.",
            table(["At", "Distance" if on_line else "Distance²", self.setting.outcome], rows),
        ]


def _neighbourhood(
    rng: Random, level: Level, setting: Setting, outcome: Callable[[float], int]
) -> Neighbourhood:
    """`outcome` takes a case's mean score as a share of the scale, so that the features do predict it."""
    dimensions, count, k = _SHAPES[level]
    query, *points = scattered(rng, count + 1, dimensions)
    squares = sorted(squared_distance(point, query) for point in points)
    if squares[k - 1] == squares[k]:
        raise Degenerate("Two cases tie for the last place among the neighbours.")
    outcomes = [outcome(fmean(point) / (30 if dimensions == 1 else 10)) for point in points]
    return Neighbourhood(points, outcomes, query, k, setting, plotted=level == "medium")


def labelled_neighbourhood(rng: Random, level: Level) -> Neighbourhood:
    return _neighbourhood(
        rng, level, rng.choice(_CLASSIFYING), lambda share: 1 if rng.random() < share else -1
    )


def valued_neighbourhood(rng: Random, level: Level) -> Neighbourhood:
    return _neighbourhood(
        rng, level, rng.choice(_ESTIMATING), lambda share: round(35 + 50 * share) + rng.randint(-9, 9)
    )


def _slips(near: Neighbourhood, predict: Callable[[Sequence[int]], Fraction]) -> dict[str, Fraction]:
    """What the model would predict from the wrong choice of neighbours."""
    k = near.k
    outcomes = [outcome for _, _, outcome in near.ranked()]
    by_blocks = [outcome for _, _, outcome in near.ranked(manhattan)]
    return {
        f"That uses the whole training set. Only the {k} nearest cases count.": predict(outcomes),
        f"That uses only the nearest case, but $k = {k}$.": predict(outcomes[:1]),
        f"That uses the {k} farthest cases, not the nearest.": predict(outcomes[-k:]),
        "That picks the neighbours by Manhattan distance, not Euclidean.": predict(by_blocks[:k]),
    }


def _positive_share(labels: Sequence[int]) -> Fraction:
    return Fraction(labels.count(1), len(labels))


def _average(targets: Sequence[int]) -> Fraction:
    return Fraction(sum(targets), len(targets))


@topic.calculation(
    "knn-vote-share",
    "Vote share among the k nearest neighbours",
    draws=labelled_neighbourhood,
    answer=Proportion(decimals=2),
    names=[*KNN, "KNeighborsClassifier", "instance-based learning"],
    ambiguous_names=["nearest neighbours", "nearest neighbors"],
)
def knn_vote_share(near: Neighbourhood) -> Solution:
    positive, negative = near.setting.classes
    votes = [label for _, _, label in near.ranked()[: near.k]]
    share = _positive_share(votes)
    return Solution(
        question=f"{_RULE}, and each neighbour has one vote. "
        f"What **share of the votes** goes to “{positive}”?",
        value=share,
        steps=[
            *near.working(),
            equation(text("share"), frac(votes.count(1), near.k), share),
            f"The majority says “{positive if 2 * share > 1 else negative}”, so that is the prediction.",
        ],
        mistakes={f"That is the share of the votes for “{negative}”.": 1 - share},
        droppable_mistakes={
            **_slips(near, _positive_share),
            **{
                f"That gives “{positive}” {count} of the {near.k} votes. "
                f"Check which {near.k} cases are nearest.": Fraction(count, near.k)
                for count in range(1, near.k)
            },
        },
    )


@topic.calculation(
    "knn-regression",
    "k-nearest-neighbours regression",
    draws=valued_neighbourhood,
    # No outcome is lower, so no lower option would tempt anyone.
    answer=Real(decimals=1, lowest=25),
    names=[*KNN, *(f"{name} regression" for name in KNN), "KNeighborsRegressor"],
    ambiguous_names=["nearest neighbours", "nearest neighbors"],
)
def knn_regression(near: Neighbourhood) -> Solution:
    nearest = near.ranked()[: near.k]
    targets = [target for _, _, target in nearest]
    outcome = near.setting.outcome.lower()
    return Solution(
        question=f"{_RULE}, and averages with equal weights. "
        f"What **{outcome}** does it predict for the new {near.setting.case}?",
        value=_average(targets),
        steps=[
            *near.working(),
            f"The prediction is their mean {outcome}.",
            equation(r"\hat{y}", frac(added(*targets), near.k), _average(targets)),
        ],
        mistakes={
            f"That averages the neighbours' distances, not their {outcome}s.": fmean(
                math.sqrt(square) for square, _, _ in nearest
            )
        },
        droppable_mistakes={
            **_slips(near, _average),
            f"That is the neighbours' median {outcome}, not their mean.": median_low(targets),
        },
    )
