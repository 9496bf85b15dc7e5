"""A few cases, each with a score from a model and its actual class."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random

from quizzes.calculations.data.confusion import Confusion
from quizzes.calculations.data.two_classes import SETTINGS, Setting, setting_for
from quizzes.calculations.solution import Degenerate, Level
from quizzes.calculations.writing import table
from quizzes.kinds.values import Json

_CASES: dict[Level, tuple[int, int]] = {"easy": (6, 7), "medium": (8, 9), "hard": (10, 10)}
# Thresholds are multiples of 0.05, and no score lies on one.
_SCORES = tuple(hundredths for hundredths in range(3, 98) if hundredths % 5)


def hundredths(score: int) -> str:
    return f"{score / 100:.2f}"


def score_table(heading: str, cases: Iterable[tuple[int, int]], setting: Setting) -> str:
    return table(
        [heading, "Actual class"], ([hundredths(score), setting.name(label)] for score, label in cases)
    )


@dataclass(frozen=True, slots=True)
class Scored:
    # A score in hundredths and a label, 1 for positive, in the order shown.
    cases: Sequence[tuple[int, int]]
    # In hundredths. The questions that need it state it.
    threshold: int
    setting: Setting = SETTINGS[0]

    def scores(self, label: int) -> list[int]:
        return [score for score, actual in self.cases if actual == label]

    def matrix(self, threshold: int) -> Confusion:
        cells = Counter((label, score >= threshold) for score, label in self.cases)
        return Confusion(cells[1, True], cells[0, True], cells[1, False], cells[0, False], self.setting)

    @property
    def given(self) -> Json:
        return {
            "scores": [score / 100 for score, _ in self.cases],
            "labels": [label for _, label in self.cases],
            "threshold": self.threshold / 100,
        }

    def present(self, rng: Random) -> str:
        s = self.setting
        opening = (
            f"{s.opening} The {s.model} gave these scores to {len(self.cases)} {s.cases}. "
            "A higher score points to the positive class."
        )
        if rng.random() < 0.65:
            return f"{opening}\n\n{score_table('Score', self.cases, s)}"
        lists = (
            f"- Actually {s.name(label)}: {', '.join(map(hundredths, self.scores(label)))}"
            for label in rng.sample((0, 1), 2)
        )
        return f"{opening}\n\n" + "\n".join(lists)


def scored_cases(rng: Random, level: Level) -> Scored:
    """Hard leaves them unsorted."""
    count = rng.randint(*_CASES[level])
    scores = sorted(rng.sample(_SCORES, count), reverse=True)
    positives = rng.randint(3, count - 3)
    # The highest scores are positive, give or take some noise.
    chosen = sorted(range(count), key=lambda rank: rank + rng.uniform(0, 1.2 * count))[:positives]
    cases = [(score, int(rank in chosen)) for rank, score in enumerate(scores)]
    if 2 * sum(chosen) >= positives * (count - 1):
        raise Degenerate("The scores rank no better than chance.")
    if level == "hard":
        rng.shuffle(cases)
    return Scored(cases, rng.randrange(25, 76, 5), setting_for(rng, 2 * positives > count))
