"""Statistics that follow from the summary of a fitted regression."""

import math
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Proportion, Real, round_to
from quizzes.calculations.data.spans import Span, from_span
from quizzes.calculations.solution import Level, Solution
from quizzes.calculations.topics.regression.registry import R_SQUARED, topic
from quizzes.calculations.writing import equation, frac, operand, plain, table, tex, text, times
from quizzes.kinds.values import Json


@dataclass(frozen=True, slots=True)
class Study:
    cases: str
    target: str
    # The first and the last rise with the target, and the second falls.
    features: tuple[str, str, str]
    # Standard deviations: of the target, and of the first two features.
    target_deviation: Span
    deviations: tuple[Span, Span]


_STUDIES = (
    Study(
        "students", "exam mark", ("hours of revision", "classes missed", "hours of sleep"),
        (8, 16, 1), ((4, 9, 1), (2, 5, 0.5)),
    ),
    Study(
        "patients", "blood pressure", ("age", "hours of exercise", "salt intake"),
        (10, 20, 1), ((8, 16, 1), (2, 5, 0.5)),
    ),
    Study(
        "orchards", "apple harvest", ("days of sunshine", "nights of frost", "tree height"),
        (5, 12, 1), ((9, 18, 1), (3, 7, 1)),
    ),
    Study(
        "deliveries", "delivery time", ("distance", "years of driving", "number of stops"),
        (6, 14, 1), ((2, 5, 0.5), (3, 8, 1)),
    ),
    Study(
        "hotels", "occupancy", ("review score", "distance to the centre", "advertising budget"),
        (9, 15, 1), ((6, 12, 1), (2, 5, 0.5)),
    ),
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Correlations:
    # Each feature's correlation with the target.
    by_feature: dict[str, Fraction]
    used: str
    study: Study

    @property
    def r(self) -> Fraction:
        return self.by_feature[self.used]

    @property
    def others(self) -> dict[str, Fraction]:
        return {name: r for name, r in self.by_feature.items() if name != self.used}

    @property
    def given(self) -> Json:
        return {"r": float(self.r), "others": list(map(float, self.others.values()))}

    def present(self, rng: Random) -> str:
        s = self.study
        fitted = (
            f"A least-squares line with an intercept is fitted to the same {s.cases}, "
            f"predicting {s.target} from {self.used} alone."
        )
        sample = f"In a sample of {rng.randrange(60, 400, 10)} {s.cases}"
        if not self.others:
            return (
                f"{sample}, the Pearson correlation between {self.used} and {s.target} is "
                f"{plain(self.r)}. {fitted}"
            )
        rows = ((name.capitalize(), r) for name, r in self.by_feature.items())
        return (
            f"{sample}, three features have these Pearson correlations with {s.target}.\n\n"
            f"{table(['Feature', '$r$'], rows)}\n\n{fitted}"
        )


def correlations(rng: Random, level: Level) -> Correlations:
    """Easy is positive, medium negative, and hard must be picked from a table."""
    study = rng.choice(_STUDIES)
    sizes = (Fraction(size, 100) for size in rng.sample(range(22, 94), 3))
    drawn = {name: sign * size for name, sign, size in zip(study.features, (1, -1, 1), sizes, strict=True)}
    used = study.features[{"easy": 0, "medium": 1, "hard": rng.randrange(3)}[level]]
    return Correlations(drawn if level == "hard" else {used: drawn[used]}, used, study)


@topic.calculation(
    "r-squared-from-r",
    "Explained variance from a correlation",
    draws=correlations,
    answer=Proportion(decimals=2),
    names=R_SQUARED,
    ambiguous_names=["R2", "R^2"],
)
def r_squared_from_r(c: Correlations) -> Solution:
    r = c.r
    return Solution(
        question=f"What **share of the variance** in {c.study.target} does the line explain?",
        value=r**2,
        steps=[
            "The explained share is $R^2$. With one feature, it is the square of that feature's correlation.",
            equation("R^2", "r^2", f"{operand(r)}^2", r**2),
        ],
        mistakes={
            "That is the size of the correlation. It still has to be squared.": abs(r),
            "That is the share that the line leaves unexplained.": 1 - r**2,
            "That is the square root of the correlation's size. Square it instead.": math.sqrt(abs(r)),
        },
        droppable_mistakes={
            **({"That keeps the minus sign, but a square is never negative.": -(r**2)} if r < 0 else {}),
            **{f"That is for {name}, which the line does not use.": v**2 for name, v in c.others.items()},
        },
    )


@dataclass(frozen=True, slots=True)
class Fit:
    r2: Fraction
    n: int
    predictors: int
    study: Study
    counts_intercept: bool = False
    # Where this is set, the stem gives sums of squares in place of R².
    sst: int | None = None

    @property
    def given(self) -> Json:
        return {"r2": float(self.r2), "n": self.n, "predictors": self.predictors}

    def present(self, rng: Random) -> str:
        s, p = self.study, self.predictors
        size = (
            f"It estimates {p + 1} coefficients, one of which is the intercept."
            if self.counts_intercept
            else f"It has an intercept and {p} {rng.choice(('predictors', 'features'))}."
        )
        quality = (
            f"Its $R^2$ is {plain(self.r2)}."
            if self.sst is None
            else f"The residual sum of squares is {plain((1 - self.r2) * self.sst)}, and the total sum of "
            f"squares {plain(self.sst)}."
        )
        return f"A linear regression for {s.target} is fitted to {self.n} {s.cases}. {size} {quality}"


def fit(rng: Random, level: Level) -> Fit:
    """Medium counts the intercept among the coefficients, and hard gives sums of squares."""
    predictors = rng.randint(2, 5 if level == "easy" else 9)
    # These degrees of freedom divide into short decimals, so nothing is rounded along the way.
    n = predictors + 1 + rng.choice((10, 20) if level == "easy" else (10, 20, 25, 50))
    r2 = from_span(rng, (0.45, 0.92, 0.01))
    sst = rng.randrange(1500, 9000, 500) if level == "hard" else None
    return Fit(r2, n, predictors, rng.choice(_STUDIES), level == "medium", sst)


@topic.calculation(
    "adjusted-r-squared",
    "Adjusted R²",
    draws=fit,
    answer=Real(decimals=3, lowest=0.001, highest=0.999),
    names=["adjusted R-squared", "adjusted R2", "adjusted R^2", "adjusted coefficient of determination"],
)
def adjusted_r_squared(f: Fit) -> Solution:
    n, p, unexplained = f.n, f.predictors, 1 - f.r2
    ratio = Fraction(n - 1, n - p - 1)
    from_sums = [equation("R^2", f"1 - {frac(unexplained * f.sst, f.sst)}", f.r2)] if f.sst else []
    return Solution(
        question="What is the **adjusted** $R^2$? Keep four decimals or more on the way.",
        value=1 - unexplained * ratio,
        steps=[
            *from_sums,
            f"There are $n = {n}$ cases and, without the intercept, $p = {p}$ predictors. "
            "The adjustment enlarges the unexplained share.",
            equation(
                rf"R^2_{{{text('adj')}}}",
                f"1 - (1 - R^2){frac('n - 1', 'n - p - 1')}",
                f"1 - {times(unexplained, frac(n - 1, n - p - 1))}",
                1 - unexplained * ratio,
            ),
        ],
        mistakes={
            "That divides by $n - p$. The intercept takes one more degree of freedom.": 1
            - unexplained * (n - 1) / (n - p),
            "That has the ratio upside down. The adjustment lowers $R^2$.": 1 - unexplained / ratio,
            "That is the adjusted unexplained share. Subtract it from 1.": unexplained * ratio,
        },
        droppable_mistakes={
            "That is $R^2$ itself, with no adjustment.": f.r2,
            "That counts the intercept as a predictor too.": 1 - unexplained * (n - 1) / (n - p - 2),
        },
    )


@dataclass(frozen=True, slots=True)
class Coefficient:
    slope: Fraction
    sx: Fraction
    sy: Fraction
    feature: str
    study: Study
    as_variances: bool = False

    @property
    def given(self) -> Json:
        return {"slope": float(self.slope), "sx": float(self.sx), "sy": float(self.sy)}

    def present(self, rng: Random) -> str:
        s = self.study
        spread, power = ("Variance", 2) if self.as_variances else ("Standard deviation", 1)
        rows = [(self.feature.capitalize(), self.sx**power), (s.target.capitalize(), self.sy**power)]
        return (
            f"A simple linear regression on a sample of {s.cases} predicts {s.target} from {self.feature}. "
            f"Its unstandardized slope is {plain(self.slope)}.\n\n"
            + table(["Variable", spread], rng.sample(rows, 2))
        )


def coefficient(rng: Random, level: Level) -> Coefficient:
    """Easy has a positive slope, medium a negative one, and hard gives variances."""
    study = rng.choice(_STUDIES)
    place = {"easy": 0, "medium": 1, "hard": rng.randrange(2)}[level]
    sx, sy = from_span(rng, study.deviations[place]), from_span(rng, study.target_deviation)
    slope = round_to(from_span(rng, (0.25, 0.85, 0.01)) * sy / sx, 1) * (-1) ** place
    return Coefficient(slope, sx, sy, study.features[place], study, level == "hard")


@topic.calculation(
    "standardized-beta",
    "Standardized coefficient",
    draws=coefficient,
    answer=Real(decimals=2, lowest=-0.99, highest=0.99),
    names=[
        f"{standardized} {name}"
        for standardized in ("standardized", "standardised")
        for name in ("beta", "coefficient", "beta coefficient", "regression coefficient")
    ],
    ambiguous_names=["beta weight"],
)
def standardized_beta(c: Coefficient) -> Solution:
    m, sx, sy = c.slope, c.sx, c.sy
    roots = [equation(name, rf"\sqrt{{{tex(s**2)}}}", s) for name, s in (("s_x", sx), ("s_y", sy))]
    return Solution(
        question="What is the **standardized coefficient** (beta), with both variables standardized?",
        value=m * sx / sy,
        steps=[
            "Beta is the slope $m$ with the feature $x$ and the target $y$ each measured in its own "
            "standard deviations.",
            *(roots if c.as_variances else []),
            equation(r"\beta", times("m", frac("s_x", "s_y")), times(m, frac(sx, sy)), m * sx / sy),
        ],
        mistakes={
            "That has the ratio upside down. The feature's deviation goes on top.": m * sy / sx,
            "That scales only the feature. Divide by the target's deviation too.": m * sx,
            "That uses the variances. Use the standard deviations.": m * sx**2 / sy**2,
        },
        droppable_mistakes={"That scales only the target. Multiply by the feature's deviation too.": m / sy},
        also_right=[m * round_to(sx / sy, places) for places in (2, 3, 4)],
    )
