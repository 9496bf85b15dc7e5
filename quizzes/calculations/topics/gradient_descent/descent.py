"""Gradients, and the steps that a weight takes against them."""

from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from typing import Literal

from quizzes.calculations.answers import Real
from quizzes.calculations.data.spans import from_span
from quizzes.calculations.data.trends import ThroughOrigin, through_origin
from quizzes.calculations.early_rounding import rounded_early
from quizzes.calculations.solution import Degenerate, Level, Solution
from quizzes.calculations.topics.gradient_descent.registry import LAMBDA, a_model, topic
from quizzes.calculations.writing import added, combination, equation, frac, plain, table, tex, text, times
from quizzes.kinds.values import Json

ETA = r"\eta"
NEW_WEIGHT = rf"w_{{{text('new')}}}"
_UPHILL = "That steps uphill. Subtract the learning rate times the gradient."
_NO_TWO = "That drops the factor 2 that comes from differentiating a square."
_NO_RATE = "That subtracts the whole gradient. Multiply it by the learning rate first."


def _position(w: Fraction, eta: Fraction) -> str:
    return f"The weight is now {equation('w', w)}, and the learning rate is {equation(ETA, eta)}."


def _update(w: Fraction, eta: Fraction, gradient: Fraction, name: str = NEW_WEIGHT) -> str:
    return equation(name, f"{tex(w)} - {times(eta, gradient)}", w - eta * gradient)


@dataclass(frozen=True, slots=True)
class Bowl:
    """The cost a(w - c)², up to a constant."""

    a: int
    c: int
    w: Fraction
    eta: Fraction
    shows: Literal["gradient", "square", "expanded"]

    def gradient(self, w: Fraction) -> Fraction:
        return 2 * self.a * (w - self.c)

    def step(self, w: Fraction) -> Fraction:
        return w - self.eta * self.gradient(w)

    @property
    def bracket(self) -> str:
        return f"({combination((1, 'w'), (-self.c, ''))})"

    @property
    def derivative(self) -> str:
        if self.shows == "expanded":
            return equation("J'(w)", combination((2 * self.a, "w"), (-2 * self.a * self.c, "")))
        return equation("J'(w)", f"{2 * self.a}{self.bracket}")

    def gradient_at(self, w: Fraction) -> str:
        if self.shows == "expanded":
            filled = added(times(2 * self.a, w), -2 * self.a * self.c)
        else:
            filled = times(2 * self.a, w - self.c)
        return equation(f"J'({tex(w)})", filled, self.gradient(w))

    @property
    def given(self) -> Json:
        cost = {"gradient": float(self.gradient(self.w))} if self.shows == "gradient" else {}
        return {"w": float(self.w), "eta": float(self.eta), **(cost or {"a": self.a, "c": self.c})}

    def present(self, rng: Random) -> str:
        opening, position = f"{a_model(rng)} is trained by gradient descent.", _position(self.w, self.eta)
        if self.shows == "gradient":
            slope = plain(self.gradient(self.w))
            return f"{opening} For one of its weights, the gradient of the cost is {slope}. {position}"
        a, c = self.a, self.c
        cost = (
            combination((a, f"{self.bracket}^2"))
            if self.shows == "square"
            else combination((a, "w^2"), (-2 * a * c, "w"), (a * c * c + rng.randint(1, 9), ""))
        )
        return f"{opening} It has one weight, and this cost:\n\n{equation('J(w)', cost)}\n\n{position}"


def bowl(rng: Random, level: Level) -> Bowl:
    """Easy has whole numbers, medium a steeper cost and either sign, and hard a cost multiplied out."""
    a = 1 if level == "easy" else rng.randint(2, 5)
    c = rng.randint(1, 9) * (1 if level == "easy" else rng.choice((1, -1)))
    w = from_span(rng, (1, 12, 1) if level == "easy" else (-6, 9, 0.5))
    eta = from_span(rng, (0.05, 0.4, 0.05) if level == "easy" else (0.02, 0.2, 0.01))
    if w in (0, c) or 2 * a * eta >= 1:
        raise Degenerate("The step should approach the minimum without reaching it.")
    return Bowl(a, c, w, eta, "expanded" if level == "hard" else "square")


def bowl_or_gradient(rng: Random, level: Level) -> Bowl:
    """Easy states the gradient."""
    drawn = bowl(rng, level)
    return replace(drawn, shows="gradient") if level == "easy" else drawn


@topic.calculation(
    "gradient-descent-step",
    "One step of gradient descent",
    draws=bowl_or_gradient,
    answer=Real(decimals=2),
    names=["gradient descent", "batch gradient descent", "steepest descent"],
    ambiguous_names=["learning rate", "step size", "weight update", "eta"],
)
def gradient_descent_step(b: Bowl) -> Solution:
    w, eta, g = b.w, b.eta, b.gradient(b.w)
    stated = b.shows == "gradient"
    return Solution(
        question="What is the weight after **one step**?",
        value=b.step(w),
        steps=[
            *([] if stated else [f"The gradient is {b.derivative}.", b.gradient_at(w)]),
            "A step subtracts the learning rate times the gradient.",
            _update(w, eta, g),
        ],
        mistakes={
            _UPHILL: w + eta * g,
            _NO_RATE: w - g,
            "That is the learning rate times the gradient. Subtract it from the weight.": eta * g,
        },
        droppable_mistakes={} if stated else {_NO_TWO: w - eta * g / 2},
    )


@topic.calculation(
    "gradient-descent-two-steps",
    "Two steps of gradient descent",
    draws=bowl,
    answer=Real(decimals=2),
    names=["gradient descent"],
)
def gradient_descent_two_steps(b: Bowl) -> Solution:
    w, eta, first = b.w, b.eta, b.step(b.w)
    return Solution(
        question="What is the weight after **two steps**?",
        value=b.step(first),
        steps=[
            f"The gradient is {b.derivative}. A step subtracts the learning rate times the gradient.",
            b.gradient_at(w),
            _update(w, eta, b.gradient(w), "w_1"),
            "The second step uses the gradient at the new weight.",
            b.gradient_at(first),
            _update(first, eta, b.gradient(first), "w_2"),
        ],
        mistakes={
            "That uses the first gradient twice. Work it out again at the new weight.": 2 * first - w,
            "That is the weight after only one step.": first,
            _UPHILL: b.c + (w - b.c) * (1 + 2 * b.a * eta) ** 2,
        },
        droppable_mistakes={
            _NO_TWO: b.c + (w - b.c) * (1 - b.a * eta) ** 2,
        },
        also_right=[
            *rounded_early(lambda step: first - step(eta * b.gradient(first)), stages=1),
            # Each step shrinks the distance from the minimum by the same factor.
            *rounded_early(
                lambda factor: b.c + (w - b.c) * factor((1 - 2 * b.a * eta) ** 2), stages=1, places=(3,)
            ),
        ],
    )


@dataclass(frozen=True, slots=True)
class Training:
    points: ThroughOrigin
    w: Fraction
    eta: Fraction

    @property
    def errors(self) -> list[Fraction]:
        return [self.w * x - y for x, y in zip(self.points.x, self.points.y, strict=True)]

    @property
    def given(self) -> Json:
        return {**self.points.given, "w": float(self.w), "eta": float(self.eta)}

    def present(self, rng: Random) -> str:
        return f"{self.points.present(rng)}\n\n{_position(self.w, self.eta)}"


def training(rng: Random, level: Level) -> Training:
    """More points and a less round weight at each level. No step overshoots, since no x exceeds 6."""
    w = from_span(rng, {"easy": (1, 5, 1), "medium": (0.5, 4.5, 1), "hard": (0.6, 4.4, 0.1)}[level])
    return Training(through_origin(rng, level), w, from_span(rng, (0.01, 0.02, 0.01)))


@topic.calculation(
    "batch-gradient",
    "Gradient over a whole batch",
    draws=training,
    answer=Real(decimals=2),
    names=["batch gradient descent", "full-batch gradient descent"],
)
def batch_gradient(t: Training) -> Solution:
    x, n = t.points.x, len(t.points.x)
    products = [error * each for error, each in zip(t.errors, x, strict=True)]
    total = sum(products, Fraction())
    gradient = 2 * total / n
    return Solution(
        question="The cost is the mean squared error over all instances, with no factor ½. What is its "
        "**gradient** with respect to $w$ at this weight?",
        value=gradient,
        steps=[
            "With the error $e = wx - y$, each squared error has the derivative $2ex$.",
            table(["$x$", "$y$", "$e$", "$ex$"], zip(x, t.points.y, t.errors, products, strict=True)),
            equation(text("gradient"), rf"{frac(2, 'n')} \sum ex", times(frac(2, n), total), gradient),
        ],
        mistakes={
            _NO_TWO: gradient / 2,
            "That averages the errors without multiplying each by its $x$.": 2
            * sum(t.errors, Fraction())
            / n,
            "That is the gradient of the sum. Divide by the number of instances.": 2 * total,
            "That has the wrong sign. The gradient points uphill, and the step goes against it.": -gradient,
        },
        droppable_mistakes={
            "That is the weight after a step, not the gradient.": t.w - t.eta * gradient,
        },
    )


@topic.calculation(
    "sgd-update",
    "One step of stochastic gradient descent",
    draws=training,
    answer=Real(decimals=3),
    names=["stochastic gradient descent", "SGDRegressor"],
    ambiguous_names=["SGD"],
)
def sgd_update(t: Training) -> Solution:
    w, eta, x, y, error = t.w, t.eta, t.points.x[0], t.points.y[0], t.errors[0]
    step = eta * error * x
    return Solution(
        question="**Stochastic gradient descent** picks the instance in the first row. Its loss is half its "
        r"squared error, $\tfrac{1}{2}(\hat y - y)^2$. What is the weight after this one update?",
        value=w - step,
        steps=[
            f"Only the instance with {equation('x', x)} and {equation('y', y)} counts. "
            "The half cancels the 2 from differentiating the square.",
            equation("g", "(wx - y)x", times(f"({times(w, x)} - {tex(y)})", x), error * x),
            _update(w, eta, error * x),
        ],
        mistakes={
            "That keeps a factor 2, which the half in the loss cancels.": w - 2 * step,
            _UPHILL: w + step,
            "That uses the error as the gradient. Multiply it by $x$.": w - eta * error,
        },
        droppable_mistakes={_NO_RATE: w - error * x},
    )


@dataclass(frozen=True, slots=True)
class DecayingWeight:
    w: Fraction
    gradient: Fraction
    eta: Fraction
    strength: Fraction

    @property
    def given(self) -> Json:
        return {name: float(getattr(self, name)) for name in ("w", "gradient", "eta", "strength")}

    def present(self, rng: Random) -> str:
        return (
            f"{a_model(rng, 'neural network')} is trained by gradient descent with weight decay, which adds "
            rf"$\tfrac{{1}}{{2}}{LAMBDA} w^2$ to the loss for each weight, with "
            f"{equation(LAMBDA, self.strength)}. For one weight, the gradient of the loss without this "
            f"penalty is {plain(self.gradient)}. {_position(self.w, self.eta)}"
        )


def decaying_weight(rng: Random, level: Level) -> DecayingWeight:
    """Medium has a negative gradient, and hard a negative weight with finer numbers."""
    w = from_span(rng, (-2.95, -0.55, 0.05) if level == "hard" else (0.5, 4, 0.1))
    sign = {"easy": 1, "medium": -1, "hard": rng.choice((1, -1))}[level]
    eta = from_span(
        rng, {"easy": (0.1, 0.1, 1), "medium": (0.1, 0.3, 0.1), "hard": (0.02, 0.08, 0.01)}[level]
    )
    return DecayingWeight(w, sign * from_span(rng, (0.4, 3, 0.1)), eta, from_span(rng, (0.1, 0.5, 0.1)))


@topic.calculation(
    "weight-decay-step",
    "One step with weight decay",
    draws=decaying_weight,
    answer=Real(decimals=3),
    names=["weight decay"],
)
def weight_decay_step(d: DecayingWeight) -> Solution:
    w, eta, g, pull = d.w, d.eta, d.gradient, d.strength * d.w
    return Solution(
        question="What is the weight after **one step**?",
        value=w - eta * (g + pull),
        steps=[
            f"The penalty adds its own derivative, ${LAMBDA} w$, to the gradient.",
            equation("g", added(g, times(d.strength, w)), g + pull),
            _update(w, eta, g + pull),
        ],
        mistakes={
            "That is a plain step, without the decay.": w - eta * g,
            "That does not multiply the decay by the learning rate.": w - eta * g - pull,
            "That pushes the weight away from zero. Decay pulls it towards zero.": w - eta * (g - pull),
        },
        droppable_mistakes={
            "That doubles the decay. The half in the penalty cancels the 2.": w - eta * (g + 2 * pull),
        },
        also_right=rounded_early(lambda step: w - step(eta * (g + pull)), stages=1, places=(3, 4)),
    )
