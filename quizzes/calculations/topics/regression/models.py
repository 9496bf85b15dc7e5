"""Predicting with a linear or polynomial model whose coefficients are known."""

from dataclasses import dataclass
from fractions import Fraction
from math import comb
from random import Random

from quizzes.calculations.answers import Count, Real
from quizzes.calculations.data.spans import Span, from_span
from quizzes.calculations.solution import Level, Solution
from quizzes.calculations.topics.regression.registry import SIMPLE_REGRESSION, topic
from quizzes.calculations.writing import (
    added,
    combination,
    equation,
    frac,
    operand,
    plain,
    table,
    tex,
    times,
)
from quizzes.kinds.values import Json

Y_HAT = r"\hat y"
_NO_INTERCEPT = "That leaves out the intercept."


@dataclass(frozen=True, slots=True)
class Feature:
    name: str
    weight: Span
    value: Span


@dataclass(frozen=True, slots=True)
class LinearSetting:
    target: str
    case: str
    intercept: Span
    features: tuple[Feature, Feature, Feature]


_LINEAR = (
    LinearSetting("a flat's monthly rent, in euros", "flat", (180, 340, 10), (
        Feature("floor area (m²)", (7, 12, 0.5), (35, 90, 5)),
        Feature("distance to the centre (km)", (-18, -8, 0.5), (2, 12, 1)),
        Feature("building's age (years)", (-2.4, -0.6, 0.1), (5, 40, 1)),
    )),
    LinearSetting("a student's exam mark", "student", (32, 46, 1), (
        Feature("revision (hours)", (1.1, 1.9, 0.1), (6, 20, 1)),
        Feature("classes missed", (-2.8, -1.2, 0.1), (2, 7, 1)),
        Feature("practice tests taken", (1.2, 2.6, 0.1), (2, 6, 1)),
    )),
    LinearSetting("a kiosk's daily ice cream sales", "day", (15, 60, 1), (
        Feature("temperature (°C)", (3.2, 6.8, 0.2), (17, 32, 1)),
        Feature("rain (mm)", (-4.5, -1.5, 0.1), (2, 12, 1)),
        Feature("sunshine (hours)", (2.2, 5.8, 0.2), (2, 9, 1)),
    )),
    LinearSetting("a patient's systolic blood pressure, in mmHg", "patient", (88, 104, 1), (
        Feature("age (years)", (0.4, 0.8, 0.1), (35, 75, 1)),
        Feature("weekly exercise (hours)", (-1.8, -0.6, 0.1), (2, 8, 1)),
        Feature("daily salt (g)", (0.6, 1.6, 0.1), (4, 12, 1)),
    )),
    LinearSetting("a delivery's duration, in minutes", "delivery", (9, 18, 0.5), (
        Feature("distance (km)", (2.1, 3.9, 0.1), (3, 14, 1)),
        Feature("driver's experience (years)", (-0.9, -0.3, 0.1), (2, 9, 1)),
        Feature("stops on the way", (2.5, 5.5, 0.5), (2, 5, 1)),
    )),
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class LinearModel:
    intercept: Fraction
    weights: tuple[Fraction, ...]
    inputs: tuple[Fraction, ...]
    setting: LinearSetting

    @property
    def given(self) -> Json:
        return {
            "intercept": float(self.intercept),
            "weights": list(map(float, self.weights)),
            "inputs": list(map(float, self.inputs)),
        }

    def present(self, rng: Random) -> str:
        s = self.setting
        names = [feature.name for feature in s.features[: len(self.weights)]]
        opening = f"A linear regression model predicts {s.target}."
        if len(names) == 3 or rng.random() < 0.3:
            rows = zip((name[0].upper() + name[1:] for name in names), self.weights, self.inputs, strict=True)
            return f"{opening} Its intercept is {plain(self.intercept)}.\n\n" + table(
                ["Feature", "Coefficient", f"This {s.case}"], rows
            )
        symbols = ["x"] if len(names) == 1 else ["x_1", "x_2"]
        model = combination((self.intercept, ""), *zip(self.weights, symbols, strict=True))
        values = "\n".join(
            f"- {name}: {equation(symbol, value)}"
            for name, symbol, value in zip(names, symbols, self.inputs, strict=True)
        )
        return f"{opening}\n\n{equation(Y_HAT, model)}\n\nOne {s.case} has:\n\n{values}"


def linear_model(rng: Random, level: Level) -> LinearModel:
    """One feature, two or three."""
    setting = rng.choice(_LINEAR)
    features = setting.features[: {"easy": 1, "medium": 2, "hard": 3}[level]]
    return LinearModel(
        from_span(rng, setting.intercept),
        tuple(from_span(rng, feature.weight) for feature in features),
        tuple(from_span(rng, feature.value) for feature in features),
        setting,
    )


@topic.calculation(
    "linear-prediction",
    "Prediction of a linear model",
    draws=linear_model,
    answer=Real(decimals=1, lowest=0.1),
    names=[*SIMPLE_REGRESSION, "multiple linear regression", "multiple regression", "regression coefficient"],
    ambiguous_names=["linear model", "regression"],
)
def linear_prediction(m: LinearModel) -> Solution:
    terms = [weight * value for weight, value in zip(m.weights, m.inputs, strict=True)]
    b, total = m.intercept, sum(terms)
    return Solution(
        question=f"What is the model's **prediction** for this {m.setting.case}?",
        value=b + total,
        steps=[
            "Multiply each feature by its coefficient.",
            "\n".join(
                f"- {feature.name}: {equation(times(weight, value), term)}"
                for feature, weight, value, term in zip(
                    m.setting.features, m.weights, m.inputs, terms, strict=False
                )
            ),
            "Then add the intercept.",
            equation(Y_HAT, added(b, *terms), b + total),
        ],
        mistakes={_NO_INTERCEPT: total, "That subtracts the intercept. Add it.": total - b},
        droppable_mistakes={
            "That ignores a minus sign. A negative coefficient lowers the prediction.": b
            + sum(map(abs, terms)),
            "That adds the coefficients without multiplying them by the features.": b + sum(m.weights),
        },
    )


@dataclass(frozen=True, slots=True)
class CurveSetting:
    task: str
    # The constant, then the coefficients of x and of x².
    coefficients: tuple[Span, Span, Span]
    value: Span


_CURVES: dict[Level, tuple[CurveSetting, ...]] = {
    "easy": (
        CurveSetting(
            "a workshop's daily cost, in euros, from the number $x$ of chairs made",
            ((120, 260, 10), (12, 30, 1), (0.2, 0.8, 0.1)), (4, 15, 1),
        ),
        CurveSetting(
            "a sunflower's height, in cm, from its age $x$ in weeks",
            ((2, 6, 1), (2, 6, 0.5), (0.4, 1.4, 0.2)), (3, 9, 1),
        ),
    ),
    "medium": (
        CurveSetting(
            "a plot's potato harvest, in kg, from the amount $x$ of fertilizer in kg",
            ((40, 80, 1), (9, 14, 0.5), (-0.9, -0.4, 0.1)), (3, 11, 1),
        ),
        CurveSetting(
            "a salary, in thousands of euros, from the years $x$ of experience",
            ((26, 38, 1), (2.2, 3.6, 0.1), (-0.07, -0.03, 0.01)), (4, 25, 1),
        ),
    ),
    "hard": (
        CurveSetting(
            "a house's daily heating, in kWh, from the outdoor temperature $x$ in °C",
            ((42, 68, 1), (-3.8, -2.1, 0.1), (0.03, 0.09, 0.01)), (-14, -3, 1),
        ),
        CurveSetting(
            "an electric car's range, in km, from the outdoor temperature $x$ in °C",
            ((280, 360, 5), (3.1, 5.9, 0.1), (-0.14, -0.06, 0.01)), (-16, -3, 1),
        ),
    ),
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Quadratic:
    coefficients: tuple[Fraction, ...]
    x: Fraction
    task: str

    @property
    def given(self) -> Json:
        return {"coefficients": list(map(float, self.coefficients)), "x": float(self.x)}

    def present(self, rng: Random) -> str:
        opening = f"A polynomial regression model predicts {self.task}."
        if rng.random() < 0.3:
            rows = zip(("Intercept", "$x$", "$x^2$"), self.coefficients, strict=True)
            return f"{opening}\n\n{table(['Term', 'Coefficient'], rows)}"
        terms = list(zip(self.coefficients, ("", "x", "x^2"), strict=True))
        return f"{opening}\n\n{equation(Y_HAT, combination(*terms[:: rng.choice((1, -1))]))}"


def quadratic(rng: Random, level: Level) -> Quadratic:
    """Medium brings a negative coefficient, and hard a negative input too."""
    setting = rng.choice(_CURVES[level])
    coefficients = tuple(from_span(rng, span) for span in setting.coefficients)
    return Quadratic(coefficients, from_span(rng, setting.value), setting.task)


@topic.calculation(
    "polynomial-prediction",
    "Prediction of a polynomial model",
    draws=quadratic,
    answer=Real(decimals=2, lowest=0.01),
    names=["polynomial regression", "quadratic regression"],
    ambiguous_names=["polynomial model"],
)
def polynomial_prediction(q: Quadratic) -> Solution:
    (b, w1, w2), x = q.coefficients, q.x
    line, curve = b + w1 * x, w2 * x**2
    return Solution(
        question=f"What is the model's **prediction** at {equation('x', x)}?",
        value=line + curve,
        steps=[
            f"Square the input first: {equation(f'{operand(x)}^2', x**2)}.",
            equation(Y_HAT, added(b, times(w1, x), times(w2, x**2)), added(b, w1 * x, curve), line + curve),
        ],
        mistakes={
            "That doubles $x$ instead of squaring it.": line + w2 * 2 * x,
            "That squares the coefficient along with $x$. Only $x$ is squared.": line + (w2 * x) ** 2,
            _NO_INTERCEPT: line + curve - b,
        },
        droppable_mistakes={"That gives the squared term the wrong sign.": line - curve},
    )


_TABLES = (
    "A table of house sales has {} numeric features.",
    "Each batch in a chemical plant is described by {} sensor readings.",
    "A crop model starts from {} soil and weather features.",
    "A study records {} numeric features for each patient.",
    "A wind farm logs {} numeric features every hour.",
)
# Each degree with the fewest and the most features that it is asked with.
_EXPANSIONS: dict[Level, tuple[tuple[int, int, int], ...]] = {
    "easy": ((2, 3, 20),),
    "medium": ((2, 21, 90), (3, 2, 10)),
    "hard": ((3, 11, 70), (4, 2, 40), (5, 2, 20)),
}


@dataclass(frozen=True, slots=True)
class Expansion:
    features: int
    degree: int

    @property
    def given(self) -> Json:
        return {"features": self.features, "degree": self.degree}

    def present(self, rng: Random) -> str:
        return (
            f"{rng.choice(_TABLES).format(self.features)} They are expanded into polynomial features of "
            f"degree up to {self.degree}."
        )


def expansion(rng: Random, level: Level) -> Expansion:
    degree, fewest, most = rng.choice(_EXPANSIONS[level])
    return Expansion(rng.randint(fewest, most), degree)


@topic.calculation(
    "polynomial-feature-count",
    "Number of polynomial features",
    draws=expansion,
    answer=Count(),
    names=["polynomial features", "polynomial feature expansion"],
)
def polynomial_feature_count(e: Expansion) -> Solution:
    p, d = e.features, e.degree
    terms = comb(p + d, d)
    top, bottom = times(*range(p + d, p, -1)), times(*range(d, 0, -1))
    return Solution(
        question="How many **columns** are there after the expansion? Count the original features, their "
        "powers and all cross terms (products of different features), but not the constant column.",
        value=terms - 1,
        steps=[
            f"A term multiplies {d} factors, each one of the {p} features or the number 1, with repeats "
            "allowed and order ignored. The number of such choices is:",
            equation(rf"\dbinom{{{p} + {d}}}{{{d}}}", frac(top, bottom), terms),
            f"One of them is the constant, which leaves {equation(f'{tex(terms)} - 1', terms - 1)}.",
        ],
        mistakes={
            "That counts the powers of each feature, but no cross terms.": p * d,
            "That includes the constant column.": terms,
            f"That counts only the terms of degree {d}. The lower degrees stay too.": comb(p + d - 1, d),
        },
        droppable_mistakes={
            "That counts only the new columns. The original features stay too.": terms - 1 - p,
            "That counts the original features twice. They are the terms of degree 1.": terms - 1 + p,
            "That counts $x_1 x_2$ and $x_2 x_1$ separately, but they are one column.": sum(
                p**degree for degree in range(1, d + 1)
            ),
            "That leaves out the cross terms, and includes the constant column.": p * d + 1,
        },
    )
