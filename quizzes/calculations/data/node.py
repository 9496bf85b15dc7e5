"""The training examples that reach one node of a decision tree."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from random import Random

from quizzes.calculations.solution import Level
from quizzes.calculations.writing import table
from quizzes.kinds.values import Json


@dataclass(frozen=True, slots=True)
class Setting:
    task: str
    cases: str
    classes: tuple[str, ...]


SETTINGS = (
    Setting("predicts whether a loan will be repaid", "loans", ("Repaid", "Defaulted")),
    Setting("filters spam", "emails", ("Spam", "Not spam")),
    Setting("predicts whether a customer will renew", "customers", ("Renewed", "Left")),
    Setting("predicts whether a seed will sprout", "seeds", ("Sprouted", "Failed")),
    Setting("rates how urgently a patient needs care", "patients", ("Urgent", "Soon", "Routine")),
    Setting("predicts the home team's result", "matches", ("Win", "Draw", "Loss")),
    Setting("identifies trees by their leaves", "leaves", ("Oak", "Beech", "Maple")),
    Setting("predicts how people travel to work", "commuters", ("Car", "Train", "Bicycle")),
    Setting("grades the welds in a pipeline", "welds", ("Sound", "Porous", "Cracked")),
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
        return [Fraction(count, self.total) for count in self.counts]

    @property
    def given(self) -> Json:
        return {"counts": list(self.counts)}

    def present(self, rng: Random) -> str:
        s = self.setting
        counts = table(["Class", s.cases.capitalize()], zip(s.classes, self.counts, strict=True))
        return f"A decision tree {s.task}. {rng.choice(_INTRODUCTIONS).format(cases=s.cases)}\n\n{counts}"


def tree_node(rng: Random, level: Level) -> Node:
    """Easy has two classes and a round total, medium three classes and a round total, hard any total."""
    classes = 2 if level == "easy" else 3
    total = rng.randint(23, 150) if level == "hard" else rng.choice((10, 20, 25, 40, 50))
    cuts = [0, *sorted(rng.sample(range(1, total), classes - 1)), total]
    setting = rng.choice([setting for setting in SETTINGS if len(setting.classes) == classes])
    return Node(tuple(end - start for start, end in pairwise(cuts)), setting)
