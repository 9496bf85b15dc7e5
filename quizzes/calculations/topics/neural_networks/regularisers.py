"""Dropout and batch normalisation."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Real, round_to
from quizzes.calculations.data.weights import Vector, floats, signed
from quizzes.calculations.solution import Level, Solution
from quizzes.calculations.topics.neural_networks.neurons import TASKS
from quizzes.calculations.topics.neural_networks.registry import topic
from quizzes.calculations.writing import added, equation, frac, operand, plain, table, tex, text, times
from quizzes.kinds.values import Json

_ROUND_WIDTHS = (20, 30, 40, 50, 60, 80, 100, 120, 150, 200, 300, 400, 500)
_OTHER_WIDTHS = (24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024)


@dataclass(frozen=True, slots=True)
class DropoutLayers:
    units: Sequence[int]
    rates: Vector

    @property
    def layers(self) -> list[tuple[int, Fraction]]:
        return list(zip(self.units, self.rates, strict=True))

    @property
    def given(self) -> Json:
        return {"units": list(self.units), "rates": floats(self.rates)}

    def present(self, rng: Random) -> str:
        introduction = f"A network that {rng.choice(TASKS)} is trained with dropout."
        if len(self.units) > 1:
            rows = ((number, *layer) for number, layer in enumerate(self.layers, 1))
            return f"{introduction}\n\n{table(['Hidden layer', 'Units', 'Dropout rate'], rows)}"
        rate = rng.choice((plain(self.rates[0]), f"{plain(100 * self.rates[0])}%"))
        return f"{introduction} Its hidden layer has {self.units[0]:,} units and a dropout rate of {rate}."


def dropout_layers(rng: Random, level: Level) -> DropoutLayers:
    if level == "easy":
        return DropoutLayers([rng.choice(_ROUND_WIDTHS)], (Fraction(rng.choice((1, 2, 3, 4, 6)), 10),))
    count = 1 if level == "medium" else 3
    rates = tuple(Fraction(twentieths, 20) for twentieths in rng.sample(range(2, 13), count))
    return DropoutLayers(sorted(rng.sample(_OTHER_WIDTHS, count), reverse=True), rates)


@topic.calculation(
    "dropout-active-count",
    "Units left active by dropout",
    draws=dropout_layers,
    answer=Real(decimals=1, lowest=0),
    names=["dropout layer", "dropout regularization", "dropout regularisation"],
    ambiguous_names=["dropout", "dropout rate"],
)
def dropout_active_count(net: DropoutLayers) -> Solution:
    active = [units * (1 - rate) for units, rate in net.layers]
    total = sum(net.units)
    return Solution(
        question="The rate is a unit's chance of being dropped. In one training step, what is the "
        "**expected number of hidden units that stay active**? An expected number need not be whole.",
        value=sum(active),
        steps=[
            "A unit stays active with probability 1 minus the dropout rate.",
            *(equation(times(n, f"(1 - {tex(rate)})"), n * (1 - rate)) for n, rate in net.layers),
            *([equation(text("active"), added(*active), sum(active))] if len(active) > 1 else []),
        ],
        mistakes={
            "That is the expected number of units that are dropped.": total - sum(active),
            "That divides by 1 minus the rate. Dropout rescales the outputs that way, not the count.": sum(
                units / (1 - rate) for units, rate in net.layers
            ),
            "That is all the units, as at test time. During training some are dropped.": total,
        },
        ceiling=total,
    )


@dataclass(frozen=True, slots=True)
class Batch:
    values: Sequence[int]
    scale: Fraction
    shift: Fraction
    states_moments: bool = False

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(self.values), len(self.values))

    @property
    def squares(self) -> list[Fraction]:
        return [(value - self.mean) ** 2 for value in self.values]

    @property
    def variance(self) -> Fraction:
        return sum(self.squares, Fraction()) / len(self.values)

    @property
    def given(self) -> Json:
        return {"values": list(self.values), "scale": float(self.scale), "shift": float(self.shift)}

    def present(self, rng: Random) -> str:
        values = ", ".join(map(plain, self.values))
        moments = f", with mean {plain(self.mean)} and variance {plain(self.variance)}"
        return (
            f"A network that {rng.choice(TASKS)} is trained with batch normalisation. Over one mini-batch, "
            f"a unit's values are {values}{moments if self.states_moments else ''}. "
            rf"Its learned scale is $\gamma = {tex(self.scale)}$ and its learned shift is "
            rf"$\beta = {tex(self.shift)}$."
        )


def batch(rng: Random, level: Level) -> Batch:
    span, size = (range(-9, 10), 5) if level == "hard" else (range(1, 13), 4)
    values = rng.sample(span, size)
    # A whole mean keeps the deviations whole.
    values[-1] -= sum(values) % size
    if level == "hard":
        return Batch(values, Fraction(rng.randint(4, 18), 10), signed(rng, 1.5, 1))
    return Batch(values, Fraction(rng.choice((1, 3, 4)), 2), signed(rng, 3), states_moments=level == "easy")


@topic.calculation(
    "batch-normalization",
    "Batch normalisation",
    draws=batch,
    answer=Real(decimals=2),
    names=["batch norm", "batch normalization layer", "batch normalisation layer"],
    ambiguous_names=["batch normalization", "batch normalisation"],
)
def batch_normalization(b: Batch) -> Solution:
    n, first = len(b.values), b.values[0]
    gap, deviation = first - b.mean, math.sqrt(b.variance)
    z = gap / deviation
    deviations = [round_to(deviation, places) for places in (2, 3, 4, 8)]
    return Solution(
        question=f"What is the **output for the first value**, {plain(first)}? The variance divides by $n$, "
        "not $n - 1$. Ignore the small constant that is usually added to it.",
        value=b.scale * z + b.shift,
        steps=[
            "Standardise the value with the batch's mean and standard deviation, then scale and shift it.",
            equation(r"\mu", frac(sum(b.values), n), b.mean),
            equation(r"\sigma^2", frac(added(*b.squares), n), b.variance),
            equation("z", frac(f"{first} - {operand(b.mean)}", rf"\sqrt{{{tex(b.variance)}}}"), z),
            equation(r"\gamma z + \beta", added(times(b.scale, z), b.shift), b.scale * z + b.shift),
        ],
        mistakes={
            "That is the standardised value. It still has to be scaled and shifted.": z,
            "That uses a variance divided by $n - 1$.": b.scale * z * math.sqrt((n - 1) / n) + b.shift,
            "That shifts before it scales. Scale first, then add the shift.": b.scale * (z + b.shift),
        },
        droppable_mistakes={
            "That divides by the variance. Divide by its square root.": b.scale * gap / b.variance + b.shift
        },
        also_right=[
            *(
                round_to(b.scale * round_to(gap / each, places), 3) + b.shift
                for each in deviations
                for places in (2, 3, 4, 8)
            ),
            *(
                round_to(b.scale / each, places) * gap + b.shift
                for each in deviations[1:]
                for places in (3, 4)
            ),
        ],
    )
