"""Quartiles and the fences built on them, from a list or from a box plot."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random
from statistics import median
from typing import NamedTuple

from quizzes.calculations.answers import Real
from quizzes.calculations.data.measurements import MEASURES, Measure, Sample, sortable_sample
from quizzes.calculations.figures.box_plot import box_plot
from quizzes.calculations.figures.plot import Axis
from quizzes.calculations.solution import Degenerate, Level, Solution
from quizzes.calculations.topics.descriptive_statistics.registry import topic
from quizzes.calculations.writing import equation, tex, text, times
from quizzes.kinds.values import Json

_BOX_PLOT = ("box plot", "box-and-whisker plot", "box-and-whisker diagram")
_IQR = ("interquartile range", "IQR")
_FENCES = ("Tukey's fences", "IQR rule", "1.5 IQR rule")
_FACTOR = Fraction(3, 2)
_TICK_STEP = 5


class FiveNumbers(NamedTuple):
    least: Fraction
    q1: Fraction
    median: Fraction
    q3: Fraction
    most: Fraction

    @property
    def iqr(self) -> Fraction:
        return self.q3 - self.q1

    @property
    def reach(self) -> Fraction:
        """From a quartile to its fence."""
        return _FACTOR * self.iqr


@dataclass(frozen=True, slots=True)
class Listed:
    sample: Sample

    rule = " Take the quartiles to be the medians of the lower and upper halves of the sorted values."

    @property
    def halves(self) -> tuple[list[int], list[int]]:
        ordered, half = sorted(self.sample.values), self.sample.size // 2
        return ordered[:half], ordered[half:]

    @property
    def summary(self) -> FiveNumbers:
        lower, upper = self.halves
        q1, q3 = (median(map(Fraction, half)) for half in (lower, upper))
        return FiveNumbers(Fraction(lower[0]), q1, self.sample.median, q3, Fraction(upper[-1]))

    @property
    def values(self) -> tuple[int, ...]:
        return self.sample.values

    @property
    def given(self) -> Json:
        return self.sample.given

    def present(self, rng: Random) -> str:
        return self.sample.present(rng)

    def quartile_steps(self) -> list[str]:
        five = self.summary
        lower, upper = (", ".join(map(str, half)) for half in self.halves)
        return [
            "Sort the values and cut them into two halves.",
            f"- Lower half: {lower}. Its median is {equation('Q_1', five.q1)}.\n"
            f"- Upper half: {upper}. Its median is {equation('Q_3', five.q3)}.",
        ]


@dataclass(frozen=True, slots=True)
class Plotted:
    # The five numbers, each on a grid line.
    values: tuple[int, ...]
    measure: Measure

    rule = ""

    @property
    def summary(self) -> FiveNumbers:
        return FiveNumbers(*map(Fraction, self.values))

    @property
    def given(self) -> Json:
        return {"five_numbers": list(self.values)}

    def present(self, rng: Random) -> str:
        m = self.measure
        figure = box_plot(Axis(f"{m.name.capitalize()} ({m.unit})", _ticks(m)), self.values)
        count = 10 * rng.randint(4, 30)
        return f"{m.owner} has data on {count} {m.cases} and draws this box plot.\n\n{figure}"

    def quartile_steps(self) -> list[str]:
        five = self.summary
        return [
            f"The edges of the box are the quartiles: {equation('Q_1', five.q1)} "
            f"and {equation('Q_3', five.q3)}."
        ]


def _ticks(measure: Measure) -> range:
    """Eleven, which is as many as can all be labelled."""
    start = measure.low - measure.low % _TICK_STEP
    return range(start, start + 11 * _TICK_STEP, _TICK_STEP)


def spread_out(rng: Random, level: Level) -> Listed | Plotted:
    """Easy is read off a box plot."""
    if level != "easy":
        return Listed(sortable_sample(rng, level))
    measure = rng.choice(MEASURES)
    plot = Plotted(tuple(sorted(rng.sample(_ticks(measure), 5))), measure)
    five = plot.summary
    if max(five.q1 - five.least, five.most - five.q3) >= five.reach:
        raise Degenerate("Some books would cut this whisker short.")
    return plot


@topic.calculation(
    "first-quartile",
    "First quartile",
    draws=spread_out,
    answer=Real(decimals=1, lowest=0),
    names=[*_BOX_PLOT, "quartile", "first quartile", "lower quartile", "five-number summary"],
)
def first_quartile(data: Listed | Plotted) -> Solution:
    five = data.summary
    return Solution(
        question=f"What is the **first quartile**, $Q_1$?{data.rule}",
        value=five.q1,
        steps=data.quartile_steps(),
        mistakes={
            "That is the third quartile. The first has a quarter of the values below it.": five.q3,
            "That is the median, which is the second quartile.": five.median,
            "That is the smallest value, not the first quartile.": five.least,
        },
        droppable_mistakes={
            "That is a quarter of the way from the smallest value to the largest. "
            "Quartiles divide the values by count, not by distance.": (3 * five.least + five.most) / 4,
            "That is half the median, not the median of the lower half.": five.median / 2,
        },
    )


def _iqr_steps(data: Listed | Plotted) -> list[str]:
    five = data.summary
    return [
        *data.quartile_steps(),
        equation(text("IQR"), "Q_3 - Q_1", f"{tex(five.q3)} - {tex(five.q1)}", five.iqr),
    ]


@topic.calculation(
    "interquartile-range",
    "Interquartile range",
    draws=spread_out,
    answer=Real(decimals=1, lowest=0),
    names=[*_BOX_PLOT, *_IQR, "quartile", "five-number summary"],
)
def interquartile_range(data: Listed | Plotted) -> Solution:
    five = data.summary
    return Solution(
        question=f"What is the **interquartile range** (IQR)?{data.rule}",
        value=five.iqr,
        steps=_iqr_steps(data),
        mistakes={
            "That is the full range, from the smallest value to the largest.": five.most - five.least,
            "That is half the distance between the quartiles. The IQR is all of it.": five.iqr / 2,
            "That measures from the median to $Q_3$. Start from $Q_1$.": five.q3 - five.median,
            "That is the average of the quartiles, not the distance between them.": (five.q1 + five.q3) / 2,
        },
    )


def _fence_question(data: Listed | Plotted, side: str, direction: str) -> str:
    return (
        f"By the 1.5 × IQR rule, where is the **{side} fence**, "
        f"{direction} which a value counts as an outlier?{data.rule}"
    )


def _fence_steps(data: Listed | Plotted, fence: Fraction) -> list[str]:
    if fence in data.values:
        raise Degenerate("A value lies on the fence.")
    five = data.summary
    name, quartile, sign = ("Q_3", five.q3, "+") if fence > five.q3 else ("Q_1", five.q1, "-")
    return [
        *_iqr_steps(data),
        equation(
            text("fence"),
            f"{name} {sign} {times(_FACTOR, text('IQR'))}",
            f"{tex(quartile)} {sign} {times(_FACTOR, five.iqr)}",
            fence,
        ),
    ]


@topic.calculation(
    "outlier-upper-fence",
    "Upper fence for outliers",
    draws=spread_out,
    answer=Real(decimals=2),
    names=_FENCES,
    ambiguous_names=["outlier", "upper fence"],
)
def outlier_upper_fence(data: Listed | Plotted) -> Solution:
    five = data.summary
    fence = five.q3 + five.reach
    return Solution(
        question=_fence_question(data, "upper", "above"),
        value=fence,
        steps=_fence_steps(data, fence),
        mistakes={
            "That adds the IQR just once. Multiply it by 1.5 first.": five.q3 + five.iqr,
            "That measures from the median. The upper fence is measured from $Q_3$.": five.median
            + five.reach,
            "That is 1.5 times the IQR. It still has to be added to $Q_3$.": five.reach,
        },
        droppable_mistakes={
            "That multiplies $Q_3$ by 1.5. It is the IQR that is multiplied.": _FACTOR * five.q3,
            "That adds 3 times the IQR, which marks extreme outliers only.": five.q3 + 2 * five.reach,
            "That measures from the largest value, not from $Q_3$.": five.most + five.reach,
            "That subtracts 1.5 times the IQR. The upper fence lies above $Q_3$.": five.q3 - five.reach,
            "That is the lower fence.": five.q1 - five.reach,
        },
    )


@topic.calculation(
    "outlier-lower-fence",
    "Lower fence for outliers",
    draws=spread_out,
    answer=Real(decimals=2),
    names=_FENCES,
    ambiguous_names=["outlier", "lower fence"],
)
def outlier_lower_fence(data: Listed | Plotted) -> Solution:
    five = data.summary
    fence = five.q1 - five.reach
    if fence <= 0:
        raise Degenerate("Nothing that is measured here could lie below the fence.")
    return Solution(
        question=_fence_question(data, "lower", "below"),
        value=fence,
        steps=_fence_steps(data, fence),
        mistakes={
            "That subtracts the IQR just once. Multiply it by 1.5 first.": five.q1 - five.iqr,
            "That adds 1.5 times the IQR to $Q_1$. The lower fence lies below $Q_1$.": five.q1 + five.reach,
            "That measures from the median. The lower fence is measured from $Q_1$.": five.median
            - five.reach,
        },
        droppable_mistakes={
            "That is 1.5 times the IQR. It still has to be subtracted from $Q_1$.": five.reach,
            "That subtracts 3 times the IQR, which marks extreme outliers only.": five.q1 - 2 * five.reach,
            "That measures from the smallest value, not from $Q_1$.": five.least - five.reach,
            "That is the upper fence.": five.q3 + five.reach,
        },
    )
