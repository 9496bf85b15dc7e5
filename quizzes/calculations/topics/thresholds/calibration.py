"""How far predicted probabilities lie from observed frequencies."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from random import Random

from quizzes.calculations.answers import Real, round_to
from quizzes.calculations.data.two_classes import SETTINGS, Setting, setting_for
from quizzes.calculations.figures.unit_square import reliability_diagram
from quizzes.calculations.solution import Degenerate, Level, Solution
from quizzes.calculations.topics.thresholds.registry import topic
from quizzes.calculations.topics.thresholds.scores import hundredths, score_table
from quizzes.calculations.writing import equation, frac, plain, tex, text
from quizzes.kinds.values import Json

# Probabilities are in hundredths, and none lies on the edge of a bin.
_BIN_WIDTH = 20
_BIN_STARTS = range(0, 100, _BIN_WIDTH)


def _inside(start: int) -> range:
    return range(start + 1, start + _BIN_WIDTH)


@dataclass(frozen=True, slots=True)
class Diagram:
    # For each bin, the mean predicted probability and the observed frequency.
    points: Sequence[tuple[Fraction, Fraction]]
    # Where the bin that is asked about starts.
    start: int
    setting: Setting = SETTINGS[0]

    @property
    def given(self) -> Json:
        return {"points": [[float(x), float(y)] for x, y in self.points], "bin": _edges(self.start)}

    def present(self, rng: Random) -> str:
        s = self.setting
        return (
            f"{s.opening} The {s.model} predicts the probability of that class. Its reliability diagram "
            f"has a point for each of five bins of equal width.\n\n{reliability_diagram(self.points)}"
        )


@dataclass(frozen=True, slots=True)
class Forecasts:
    # A predicted probability and a label, 1 for positive.
    cases: Sequence[tuple[int, int]]
    start: int
    setting: Setting = SETTINGS[0]

    @property
    def given(self) -> Json:
        scores, labels = zip(*self.cases, strict=True)
        return {
            "scores": [score / 100 for score in scores],
            "labels": list(labels),
            "bin": _edges(self.start),
        }

    def present(self, rng: Random) -> str:
        s = self.setting
        return (
            f"{s.opening} The {s.model} predicted the probability of that class for {len(self.cases)} "
            f"{s.cases}.\n\n{score_table('Probability', self.cases, s)}"
        )


def _edges(start: int) -> list[float]:
    return [start / 100, (start + _BIN_WIDTH) / 100]


def calibration_data(rng: Random, level: Level) -> Diagram | Forecasts:
    """Easy is read off a diagram. Medium lists one bin's cases, and hard mixes others in."""
    start = rng.choice(_BIN_STARTS[1:])
    if level == "easy":
        return Diagram(_diagram_points(rng), start, rng.choice(SETTINGS))
    count = rng.choice((4, 5) if level == "medium" else (5, 6))
    expected = count * (start + _BIN_WIDTH / 2) / 100
    positives = min(count, max(1, round(expected + rng.uniform(-1.5, 1.5))))
    cases = [(score, int(place < positives)) for place, score in enumerate(rng.sample(_inside(start), count))]
    if level == "hard":
        others = [score for other in _BIN_STARTS if other != start for score in _inside(other)]
        cases += [(score, int(rng.randrange(100) < score)) for score in rng.sample(others, 10 - count)]
    rng.shuffle(cases)
    return Forecasts(cases, start, setting_for(rng, 2 * sum(label for _, label in cases) > len(cases)))


def _diagram_points(rng: Random) -> list[tuple[Fraction, Fraction]]:
    """They rise by enough to keep their labels apart."""
    while True:
        predicted = [start + rng.randint(6, 14) for start in _BIN_STARTS]
        observed = [min(94, max(8, each + rng.randint(-18, 18))) for each in predicted]
        if all(higher - lower >= 8 for lower, higher in pairwise(observed)):
            return [(Fraction(x, 100), Fraction(y, 100)) for x, y in zip(predicted, observed, strict=True)]


@topic.calculation(
    "calibration-gap",
    "Calibration gap",
    draws=calibration_data,
    answer=Real(decimals=2, lowest=-1, highest=1),
    names=["probability calibration", "expected calibration error"],
    ambiguous_names=["calibration", "reliability diagram", "calibration curve", "calibration plot"],
)
def calibration_gap(data: Diagram | Forecasts) -> Solution:
    slips: dict[str, Fraction] = {}
    if isinstance(data, Diagram):
        predicted, observed = data.points[data.start // _BIN_WIDTH]
        steps = [
            f"The bin's point has a mean predicted probability of {plain(predicted)} "
            f"and an observed frequency of {plain(observed)}."
        ]
    else:
        scores, labels = zip(*(case for case in data.cases if case[0] in _inside(data.start)), strict=True)
        count, total = len(scores), Fraction(sum(scores), 100)
        predicted, observed = total / count, Fraction(sum(labels), count)
        steps = [
            f"The bin holds {count} {data.setting.cases}, with the probabilities "
            f"{', '.join(map(hundredths, scores))}. These add up to {plain(total)}.",
            equation(text("mean predicted"), frac(total, count), predicted),
            equation(text("observed frequency"), frac(sum(labels), count), observed),
        ]
        slips = {
            "That is a difference of counts. Divide it by the number of cases in the bin.": sum(labels)
            - total,
            "That rounds the probabilities to classes first. Use them as they are.": observed
            - Fraction(sum(score >= 50 for score in scores), count),
        }
    gap = observed - predicted
    if abs(gap) < Fraction(4, 100):
        raise Degenerate("The bin is as good as calibrated.")
    low, high = _edges(data.start)
    middle = Fraction(2 * data.start + _BIN_WIDTH, 200)
    return Solution(
        question=f"What is the **calibration gap** of the bin of probabilities from {low:g} to {high:g}? "
        "Take it as the observed frequency of the positive class minus the mean predicted probability, "
        "and keep the sign.",
        value=gap,
        steps=[
            *steps,
            equation(text("gap"), f"{tex(observed)} - {tex(predicted)}", gap),
            f"In this bin the predicted probabilities are too {'low' if gap > 0 else 'high'}.",
        ],
        mistakes={"That has the sign reversed: it is predicted minus observed.": -gap},
        droppable_mistakes={
            "That is the observed frequency alone, before the mean prediction is taken away.": observed,
            **slips,
            "That uses the middle of the bin, not the mean of its predictions.": observed - middle,
        },
        also_right=[round_to(observed, places) - round_to(predicted, places) for places in (2, 3)],
    )
