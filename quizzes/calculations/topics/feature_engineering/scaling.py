"""Rescaling and binning a numeric feature."""

import math
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Count, Real
from quizzes.calculations.data.measurements import MEASURES, Sample, sample_of, short_sample
from quizzes.calculations.early_rounding import rounded_early
from quizzes.calculations.solution import Degenerate, Level, Solution
from quizzes.calculations.topics.feature_engineering.registry import topic
from quizzes.calculations.writing import equation, frac, plain, tex, text
from quizzes.kinds.values import Json

_SCALING = ("feature scaling", "feature normalization", "feature normalisation")


@dataclass(frozen=True, slots=True)
class Column:
    """A feature's training values, or only its two ends, and one value to transform."""

    sample: Sample
    value: int

    @property
    def least(self) -> int:
        return min(self.sample.values)

    @property
    def most(self) -> int:
        return max(self.sample.values)

    @property
    def span(self) -> int:
        return self.most - self.least

    @property
    def scaled(self) -> Fraction:
        return Fraction(self.value - self.least, self.span)

    @property
    def given(self) -> Json:
        return {**self.sample.given, "value": self.value}

    def present(self, rng: Random) -> str:
        if self.sample.size > 2:
            return self.sample.present(rng)
        m = self.sample.measure
        return (
            f"{m.owner} trains a model on data about {m.cases}. One feature is {m.name}, "
            f"which runs from {self.least} to {self.most} {m.unit}."
        )

    def ends_step(self) -> str:
        return f"The minimum is {self.least} and the maximum is {self.most}."


def _column_spanning(rng: Random, span: int, size: int) -> Column:
    """The value lies strictly between the ends."""
    measure = rng.choice([measure for measure in MEASURES if measure.high - measure.low >= span])
    least = rng.randint(measure.low, measure.high - span)
    value, *others = rng.sample(range(least + 1, least + span), max(size - 2, 1))
    values = [least, least + span, value, *others][:size]
    return Column(Sample(tuple(rng.sample(values, size)), measure), value)


def column_to_scale(rng: Random, level: Level) -> Column:
    """Easy gives the ends and a round span. Hard has a new value, which may lie beyond the ends."""
    if level == "easy":
        return _column_spanning(rng, rng.choice((20, 25, 40, 50)), 2)
    if level == "medium":
        return _column_spanning(rng, rng.randint(17, 55), 6)
    sample = sample_of(rng, 8, width=30)
    near = range(min(sample.values) - 6, max(sample.values) + 10)
    return Column(sample, rng.choice([value for value in near if value not in sample.values]))


@topic.calculation(
    "min-max-scaling",
    "Min-max scaling",
    draws=column_to_scale,
    answer=Real(decimals=2, lowest=0, highest=1),
    hard_answer=Real(decimals=2),
    names=[*_SCALING, "min-max scaling", "min-max normalization", "min-max normalisation", "MinMaxScaler"],
    ambiguous_names=["scaling", "rescaling", "normalization", "normalisation"],
)
def min_max_scaling(column: Column) -> Solution:
    v, least, most, span = column.value, column.least, column.most, column.span
    is_new = column.sample.size > 2 and v not in column.sample.values
    return Solution(
        question="**Min-max scaling** to the range 0 to 1 is fitted on "
        + (
            f"these values, then applied without clipping to a new value, {v}. What does it become?"
            if is_new
            else f"this feature. What does the value {v} become?"
        ),
        value=column.scaled,
        steps=[
            column.ends_step() + (" A new value does not change them." if is_new else ""),
            equation(
                "x'",
                frac(rf"x - {text('min')}", f"{text('max')} - {text('min')}"),
                frac(f"{v} - {least}", f"{most} - {least}"),
                column.scaled,
            ),
        ],
        mistakes={
            "That only divides by the maximum. Subtract the minimum above and below.": Fraction(v, most),
            "That divides by the range without first subtracting the minimum.": Fraction(v, span),
            "That divides by the maximum, not by the range.": Fraction(v - least, most),
            "That measures down from the maximum, not up from the minimum.": 1 - column.scaled,
        },
    )


def column_to_standardize(rng: Random, level: Level) -> Column:
    sample = short_sample(rng, level)
    return Column(sample, rng.choice(sample.values))


@topic.calculation(
    "standardize-from-data",
    "Standardizing a feature",
    draws=column_to_standardize,
    answer=Real(decimals=2),
    names=[*_SCALING, "StandardScaler", "z-score normalization", "z-score normalisation", "z-score scaling"],
    ambiguous_names=["scaling", "standardization", "standardisation"],
)
def standardize_from_data(column: Column) -> Solution:
    sample = column.sample
    n, deviation = sample.size, column.value - sample.mean
    variance = sample.squares / n
    sd = math.sqrt(variance)
    return Solution(
        question="The feature is **standardized** with its own mean and population standard deviation "
        f"(the form that divides by $n$). What does the value {column.value} become?",
        value=deviation / sd,
        steps=[
            *sample.squares_steps(),
            equation(r"\sigma^2", frac(sample.squares, n), variance),
            equation(r"\sigma", rf"\sqrt{{{tex(variance)}}}", sd),
            equation("z", frac(f"{column.value} - {tex(sample.mean)}", sd), deviation / sd),
        ],
        mistakes={
            "That uses the sample standard deviation, which divides by $n - 1$.": deviation
            / math.sqrt(sample.squares / (n - 1)),
            "That divides by the variance, not by the standard deviation.": deviation / variance,
            "That is min-max scaling, not standardization.": column.scaled,
        },
        droppable_mistakes={
            "That has the wrong sign. Subtract the mean from the value.": -deviation / sd,
            "That only subtracts the mean. Divide by the standard deviation too.": deviation,
        },
        also_right=rounded_early(lambda square, root: deviation / root(math.sqrt(square(variance))), 2),
    )


@dataclass(frozen=True, slots=True)
class Binned:
    column: Column
    bins: int

    @property
    def given(self) -> Json:
        return {**self.column.given, "bins": self.bins}

    def present(self, rng: Random) -> str:
        return self.column.present(rng)


def binned(rng: Random, level: Level) -> Binned:
    """Easy gives the ends. The width is whole, or on hard ends in a half."""
    if level == "hard":
        bins = rng.choice((6, 8, 10, 12))
        return Binned(_column_spanning(rng, bins // 2 * rng.choice((5, 7, 9)), 9), bins)
    bins = rng.randint(5, 6) if level == "easy" else rng.randint(6, 10)
    return Binned(_column_spanning(rng, bins * rng.randint(3, 60 // bins), 2 if level == "easy" else 7), bins)


@topic.calculation(
    "equal-width-bin",
    "Equal-width binning",
    draws=binned,
    answer=Count(),
    names=["equal-width binning", "equal-width discretization", "data binning", "KBinsDiscretizer"],
    ambiguous_names=["binning", "bucketing", "discretization", "discretisation"],
)
def equal_width_bin(cut: Binned) -> Solution:
    column, bins = cut.column, cut.bins
    v, width = column.value, Fraction(column.span, cut.bins)
    passed, into = divmod(v - column.least, width)
    if not into:
        raise Degenerate("The value lies on the edge of a bin.")
    start = v - into
    return Solution(
        question=f"The range from the minimum to the maximum is cut into {bins} **bins of equal width**, "
        f"numbered upwards from 1. In which bin does the value {v} fall?",
        value=passed + 1,
        steps=[
            column.ends_step(),
            equation(text("width"), frac(f"{column.most} - {column.least}", bins), width),
            f"The value lies {equation(frac(f'{v} - {column.least}', width), column.scaled * bins)} widths "
            f"above the minimum. That is in bin {passed + 1}, from {plain(start)} to {plain(start + width)}.",
        ],
        mistakes={
            "That numbers the bins from 0. Here the first bin is 1.": passed,
            "That divides the value itself by the width. Subtract the minimum first.": v // width + 1,
        },
        droppable_mistakes={"That counts the bins down from the maximum.": bins - passed},
        ceiling=bins,
    )
