"""Fitting a line by least squares."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from typing import Literal

from quizzes.calculations.answers import Real, round_to
from quizzes.calculations.data.trends import (
    TRENDS,
    ThroughOrigin,
    Trend,
    on_a_line,
    scattered,
    through_origin,
)
from quizzes.calculations.early_rounding import rounded_early
from quizzes.calculations.figures.fitted_line import scatter_with_line
from quizzes.calculations.solution import Degenerate, Level, Solution
from quizzes.calculations.topics.regression.registry import SIMPLE_REGRESSION, topic
from quizzes.calculations.writing import equation, frac, plain, table, tex, times
from quizzes.kinds.values import Json

LINE_FITTING = (
    *("least squares", "ordinary least squares", "least squares regression"),
    *("line of best fit", "regression line", "simple linear regression"),
)
X_BAR, Y_BAR = r"\overline{x}", r"\overline{y}"


@dataclass(frozen=True, slots=True)
class Sample:
    x: tuple[int, ...]
    y: tuple[int, ...]
    trend: Trend
    shows: Literal["table", "figure", "table and slope", "means and slope"]

    @property
    def means(self) -> tuple[Fraction, Fraction]:
        return Fraction(sum(self.x), len(self.x)), Fraction(sum(self.y), len(self.y))

    @property
    def slope(self) -> Fraction:
        return _centred(self.x, self.y) / _centred(self.x, self.x)

    @property
    def given(self) -> Json:
        if self.shows == "means and slope":
            return {"means": list(map(float, self.means)), "slope": float(self.slope)}
        return {"x": list(self.x), "y": list(self.y)}

    def present(self, rng: Random) -> str:
        fitted = rng.choice(("A least-squares line", "A simple linear regression, fitted by least squares,"))
        opening = f"{fitted} predicts {self.trend.task}."
        if self.shows.endswith("slope"):
            opening += f" Its slope is {plain(self.slope)}."
        if self.shows == "means and slope":
            names = (f"{label}, ${axis}$" for label, axis in zip(self.trend.labels, "xy", strict=True))
            means = table(["Variable", "Mean"], zip(names, self.means, strict=True))
            return f"{opening} These are the means of its training data.\n\n{means}"
        if self.shows == "figure":
            figure = scatter_with_line(self.trend.labels, self.x, self.y)
            return f"{opening} It is fitted to these {len(self.x)} points, all at whole numbers.\n\n{figure}"
        return f"{opening} It is fitted to these observations.\n\n{self.trend.table(self.x, self.y)}"


def _centred(first: tuple[int, ...], second: tuple[int, ...]) -> Fraction:
    """The sum of the products of the deviations from the means."""
    products = sum(a * b for a, b in zip(first, second, strict=True))
    return products - Fraction(sum(first) * sum(second), len(first))


def sample(rng: Random, level: Level) -> Sample:
    """Easy has four points and medium five, both with whole means. Hard has five with any means."""
    trend, count = rng.choice(TRENDS), 4 if level == "easy" else 5
    x = sorted(rng.sample(range(1, 10), count))
    while (sum(x) % count == 0) == (level == "hard"):
        x = sorted(rng.sample(range(1, 10), count))
    y = scattered(rng, on_a_line(rng, trend, x), 2, whole_mean=level != "hard")
    drawn = Sample(tuple(x), tuple(y), trend, "table" if level == "easy" or rng.random() < 0.5 else "figure")
    if drawn.slope * (1 if trend.rises else -1) < 0.4:
        raise Degenerate("The points show no clear trend.")
    return drawn


def sample_with_round_slope(rng: Random, level: Level) -> Sample:
    """Easy states the slope and the means, medium the slope, and hard neither."""
    drawn = sample(rng, "medium")
    while round_to(drawn.slope, 2) != drawn.slope:
        drawn = sample(rng, "medium")
    if level == "hard":
        return drawn
    return replace(drawn, shows="means and slope" if level == "easy" else "table and slope")


def _means(s: Sample) -> list[str]:
    return [
        equation(name, frac(sum(values), len(values)), mean)
        for name, values, mean in zip((X_BAR, Y_BAR), (s.x, s.y), s.means, strict=True)
    ]


def _slope(s: Sample) -> list[str]:
    mean_x, mean_y = s.means
    deviations = [(x - mean_x, y - mean_y) for x, y in zip(s.x, s.y, strict=True)]
    sxy, sxx = _centred(s.x, s.y), _centred(s.x, s.x)
    return [
        *_means(s),
        rf"Take each point's deviations from the means, $u = x - {X_BAR}$ and $v = y - {Y_BAR}$.",
        table(["$u$", "$v$", "$uv$", "$u^2$"], ((u, v, u * v, u * u) for u, v in deviations)),
        equation("m", frac(r"\sum uv", r"\sum u^2"), frac(sxy, sxx), s.slope),
    ]


@topic.calculation(
    "least-squares-slope",
    "Slope of the least-squares line",
    draws=sample,
    answer=Real(decimals=2),
    names=[*LINE_FITTING, *SIMPLE_REGRESSION, "regression coefficient", "regression slope"],
    ambiguous_names=["slope", "OLS"],
)
def least_squares_slope(s: Sample) -> Solution:
    sxy, sxx, syy, n = _centred(s.x, s.y), _centred(s.x, s.x), _centred(s.y, s.y), len(s.x)
    uncentred = Fraction(sum(x * y for x, y in zip(s.x, s.y, strict=True)), sum(x * x for x in s.x))
    return Solution(
        question="What is the **slope** of the line? The line also has an intercept.",
        value=s.slope,
        steps=_slope(s),
        mistakes={
            "That predicts $x$ from $y$. Divide by the squared deviations of $x$, not of $y$.": sxy / syy,
            "That leaves the means in, which fits a line through the origin.": uncentred,
            "That is the correlation, not the slope.": sxy / math.sqrt(sxx * syy),
        },
        droppable_mistakes={
            "That joins the first point to the last. Least squares uses every point.": Fraction(
                s.y[-1] - s.y[0], s.x[-1] - s.x[0]
            ),
        },
        # As the covariance over the variance, whether of a sample or of a population.
        also_right=[round_to(sxy / count, 2) / round_to(sxx / count, 2) for count in (n, n - 1)],
    )


@topic.calculation(
    "least-squares-intercept",
    "Intercept of the least-squares line",
    draws=sample_with_round_slope,
    answer=Real(decimals=2),
    names=[*LINE_FITTING, "regression intercept"],
    ambiguous_names=["intercept", "y-intercept", "OLS", "closed-form solution"],
)
def least_squares_intercept(s: Sample) -> Solution:
    (mean_x, mean_y), m = s.means, s.slope
    known = [] if s.shows == "means and slope" else _means(s) if s.shows == "table and slope" else _slope(s)
    intercept = mean_y - m * mean_x
    return Solution(
        question="What is the **intercept** of the line?",
        value=intercept,
        steps=[
            *known,
            "A least-squares line with slope $m$ passes through the point of the two means.",
            equation("b", f"{Y_BAR} - m{X_BAR}", f"{tex(mean_y)} - {times(m, mean_x)}", intercept),
        ],
        mistakes={
            f"That adds $m{X_BAR}$ to the mean of $y$. Subtract it.": mean_y + m * mean_x,
            f"That swaps the means. Start from ${Y_BAR}$, and subtract $m{X_BAR}$.": mean_x - m * mean_y,
            "That subtracts one mean from the other, leaving out the slope.": mean_y - mean_x,
        },
    )


@topic.calculation(
    "normal-equation",
    "Normal equation",
    draws=through_origin,
    answer=Real(decimals=2, lowest=0.01, highest=9.99),
    names=["normal equation"],
    ambiguous_names=["closed-form solution"],
)
def normal_equation(points: ThroughOrigin) -> Solution:
    xy, xx, n = points.xy, points.xx, len(points.x)
    sum_x, sum_y = sum(points.x), sum(points.y, Fraction())
    return Solution(
        question="What weight $w$ does the **normal equation** give? $X$ is the single column of $x$ values, "
        "with no column of ones. Keep five decimals or more on the way.",
        value=xy / xx,
        steps=[
            r"The normal equation is $w = (X^\top X)^{-1} X^\top y$. With one column, $X^\top y$ is the sum "
            r"of the products $xy$, and $X^\top X$ the sum of the squares of $x$.",
            points.sums,
            equation("w", frac(xy, xx), xy / xx),
        ],
        mistakes={
            r"That multiplies by $X^\top X$. Multiply by its inverse.": xy * xx,
            "That is the slope of a line with an intercept. This model has none.": (n * xy - sum_x * sum_y)
            / (n * xx - sum_x**2),
            "That divides the sum of $y$ by the sum of $x$, which is not least squares.": sum_y / sum_x,
        },
        droppable_mistakes={r"That is upside down: it inverts $X^\top y$, not $X^\top X$.": xx / xy},
        also_right=rounded_early(lambda inverse: xy * inverse(1 / xx), stages=1, places=(4, 5, 6)),
    )
