"""The correlation of a few points."""

import math
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Real, round_to
from quizzes.calculations.figures.plot import Axis, Plot
from quizzes.calculations.solution import Degenerate, Level, Solution
from quizzes.calculations.topics.descriptive_statistics.registry import topic
from quizzes.calculations.writing import equation, frac, table, times
from quizzes.kinds.values import Json


@dataclass(frozen=True, slots=True)
class Setting:
    story: str
    x: str
    y: str
    rising: bool


SETTINGS = (
    Setting("A tutor compares the revision and quiz results of {} students.", "Hours", "Points", True),
    Setting("A gardener gives {} pepper plants different doses of feed.", "Feed (ml)", "Peppers", True),
    Setting("A kiosk counts its umbrella sales on {} wet days.", "Rain (mm)", "Umbrellas", True),
    Setting("A dealer lists {} used cars.", "Age (years)", "Price (€1,000)", False),
    Setting("A typing school tests {} of its learners.", "Lessons", "Errors", False),
    Setting("A café counts its soup orders on {} days.", "Temperature (°C)", "Soups", False),
)
_PLOTTED_UP_TO = 10


@dataclass(frozen=True, slots=True)
class Pairs:
    x: tuple[int, ...]
    y: tuple[int, ...]
    setting: Setting

    @property
    def given(self) -> Json:
        return {"x": list(self.x), "y": list(self.y)}

    def present(self, rng: Random) -> str:
        s, points = self.setting, list(zip(self.x, self.y, strict=True))
        plotted = max(*self.x, *self.y) <= _PLOTTED_UP_TO and rng.random() < 0.5
        shown = self._scatter(points) if plotted else table([f"{s.x}, $x$", f"{s.y}, $y$"], points)
        return f"{s.story.format(len(points))}\n\n{shown}"

    def _scatter(self, points: list[tuple[int, int]]) -> str:
        s, ticks = self.setting, range(_PLOTTED_UP_TO + 1)
        plot = Plot(Axis(f"{s.x}, x", ticks), Axis(f"{s.y}, y", ticks))
        for point in points:
            plot.marker(plot.at(*point))
        return plot.markdown(f"Scatter plot with the points (x, y) = {', '.join(map(str, points))}.")


def _with_whole_mean(rng: Random, size: int, most: int) -> tuple[int, ...]:
    while True:
        values = rng.sample(range(1, most + 1), size)
        if sum(values) % size == 0:
            return tuple(values)


def _deviations(values: tuple[int, ...]) -> list[int]:
    return [value - sum(values) // len(values) for value in values]


def _dot(first: list[int], second: list[int]) -> int:
    return sum(a * b for a, b in zip(first, second, strict=True))


def pairs(rng: Random, level: Level) -> Pairs:
    """The setting is one in which the slope's sign makes sense."""
    size, most = {"easy": (4, 8), "medium": (5, _PLOTTED_UP_TO), "hard": (5, 18)}[level]
    x, y = _with_whole_mean(rng, size, most), _with_whole_mean(rng, size, most)
    x = tuple(sorted(x))
    rising = _dot(_deviations(x), _deviations(y)) > 0
    return Pairs(x, y, rng.choice([setting for setting in SETTINGS if setting.rising == rising]))


@topic.calculation(
    "pearson-r",
    "Correlation coefficient",
    draws=pairs,
    answer=Real(decimals=2, lowest=-1, highest=1),
    names=[
        "correlation coefficient",
        "Pearson correlation",
        "Pearson correlation coefficient",
        "Pearson's correlation",
        "Pearson's correlation coefficient",
        "Pearson's r",
        "Pearson r",
    ],
    ambiguous_names=["correlation"],
)
def pearson_r(points: Pairs) -> Solution:
    n, dx, dy = len(points.x), _deviations(points.x), _deviations(points.y)
    sxy, sxx, syy = _dot(dx, dy), _dot(dx, dx), _dot(dy, dy)
    r = sxy / math.sqrt(sxx * syy)
    if not 0.25 < abs(r) < 0.99:
        raise Degenerate("The points show no trend, or lie on a line.")
    means = [
        equation(rf"\overline{{{name}}}", sum(each) // n) for name, each in (("x", points.x), ("y", points.y))
    ]
    rows = [(a, b, a * b, a**2, b**2) for a, b in zip(dx, dy, strict=True)]
    return Solution(
        question="What is **Pearson's correlation coefficient** $r$ between $x$ and $y$?",
        value=r,
        steps=[
            f"The means are {means[0]} and {means[1]}. Call the deviations from them $a$ and $b$.",
            table(["$a$", "$b$", "$ab$", "$a^2$", "$b^2$"], [*rows, ("Sum", "", sxy, sxx, syy)]),
            equation(
                "r",
                frac(r"\sum ab", r"\sqrt{\sum a^2 \times \sum b^2}"),
                frac(sxy, rf"\sqrt{{{times(sxx, syy)}}}"),
                r,
            ),
        ],
        mistakes={
            "That is the slope of the regression line: it leaves out the spread of $y$.": Fraction(sxy, sxx),
            "That is $r^2$, not $r$.": Fraction(sxy**2, sxx * syy),
            "That leaves out the square root in the denominator.": Fraction(sxy, sxx * syy),
            "That is the sample covariance. Divide it by both standard deviations.": Fraction(sxy, n - 1),
        },
        droppable_mistakes={"That has the wrong sign. Keep the sign of each deviation.": -r},
        # From the two roots, or from the covariance and standard deviations of either kind.
        also_right=[
            round_to(Fraction(sxy, divisor), 2)
            / (round_to(math.sqrt(sxx / divisor), 2) * round_to(math.sqrt(syy / divisor), 2))
            for divisor in (1, n - 1, n)
        ],
    )
