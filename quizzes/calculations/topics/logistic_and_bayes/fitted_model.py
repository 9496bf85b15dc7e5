"""What can be read from a logistic regression's coefficients."""

import math
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Proportion, Real, round_to
from quizzes.calculations.early_rounding import rounded_early
from quizzes.calculations.sigmoid import sigmoid
from quizzes.calculations.solution import Degenerate, Level, Solution
from quizzes.calculations.topics.logistic_and_bayes.registry import topic
from quizzes.calculations.writing import added, equation, frac, operand, plain, tex, text, times
from quizzes.kinds.values import Json


@dataclass(frozen=True, slots=True)
class Feature:
    meaning: str
    values: range
    weights_in_hundredths: range


@dataclass(frozen=True, slots=True)
class Setting:
    case: str
    outcome: str
    # The first raises the probability, and the second lowers it.
    features: tuple[Feature, Feature]


SETTINGS = (
    Setting(
        "student",
        "passes an exam",
        (
            Feature("the number of hours of revision", range(2, 15), range(30, 91, 10)),
            Feature("the number of lectures missed", range(2, 10), range(-70, -19, 10)),
        ),
    ),
    Setting(
        "patient",
        "is readmitted",
        (
            Feature("the number of days spent in hospital", range(3, 15), range(15, 46, 5)),
            Feature("the number of follow-up visits", range(2, 7), range(-80, -29, 10)),
        ),
    ),
    Setting(
        "customer",
        "cancels a subscription",
        (
            Feature("the number of complaints made", range(2, 9), range(40, 91, 10)),
            Feature("the number of months since signing up", range(6, 37), range(-15, -4)),
        ),
    ),
    Setting(
        "pump",
        "fails within a year",
        (
            Feature("its vibration in mm/s", range(3, 13), range(30, 91, 10)),
            Feature("the number of inspections a year", range(2, 11), range(-60, -19, 10)),
        ),
    ),
    Setting(
        "borrower",
        "misses a payment",
        (
            Feature("their debt as a percentage of income", range(20, 56), range(5, 16)),
            Feature("the number of years in the present job", range(2, 15), range(-45, -14, 5)),
        ),
    ),
)


@dataclass(frozen=True, slots=True)
class Model:
    setting: Setting
    features: tuple[Feature, ...]
    intercept: Fraction
    weights: tuple[Fraction, ...]

    @property
    def symbols(self) -> tuple[str, ...]:
        return ("x",) if len(self.weights) == 1 else ("x_1", "x_2")

    @property
    def given(self) -> Json:
        return {"intercept": float(self.intercept), "weights": [float(weight) for weight in self.weights]}

    def present(self, rng: Random) -> str:
        s = self.setting
        terms = "".join(
            f" {'-' if weight < 0 else '+'} {tex(abs(weight))}{symbol}"
            for weight, symbol in zip(self.weights, self.symbols, strict=True)
        )
        meanings = " and ".join(
            f"${symbol}$ is {feature.meaning}"
            for symbol, feature in zip(self.symbols, self.features, strict=True)
        )
        score = rng.choice(("Its linear score is", "It gives the log-odds as", "The fitted logit is"))
        return (
            f"A logistic regression predicts the probability that a {s.case} {s.outcome}. "
            f"{score} $z = {tex(self.intercept)}{terms}$, where {meanings}."
        )


@dataclass(frozen=True, slots=True)
class Case:
    """A model, and the feature values of one case."""

    model: Model
    values: tuple[int, ...]
    score_stated: bool = False

    @property
    def terms(self) -> list[Fraction]:
        return [weight * value for weight, value in zip(self.model.weights, self.values, strict=True)]

    @property
    def score(self) -> Fraction:
        return self.model.intercept + sum(self.terms)

    @property
    def given(self) -> Json:
        return {**self.model.given, "values": list(self.values)}

    def present(self, rng: Random) -> str:
        values = " and ".join(map(equation, self.model.symbols, self.values))
        score = f", which gives {equation('z', self.score)}" if self.score_stated else ""
        return f"{self.model.present(rng)}\n\nOne {self.model.setting.case} has {values}{score}."


def model_and_case(rng: Random, level: Level) -> Case:
    """Easy has one positive weight and states the score, medium a weight of either sign, and hard two."""
    setting = rng.choice(SETTINGS)
    features = (
        setting.features[:1]
        if level == "easy"
        else tuple(rng.sample(setting.features, 1 if level == "medium" else 2))
    )
    weights = tuple(Fraction(rng.choice(each.weights_in_hundredths), 100) for each in features)
    values = tuple(rng.choice(each.values) for each in features)
    # The intercept puts the boundary among the values that the first feature really takes.
    on_boundary = (rng.choice(features[0].values), *values[1:])
    intercept = -sum((weight * value for weight, value in zip(weights, on_boundary, strict=True)), Fraction())
    if level != "easy":
        intercept = round_to(intercept + weights[0] * Fraction(rng.randint(-9, 9), 10), 1)
    case = Case(Model(setting, features, intercept, weights), values, score_stated=level == "easy")
    if not intercept or not 0.2 <= abs(case.score) <= 3:
        raise Degenerate("The intercept plays no part, or the probability is too near a half or an end.")
    return case


@topic.calculation(
    "logistic-probability",
    "Probability from a logistic regression",
    draws=model_and_case,
    answer=Proportion(decimals=2),
    names=["logistic regression", "logit regression", "LogisticRegression"],
    ambiguous_names=["logistic function", "sigmoid function", "sigmoid"],
)
def logistic_probability(case: Case) -> Solution:
    model, z = case.model, case.score
    p = sigmoid(z)
    return Solution(
        question=f"What is the predicted **probability** that this {model.setting.case} "
        f"{model.setting.outcome}?",
        value=p,
        steps=[
            "The linear score is the log-odds.",
            equation("z", added(tex(model.intercept), *map(times, model.weights, case.values)), z),
            "The logistic function turns it into a probability.",
            equation(
                "p",
                frac(1, "1 + e^{-z}"),
                frac(1, f"1 + e^{{{tex(-z)}}}"),
                frac(1, added(1, math.exp(-z))),
                p,
            ),
        ],
        mistakes={
            "That is the probability of the opposite outcome: it has $e^{z}$ where $e^{-z}$ belongs.": 1 - p,
        },
        droppable_mistakes={
            "That is the score $z$, the log-odds. It still has to go through the logistic function.": z,
            "That is $e^{z}$, the odds, and not yet a probability.": math.exp(z),
            "That leaves the intercept out of the score.": sigmoid(sum(case.terms)),
        },
        also_right=[
            *rounded_early(lambda e, power: 1 / (1 + power(e(math.e) ** -z)), stages=2),
            *rounded_early(lambda odds: 1 - 1 / (1 + odds(math.exp(z))), stages=1),
        ],
    )


@topic.calculation(
    "logistic-boundary",
    "Decision boundary of a logistic regression",
    draws=model_and_case,
    answer=Real(decimals=1, lowest=0.1),
    names=["logistic regression", "logit regression", "logistic decision boundary"],
)
def logistic_boundary(case: Case) -> Solution:
    model = case.model
    x, weight = model.symbols[0], model.weights[0]
    rest = model.intercept + sum(case.terms[1:])
    held = f", if $x_2$ stayed at {case.values[1]}" if case.values[1:] else ""
    known = added(tex(model.intercept), *map(times, model.weights[1:], case.values[1:]))
    return Solution(
        question=f"At what value of ${x}$ would the predicted probability be **exactly 0.5**{held}? "
        f"Treat ${x}$ as continuous.",
        value=-rest / weight,
        steps=[
            "The probability is 0.5 where the odds are 1, and so where the score $z$ is 0.",
            f"${known}$ ${{}}+ {operand(weight)}{x} = 0$",
            equation(x, frac(-rest, weight), -rest / weight),
        ],
        mistakes={
            "The sign is wrong: a term changes its sign when it moves across the equation.": rest / weight,
            "That sets the score $z$ to 0.5. A probability of 0.5 means a score of 0.": (
                (Fraction(1, 2) - rest) / weight
            ),
        },
        droppable_mistakes={
            "That fraction is upside down: the weight belongs in the denominator.": -weight / rest,
            "That leaves the term in $x_2$ out of the score.": -model.intercept / weight,
            "That has not been divided by the weight.": -rest,
        },
    )


@dataclass(frozen=True, slots=True)
class Change:
    """A model, and a change in its first feature."""

    model: Model
    change: int

    @property
    def given(self) -> Json:
        return {**self.model.given, "change": self.change}

    def present(self, rng: Random) -> str:
        others = ", while $x_2$ stays the same" if self.model.weights[1:] else ""
        moves = "rises" if self.change > 0 else "falls"
        return (
            f"{self.model.present(rng)}\n\n"
            f"Suppose that ${self.model.symbols[0]}$ {moves} by {abs(self.change)}{others}."
        )


def feature_change(rng: Random, level: Level) -> Change:
    """Easy rises by one unit, medium by several, and hard may fall."""
    model = model_and_case(rng, level).model
    change = 1 if level == "easy" else rng.randint(2, min(10, len(model.features[0].values) - 1))
    if abs(model.weights[0] * change) > 2:
        raise Degenerate("The factor is too far from 1.")
    return Change(model, rng.choice((change, -change)) if level == "hard" else change)


@topic.calculation(
    "odds-ratio",
    "Odds ratio from a coefficient",
    draws=feature_change,
    answer=Real(decimals=2, lowest=0.01),
    ambiguous_names=["odds ratio"],
)
def odds_ratio(c: Change) -> Solution:
    s, weight, d = c.model.setting, c.model.weights[0], c.change
    shift = weight * d
    ratio = math.exp(shift)
    return Solution(
        question=f"The **odds ratio** is the odds that a {s.case} {s.outcome} after this change, "
        "divided by the odds before it. What is the odds ratio?",
        value=ratio,
        steps=[
            f"The score $z$ is the log-odds, and it changes by {equation(times(weight, d), shift)}. "
            f"The odds are $e^z$, so adding {plain(shift)} to the score multiplies them by:",
            equation(text("odds ratio"), f"e^{{{tex(shift)}}}", ratio),
        ],
        mistakes={
            "That is the change in the log-odds. Raise $e$ to it to get the factor on the odds.": shift,
            "That is upside down: the odds before the change, divided by the odds after it.": 1 / ratio,
        },
        droppable_mistakes={
            "That multiplies one unit's factor by the change, instead of raising it to that power.": (
                d * math.exp(weight)
            ),
            "That is the factor for a rise of one unit only.": math.exp(weight),
            "That applies the sigmoid, which gives a probability, not a ratio of odds.": sigmoid(shift),
        },
        also_right=rounded_early(lambda e, per_unit: per_unit(e(math.e) ** weight) ** d, stages=2),
    )
