"""The parts of a model's expected squared error."""

import math
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Real
from quizzes.calculations.data.spans import from_span
from quizzes.calculations.solution import Level, Solution
from quizzes.calculations.topics.regression.registry import topic
from quizzes.calculations.writing import added, equation, operand, plain, tex, text
from quizzes.kinds.values import Json

TRADE_OFF = (
    *("bias-variance trade-off", "bias-variance decomposition", "bias-variance dilemma"),
    *("bias and variance", "bias vs variance"),
)
BIAS_SQUARED, VARIANCE, NOISE, ERROR = f"{text('bias')}^2", text("variance"), text("noise"), text("error")

# What is predicted, for which single input, and a range for the true mean.
_SETTINGS = (
    ("delivery times in minutes", "one route", (25, 50, 1)),
    ("exam marks", "one student", (55, 80, 1)),
    ("blood pressure in mmHg", "one patient", (115, 145, 1)),
    ("a bakery's daily sales of loaves", "one kind of day", (60, 95, 1)),
    ("house prices in thousands of euros", "one house", (210, 340, 5)),
)


@dataclass(frozen=True, slots=True)
class Spread:
    """The two parts of the error besides the bias."""

    variance: Fraction
    noise: Fraction
    # Where this is set, the stem gives it in place of its square, the noise.
    noise_deviation: Fraction | None = None

    @property
    def given(self) -> Json:
        return {"variance": float(self.variance), "noise": float(self.noise)}

    @property
    def steps(self) -> list[str]:
        deviation = self.noise_deviation
        return [
            "The expected squared error has three parts.",
            equation(ERROR, added(BIAS_SQUARED, VARIANCE, NOISE)),
            *([equation(NOISE, f"{tex(deviation)}^2", self.noise)] if deviation else []),
        ]

    def unsquared_noise(self) -> Fraction:
        """What a student takes for the noise who never squares a standard deviation."""
        return self.noise_deviation or self.noise

    def listed(self, rng: Random, opening: tuple[str, str], known: str) -> str:
        noise = (
            f"the noise in the target has a standard deviation of {plain(self.noise_deviation)}"
            if self.noise_deviation
            else f"the irreducible error (the variance of the noise) is {plain(self.noise)}"
        )
        facts = [known, f"the variance of the predictions is {plain(self.variance)}", noise]
        return (
            f"A model that predicts {opening[0]} is retrained on many different training sets. "
            f"For {opening[1]}:\n\n" + "\n".join(f"- {fact}" for fact in rng.sample(facts, 3))
        )


def _spread(rng: Random, level: Level) -> Spread:
    step = 1 if level == "easy" else 0.1
    variance = from_span(rng, (2, 12, step))
    if level == "hard":
        deviation = from_span(rng, (1.2, 3.5, 0.1))
        return Spread(variance, deviation**2, deviation)
    return Spread(variance, from_span(rng, (2, 9, step)))


@dataclass(frozen=True, slots=True)
class KnownBias:
    bias: Fraction
    spread: Spread
    opening: tuple[str, str]
    # Where this is set, the stem gives it and the mean prediction in place of the bias.
    truth: Fraction | None = None

    @property
    def given(self) -> Json:
        return {"bias": float(self.bias), **self.spread.given}

    def present(self, rng: Random) -> str:
        known = (
            f"the mean prediction is {plain(self.truth + self.bias)}, and the true value without noise "
            f"is {plain(self.truth)}"
            if self.truth
            else f"the bias (the mean prediction minus the true value) is {plain(self.bias)}"
        )
        return self.spread.listed(rng, self.opening, known)


def known_bias(rng: Random, level: Level) -> KnownBias:
    """Medium has decimals and either sign. Hard leaves the bias and the noise to be worked out."""
    task, case, truths = rng.choice(_SETTINGS)
    bias = from_span(rng, (3, 8, 1) if level == "easy" else (1.2, 4.8, 0.1))
    sign = 1 if level == "easy" else rng.choice((1, -1))
    truth = from_span(rng, truths) if level == "hard" else None
    return KnownBias(sign * bias, _spread(rng, level), (task, case), truth)


@topic.calculation(
    "total-error",
    "Expected error from bias and variance",
    draws=known_bias,
    answer=Real(decimals=2, lowest=0.01),
    names=[*TRADE_OFF, "irreducible error"],
    ambiguous_names=["total error"],
)
def total_error(e: KnownBias) -> Solution:
    bias, variance, noise = e.bias, e.spread.variance, e.spread.noise
    total = bias**2 + variance + noise
    derived = [equation(text("bias"), f"{tex(e.truth + bias)} - {tex(e.truth)}", bias)] if e.truth else []
    return Solution(
        question="What is the total **expected squared error** of a prediction there, noise included?",
        value=total,
        steps=[
            *e.spread.steps,
            *derived,
            equation(
                ERROR, added(f"{operand(bias)}^2", variance, noise), added(bias**2, variance, noise), total
            ),
        ],
        mistakes={
            "That adds the bias as it is. Square it first.": bias + variance + noise,
            "That leaves out the noise, which no model can remove.": total - noise,
            "That squares the variance, which is in squared units already.": bias**2 + variance**2 + noise,
        },
        droppable_mistakes={
            "That adds the noise's standard deviation. Square it first.": bias**2
            + variance
            + e.spread.unsquared_noise(),
            "That makes the squared bias negative, but a square never is.": variance
            + noise
            + bias * abs(bias),
        },
    )


@dataclass(frozen=True, slots=True)
class KnownTotal:
    total: Fraction
    spread: Spread
    opening: tuple[str, str]

    @property
    def given(self) -> Json:
        return {"total": float(self.total), **self.spread.given}

    def present(self, rng: Random) -> str:
        return self.spread.listed(rng, self.opening, f"the expected squared error is {plain(self.total)}")


def known_total(rng: Random, level: Level) -> KnownTotal:
    """Easy has a whole root. Hard gives the noise as a standard deviation."""
    task, case, _ = rng.choice(_SETTINGS)
    spread = _spread(rng, level)
    squared = Fraction(rng.randint(2, 8) ** 2) if level == "easy" else from_span(rng, (2, 20, 0.1))
    return KnownTotal(squared + spread.variance + spread.noise, spread, (task, case))


@topic.calculation(
    "bias-from-total-error",
    "Bias from the expected error",
    draws=known_total,
    answer=Real(decimals=2, lowest=0.01),
    names=TRADE_OFF,
)
def bias_from_total_error(e: KnownTotal) -> Solution:
    total, variance, noise = e.total, e.spread.variance, e.spread.noise
    squared = total - variance - noise
    return Solution(
        question="How large is the **bias**, the gap between the mean prediction and the true value? "
        "Give its size, without a sign.",
        value=math.sqrt(squared),
        steps=[
            *e.spread.steps,
            equation(BIAS_SQUARED, " - ".join(map(tex, (total, variance, noise))), squared),
            equation(rf"\lvert {text('bias')} \rvert", rf"\sqrt{{{tex(squared)}}}", math.sqrt(squared)),
        ],
        mistakes={
            "That is the squared bias. Its root still has to be taken.": squared,
            "That leaves the noise in. Subtract it too.": math.sqrt(total - variance),
            "That leaves the variance in. Subtract it too.": math.sqrt(total - noise),
        },
        droppable_mistakes={
            "That subtracts the noise's standard deviation. Square it first.": math.sqrt(
                total - variance - e.spread.unsquared_noise()
            ),
        },
    )
