"""Ridge, lasso and elastic net."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Real
from quizzes.calculations.data.spans import from_span
from quizzes.calculations.data.trends import ThroughOrigin, through_origin
from quizzes.calculations.early_rounding import rounded_early
from quizzes.calculations.solution import Level, Solution
from quizzes.calculations.topics.gradient_descent.registry import LAMBDA, a_model, topic
from quizzes.calculations.writing import added, combination, equation, frac, operand, plain, text, times
from quizzes.kinds.values import Json

RIDGE = ("ridge regression", "ridge regularization", "ridge regularisation", "ridge penalty")
STRENGTH = ("regularization strength", "regularization parameter", "regularisation strength")
SSE, L1, L2 = text("SSE"), r"\sum \lvert w_j \rvert", r"\sum w_j^2"
COST = Real(decimals=2, lowest=0.01)
_SIGNS_KEPT = "That keeps the weights' signs in the L1 penalty. Add their absolute values."
_INTERCEPT_PENALIZED = "That penalizes the intercept too."
_PENALTY_ONLY = "That is the penalty term alone. Add the sum of squared errors."
_NO_STRENGTH = f"That does not multiply the penalty by ${LAMBDA}$."


@dataclass(frozen=True, slots=True)
class Weights:
    values: tuple[Fraction, ...]
    intercept: Fraction

    @property
    def l1(self) -> Fraction:
        return sum(map(abs, self.values), Fraction())

    @property
    def l2(self) -> Fraction:
        return sum((each**2 for each in self.values), Fraction())

    @property
    def l1_working(self) -> str:
        return equation(L1, added(*map(abs, self.values)), self.l1)

    @property
    def l2_working(self) -> str:
        return equation(L2, added(*(f"{operand(each)}^2" for each in self.values)), self.l2)

    @property
    def given(self) -> Json:
        return {"weights": list(map(float, self.values)), "intercept": float(self.intercept)}

    def present(self, rng: Random) -> str:
        model, listed = a_model(rng, "linear model"), ", ".join(map(plain, self.values[:-1]))
        listed += f" and {plain(self.values[-1])}"
        if not self.intercept:
            return f"{model} has the weights {listed}."
        if len(self.values) > 3 or rng.random() < 0.4:
            return f"{model} has the intercept {plain(self.intercept)} and the weights {listed}."
        terms = ((weight, f"x_{place}") for place, weight in enumerate(self.values, start=1))
        formula = equation(r"\hat y", combination((self.intercept, ""), *terms))
        return f"{model} is {formula}."


def _weights(rng: Random, level: Level) -> Weights:
    """Both signs always occur, or absolute values would change nothing."""
    count = {"easy": rng.randint(2, 3), "medium": 3, "hard": 4}[level]
    signs = [1, -1, *rng.choices((1, -1), k=count - 2)]
    sizes = (1, 6, 1) if level == "easy" else (0.2, 3.5, 0.1)
    return Weights(
        tuple(sign * from_span(rng, sizes) for sign in rng.sample(signs, count)),
        Fraction(0 if level == "easy" else rng.randint(2, 9)),
    )


def _strength(rng: Random, level: Level) -> Fraction:
    return Fraction(
        rng.choice(
            ("0.5", "2", "3", "5") if level == "easy" else ("0.1", "0.2", "0.4", "0.5", "1.5", "2", "4")
        )
    )


@dataclass(frozen=True, slots=True)
class Penalized:
    weights: Weights
    strength: Fraction
    sse: Fraction
    # Where these are set, the stem lists them in place of the sum of their squares.
    residuals: tuple[Fraction, ...] = ()

    @property
    def sse_working(self) -> list[str]:
        squares = added(*(each**2 for each in self.residuals))
        return [equation(SSE, r"\sum e^2", squares, self.sse)] if self.residuals else []

    @property
    def given(self) -> Json:
        return {**self.weights.given, "strength": float(self.strength), "sse": float(self.sse)}

    def present(self, rng: Random) -> str:
        fit = (
            f"Its residuals on the training set are {', '.join(map(plain, self.residuals))}."
            if self.residuals
            else f"Its sum of squared errors on the training set is {plain(self.sse)}."
        )
        strength = equation(LAMBDA, self.strength)
        return f"{self.weights.present(rng)} {fit} The regularization strength is {strength}."


def penalized(rng: Random, level: Level) -> Penalized:
    """Medium has decimals and an intercept. Hard lists the residuals."""
    weights, strength = _weights(rng, level), _strength(rng, level)
    if level != "hard":
        return Penalized(weights, strength, from_span(rng, (12, 90, 1 if level == "easy" else 0.5)))
    residuals = tuple(Fraction(rng.randint(1, 5) * sign) for sign in rng.sample((1, 1, 1, -1, -1, -1), 6))
    return Penalized(weights, strength, sum((each**2 for each in residuals), Fraction()), residuals)


def _cost_question(name: str, penalty: str) -> str:
    return (
        rf"What is the **{name} cost**, ${SSE} + {LAMBDA} P$? SSE is the sum of squared errors, and $P$ the "
        f"{penalty}. There is no factor ½, and an intercept is not penalized."
    )


def _cost_working(m: Penalized, penalty: Fraction) -> str:
    return equation(text("cost"), added(m.sse, times(m.strength, penalty)), m.sse + m.strength * penalty)


@topic.calculation(
    "ridge-cost",
    "Ridge cost",
    draws=penalized,
    answer=COST,
    names=[*RIDGE, *STRENGTH, "L2 regularization", "L2 regularisation", "L2 penalty"],
    ambiguous_names=["ridge", "regularization", "regularisation"],
)
def ridge_cost(m: Penalized) -> Solution:
    w, strength, sse = m.weights, m.strength, m.sse
    return Solution(
        question=_cost_question("ridge", "ridge penalty on the weights, with no square root taken"),
        value=sse + strength * w.l2,
        steps=[
            *m.sse_working,
            "The ridge penalty is the sum of the squared weights.",
            w.l2_working,
            _cost_working(m, w.l2),
        ],
        mistakes={
            "That is the lasso cost: it adds absolute values, where ridge adds squares.": sse
            + strength * w.l1,
            "That adds the weights before squaring. Square each one first.": sse
            + strength * sum(w.values) ** 2,
            _PENALTY_ONLY: strength * w.l2,
            _NO_STRENGTH: sse + w.l2,
        },
        droppable_mistakes={_INTERCEPT_PENALIZED: sse + strength * (w.l2 + w.intercept**2)},
    )


@topic.calculation(
    "lasso-cost",
    "Lasso cost",
    draws=penalized,
    answer=COST,
    names=[
        *STRENGTH,
        *("lasso regression", "lasso regularization", "lasso regularisation", "lasso penalty"),
        *("L1 regularization", "L1 regularisation", "L1 penalty"),
    ],
    ambiguous_names=["lasso", "regularization", "regularisation"],
)
def lasso_cost(m: Penalized) -> Solution:
    w, strength, sse = m.weights, m.strength, m.sse
    return Solution(
        question=_cost_question("lasso", "lasso penalty on the weights"),
        value=sse + strength * w.l1,
        steps=[
            *m.sse_working,
            "The lasso penalty is the sum of the weights' absolute values.",
            w.l1_working,
            _cost_working(m, w.l1),
        ],
        mistakes={
            "That is the ridge cost: it adds squares, where lasso adds absolute values.": sse
            + strength * w.l2,
            _SIGNS_KEPT: sse + strength * sum(w.values),
            _PENALTY_ONLY: strength * w.l1,
        },
        droppable_mistakes={
            _NO_STRENGTH: sse + w.l1,
            _INTERCEPT_PENALIZED: sse + strength * (w.l1 + w.intercept),
        },
    )


@dataclass(frozen=True, slots=True)
class TwoPenalties:
    weights: Weights
    l1_strength: Fraction
    l2_strength: Fraction

    @property
    def given(self) -> Json:
        return {**self.weights.given, "l1": float(self.l1_strength), "l2": float(self.l2_strength)}

    def present(self, rng: Random) -> str:
        first, second = equation(f"{LAMBDA}_1", self.l1_strength), equation(f"{LAMBDA}_2", self.l2_strength)
        return f"{self.weights.present(rng)} It is regularized with the strengths {first} and {second}."


def two_penalties(rng: Random, level: Level) -> TwoPenalties:
    return TwoPenalties(_weights(rng, level), _strength(rng, level), _strength(rng, level))


@topic.calculation(
    "elastic-net-penalty",
    "Elastic net penalty",
    draws=two_penalties,
    answer=COST,
    names=[
        "elastic net",
        "elastic net regression",
        "elastic net regularization",
        "elastic net regularisation",
    ],
)
def elastic_net_penalty(m: TwoPenalties) -> Solution:
    w, first, second = m.weights, m.l1_strength, m.l2_strength
    lasso, ridge = first * w.l1, second * w.l2
    return Solution(
        question=f"What is the **elastic net penalty**, ${LAMBDA}_1 P_1 + {LAMBDA}_2 P_2$? $P_1$ is the "
        "lasso penalty, and $P_2$ the ridge penalty with no square root taken. There is no factor ½, and an "
        "intercept is not penalized.",
        value=lasso + ridge,
        steps=[
            "Lasso adds the weights' absolute values, and ridge their squares.",
            w.l1_working,
            w.l2_working,
            equation(text("penalty"), added(times(first, w.l1), times(second, w.l2)), lasso + ridge),
        ],
        mistakes={
            "That swaps the two strengths.": second * w.l1 + first * w.l2,
            _SIGNS_KEPT: first * sum(w.values) + ridge,
            "That is the ridge part alone.": ridge,
        },
        droppable_mistakes={
            "That is the lasso part alone.": lasso,
            _INTERCEPT_PENALIZED: lasso + ridge + first * w.intercept + second * w.intercept**2,
        },
    )


@dataclass(frozen=True, slots=True)
class RidgeFit:
    points: ThroughOrigin
    strength: int

    @property
    def given(self) -> Json:
        return {**self.points.given, "strength": self.strength}

    def present(self, rng: Random) -> str:
        return self.points.present(rng)


def ridge_fit(rng: Random, level: Level) -> RidgeFit:
    return RidgeFit(through_origin(rng, level), rng.choice((2, 3, 4, 5, 8, 10, 12, 15, 20)))


@topic.calculation(
    "ridge-slope",
    "Slope under a ridge penalty",
    draws=ridge_fit,
    answer=Real(decimals=2, lowest=0.01),
    names=["ridge regression", "ridge estimator"],
)
def ridge_slope(fit: RidgeFit) -> Solution:
    xy, xx, strength = fit.points.xy, fit.points.xx, fit.strength
    slope = xy / (xx + strength)
    return Solution(
        question=rf"Which weight $w$ minimizes the **ridge cost** $\sum (y - wx)^2 + {LAMBDA} w^2$, with "
        f"{equation(LAMBDA, strength)}? Keep five decimals or more on the way.",
        value=slope,
        steps=[
            rf"The cost is lowest where its derivative is zero: $w(\sum x^2 + {LAMBDA}) = \sum xy$.",
            fit.points.sums,
            equation("w", frac(xy, added(xx, strength)), slope),
        ],
        mistakes={
            "That is the least-squares slope, without the penalty.": xy / xx,
            f"That takes ${LAMBDA}$ off the numerator. Add it to the denominator.": (xy - strength) / xx,
            f"That subtracts ${LAMBDA}$ in the denominator, which would enlarge the weight.": xy
            / (xx - strength),
        },
        also_right=rounded_early(
            lambda inverse: xy * inverse(1 / (xx + strength)), stages=1, places=(4, 5, 6)
        ),
    )
