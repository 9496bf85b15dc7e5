"""The training examples that reach one node of a decision tree."""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from random import Random

from quizzes.calculations.solution import Level
from quizzes.calculations.writing import table
from quizzes.kinds.values import Json


@dataclass(frozen=True, slots=True)
class Feature:
    name: str
    # With the space before it, if it takes one.
    unit: str
    thresholds: range

    def test(self, threshold: int) -> str:
        return f"{self.name} ≤ {threshold}{self.unit}"


@dataclass(frozen=True, slots=True)
class Setting:
    task: str
    case: str
    cases: str
    # Short enough for a leaf of the figure: three classes are drawn in up to four leaves.
    classes: tuple[str, ...]
    features: tuple[Feature, Feature, Feature]


_AGE = Feature("Age", " years", range(30, 66, 5))
SETTINGS = (
    Setting(
        "predicts whether a loan will be repaid",
        "loan",
        "loans",
        ("Repaid", "Defaulted"),
        (
            Feature("Rate", "%", range(5, 13)),
            Feature("Term", " months", range(12, 61, 12)),
            Feature("Deposit", "%", range(10, 31, 5)),
        ),
    ),
    Setting(
        "filters spam",
        "email",
        "emails",
        ("Spam", "Not spam"),
        (
            Feature("Links", "", range(4, 9)),
            Feature("Words", "", range(50, 301, 50)),
            Feature("Capitals", "%", range(10, 31, 5)),
        ),
    ),
    Setting(
        "predicts whether a customer will renew",
        "customer",
        "customers",
        ("Renewed", "Lapsed"),
        (Feature("Orders", "", range(4, 13)), Feature("Discount", "%", range(10, 26, 5)), _AGE),
    ),
    Setting(
        "predicts whether a seed will sprout",
        "seed",
        "seeds",
        ("Sprouted", "Failed"),
        (
            Feature("Depth", " mm", range(10, 41, 5)),
            Feature("Warmth", " °C", range(10, 21, 2)),
            Feature("Moisture", "%", range(20, 46, 5)),
        ),
    ),
    Setting(
        "rates how urgently a patient needs care",
        "patient",
        "patients",
        ("Urgent", "Soon", "Routine"),
        (Feature("Pulse", " bpm", range(80, 121, 10)), Feature("Oxygen", "%", range(90, 96)), _AGE),
    ),
    Setting(
        "predicts the home team's result",
        "match",
        "matches",
        ("Win", "Draw", "Loss"),
        (
            Feature("Rank", "", range(5, 15)),
            Feature("Rest", " days", range(5, 9)),
            Feature("Injuries", "", range(4, 7)),
        ),
    ),
    Setting(
        "identifies timber",
        "plank",
        "planks",
        ("Oak", "Beech", "Maple"),
        (
            Feature("Weight", " kg", range(8, 15)),
            Feature("Knots", "", range(4, 8)),
            Feature("Moisture", "%", range(10, 19, 2)),
        ),
    ),
    Setting(
        "predicts how people travel to work",
        "commuter",
        "commuters",
        ("Car", "Train", "Bicycle"),
        (Feature("Distance", " km", range(6, 21, 2)), Feature("Work", " hours", range(20, 41, 5)), _AGE),
    ),
    Setting(
        "grades the welds in a pipeline",
        "weld",
        "welds",
        ("Sound", "Porous", "Brittle"),
        (
            Feature("Current", " A", range(100, 201, 20)),
            Feature("Wall", " mm", range(6, 15, 2)),
            Feature("Humidity", "%", range(40, 81, 10)),
        ),
    ),
)
_INTRODUCTIONS = (
    "The table counts the training {cases} that reach one of its nodes.",
    "One of its nodes holds these {cases} from the training set.",
    "During training, these {cases} arrive at one node.",
)


@dataclass(frozen=True, slots=True)
class Node:
    counts: tuple[int, ...]
    setting: Setting

    @property
    def total(self) -> int:
        return sum(self.counts)

    @property
    def shares(self) -> list[Fraction]:
        total = self.total
        return [Fraction(count, total) for count in self.counts]

    @property
    def gini(self) -> Fraction:
        return 1 - Fraction(sum(count**2 for count in self.counts), self.total**2)

    @property
    def entropy(self) -> float:
        """In bits."""
        return -sum(count / self.total * math.log2(count / self.total) for count in self.counts)

    @property
    def by_class(self) -> dict[str, int]:
        return dict(zip(self.setting.classes, self.counts, strict=True))

    @property
    def given(self) -> Json:
        return {"counts": list(self.counts)}

    def merged(self, other: "Node") -> "Node":
        return Node(tuple(map(sum, zip(self.counts, other.counts, strict=True))), self.setting)

    def present(self, rng: Random) -> str:
        s = self.setting
        counts = table(["Class", s.cases.capitalize()], self.by_class.items())
        return f"A decision tree {s.task}. {rng.choice(_INTRODUCTIONS).format(cases=s.cases)}\n\n{counts}"


def tree_setting(rng: Random, classes: int) -> Setting:
    return rng.choice([setting for setting in SETTINGS if len(setting.classes) == classes])


def node_of(rng: Random, setting: Setting, total: int) -> Node:
    """No class is empty."""
    cuts = [0, *sorted(rng.sample(range(1, total), len(setting.classes) - 1)), total]
    return Node(tuple(end - start for start, end in pairwise(cuts)), setting)


def tree_node(rng: Random, level: Level) -> Node:
    """Easy has two classes and a round total, medium three classes and a round total, hard any total."""
    total = rng.randint(23, 150) if level == "hard" else rng.choice((10, 20, 25, 40, 50))
    return node_of(rng, tree_setting(rng, 2 if level == "easy" else 3), total)
