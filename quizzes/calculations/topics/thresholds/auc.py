"""The area under a ROC curve, from scores or from its points."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from random import Random

from quizzes.calculations.answers import Proportion, round_to
from quizzes.calculations.data.two_classes import SETTINGS, Setting
from quizzes.calculations.figures.unit_square import roc_curve
from quizzes.calculations.solution import Level, Solution
from quizzes.calculations.topics.thresholds.registry import ROC, topic
from quizzes.calculations.topics.thresholds.scores import Scored, hundredths, scored_cases
from quizzes.calculations.writing import added, equation, frac, plain, table, text, times
from quizzes.kinds.values import Json

_AUC = ("area under the ROC curve", "ROC AUC", "AUC-ROC", "AUROC")
_AMBIGUOUS_AUC = ("AUC", "area under the curve", "area under curve")
_CORNERS: dict[Level, tuple[int, int]] = {"easy": (1, 1), "medium": (2, 2), "hard": (3, 4)}


@topic.calculation(
    "auc-from-scores",
    "AUC from scores",
    draws=scored_cases,
    answer=Proportion(decimals=2),
    names=_AUC,
    ambiguous_names=[*_AMBIGUOUS_AUC, "concordance statistic", "C statistic"],
)
def auc_from_scores(data: Scored) -> Solution:
    s, positives, negatives = data.setting, sorted(data.scores(1), reverse=True), data.scores(0)
    wins = [sum(positive > negative for negative in negatives) for positive in positives]
    value = Fraction(sum(wins), len(positives) * len(negatives))
    return Solution(
        question=f"What is the **area under the ROC curve** (AUC) for these {s.cases}?",
        value=value,
        steps=[
            "The AUC is the share of pairs of a positive and a negative case in which the positive one "
            f"scores higher. For each positive, count the negatives (of {len(negatives)}) below it.",
            table(
                ["Positive's score", "Negatives below"], zip(map(hundredths, positives), wins, strict=True)
            ),
            equation(text("AUC"), frac(added(*wins), times(len(positives), len(negatives))), value),
        ],
        mistakes={
            "That counts the pairs in which the negative case scores higher.": 1 - value,
            "That divides by all pairs, but only those of a positive and a negative count.": Fraction(
                sum(wins), math.comb(len(data.cases), 2)
            ),
        },
        droppable_mistakes={
            "That is the accuracy at a threshold of 0.5. The AUC covers all thresholds.": data.matrix(
                50
            ).accuracy,
        },
        also_right=[area for places in (2, 3) for area in _rounded_areas(wins, len(negatives), places)],
    )


def _rounded_areas(wins: Sequence[int], negatives: int, places: int) -> list[Fraction]:
    """For those who draw the staircase: with its corners rounded, or the area of each strip."""
    heights = [round_to(Fraction(step, len(wins)), places) for step in range(len(wins) + 1)]
    widths = [1 - round_to(1 - Fraction(count, negatives), places) for count in wins]
    strips = [(top - bottom) * width for (bottom, top), width in zip(pairwise(heights), widths, strict=True)]
    exact_strips = (Fraction(count, negatives * len(wins)) for count in wins)
    return [sum(strips, Fraction()), sum((round_to(strip, places) for strip in exact_strips), Fraction())]


@dataclass(frozen=True, slots=True)
class RocCurve:
    # False and true positive rates, rising, without the curve's two ends.
    corners: Sequence[tuple[Fraction, Fraction]]
    setting: Setting = SETTINGS[0]

    @property
    def points(self) -> list[tuple[Fraction, Fraction]]:
        return [(Fraction(0), Fraction(0)), *self.corners, (Fraction(1), Fraction(1))]

    @property
    def given(self) -> Json:
        return {"fpr": [float(x) for x, _ in self.points], "tpr": [float(y) for _, y in self.points]}

    def present(self, rng: Random) -> str:
        opening = (
            f"{self.setting.task} The {self.setting.model}'s ROC curve runs in straight lines from (0, 0)"
        )
        if rng.random() < 0.75:
            return f"{opening} to (1, 1), as shown.\n\n{roc_curve(self.corners)}"
        order = rng.choice((1, -1))
        header = ("Point", *("False positive rate", "True positive rate")[::order])
        these = "this point" if len(self.corners) == 1 else "these points"
        rows = ([str(place), *map(plain, corner[::order])] for place, corner in enumerate(self.corners, 1))
        return f"{opening} through {these} to (1, 1).\n\n{table(header, rows)}"


def roc_points(rng: Random, level: Level) -> RocCurve:
    count = rng.randint(*_CORNERS[level])
    while True:
        across, up = sorted(rng.sample(range(1, 8), count)), sorted(rng.sample(range(3, 10), count))
        if all(y > x for x, y in zip(across, up, strict=True)):
            corners = [(Fraction(x, 10), Fraction(y, 10)) for x, y in zip(across, up, strict=True)]
            return RocCurve(corners, rng.choice(SETTINGS))


@topic.calculation(
    "auc-trapezoid",
    "AUC from ROC points",
    draws=roc_points,
    # On a grid of tenths the area is exact to three decimals, so nothing needs rounding.
    answer=Proportion(decimals=3),
    names=[*_AUC, *ROC],
    ambiguous_names=[*_AMBIGUOUS_AUC, "ROC"],
)
def auc_trapezoid(curve: RocCurve) -> Solution:
    strips = [(x1 - x0, y0, y1) for (x0, y0), (x1, y1) in pairwise(curve.points)]
    areas = [width * (left + right) / 2 for width, left, right in strips]
    value = sum(areas)
    return Solution(
        question="What is the **area under the curve** (AUC)?",
        value=value,
        steps=[
            "Cut the area into a strip under each line. A strip's area is its width times its mean height.",
            "\n".join(
                f"- {equation(times(width, frac(added(left, right), 2)), area)}"
                for (width, left, right), area in zip(strips, areas, strict=True)
            ),
            f"Their sum is {equation(text('AUC'), value)}.",
        ],
        mistakes={
            "That uses each strip's left height, which leaves out the triangle on top.": sum(
                width * left for width, left, _ in strips
            ),
            "That uses each strip's right height, which adds a triangle above the curve.": sum(
                width * right for width, _, right in strips
            ),
            "That is the area above the curve, as if the axes were swapped.": 1 - value,
        },
        droppable_mistakes={
            "That leaves out the last strip, which ends at (1, 1).": value - areas[-1],
            "That is only the area between the curve and the diagonal.": value - Fraction(1, 2),
        },
    )
