"""What is known of a matrix when only its rates are reported."""

import math
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Literal

from quizzes.calculations.data.confusion import Confusion
from quizzes.calculations.data.two_classes import SETTINGS
from quizzes.calculations.solution import Level
from quizzes.calculations.writing import plain
from quizzes.kinds.values import Json

_PERCENTAGES: dict[Level, range] = {
    "easy": range(30, 91, 10),
    "medium": range(35, 96, 5),
    "hard": range(41, 97),
}
_HITS: dict[Level, tuple[int, int]] = {"easy": (12, 120), "medium": (60, 600), "hard": (300, 4000)}


def percent(share: Fraction) -> str:
    return f"{plain(100 * share)}%"


def _precision_and_recall(m: Confusion, rng: Random) -> str:
    write = rng.choice((percent, plain))
    scores = [f"a precision of {write(m.precision)}", f"a recall of {write(m.recall)}"]
    rng.shuffle(scores)
    return " and ".join(scores)


@dataclass(frozen=True)
class StatedScores(Confusion):
    """A matrix of which only precision and recall are shown. Both are exact to two decimals."""

    def present(self, rng: Random) -> str:
        s = self.setting
        return f"{s.opening} In a trial the {s.model} has {_precision_and_recall(self, rng)}."


def exact_scores(rng: Random, level: Level) -> StatedScores:
    """The true positives are chosen so that both rates give whole cells."""
    fewest, most = _HITS[level]
    while True:
        p, r = (Fraction(each, 100) for each in rng.sample(_PERCENTAGES[level], 2))
        step = math.lcm(p.numerator, r.numerator)
        if hits := range(step * math.ceil(fewest / step), most + 1, step):
            tp = rng.choice(hits)
            return StatedScores(tp, int(tp / p) - tp, int(tp / r) - tp, 10 * tp, rng.choice(SETTINGS))


@dataclass(frozen=True, slots=True)
class Report:
    """Precision, recall and one count. The rest of the matrix is hidden."""

    matrix: Confusion
    count: Literal["tp", "positives"]

    @property
    def given(self) -> Json:
        m = self.matrix
        count = m.tp if self.count == "tp" else m.positives
        return {self.count: count, "precision": float(m.precision), "recall": float(m.recall)}

    def present(self, rng: Random) -> str:
        m, s = self.matrix, self.matrix.setting
        scores = _precision_and_recall(m, rng)
        if self.count == "positives":
            return (
                f"{s.opening} A trial includes {m.positives:,} {s.cases} that are actually {s.positive}. "
                f"In it the {s.model} has {scores}."
            )
        hits = rng.choice(
            (f"has {m.tp:,} true positives", f"rightly labels {m.tp:,} {s.cases} as {s.positive}")
        )
        return f"{s.opening} In a trial the {s.model} {hits}, with {scores}."


def report_of_hits(rng: Random, level: Level) -> Report:
    return Report(exact_scores(rng, level), "tp")


def report_of_positives(rng: Random, level: Level) -> Report:
    return Report(exact_scores(rng, level), "positives")
