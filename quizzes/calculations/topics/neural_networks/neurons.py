"""What a single neuron computes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from random import Random

from quizzes.calculations.answers import Count, Real, round_to
from quizzes.calculations.data.coordinates import written
from quizzes.calculations.data.weights import (
    Vector,
    dot,
    floats,
    product_table,
    products,
    signed,
    signed_sum,
    signed_vector,
)
from quizzes.calculations.figures.network import Unit, weighted_diagram
from quizzes.calculations.sigmoid import sigmoid
from quizzes.calculations.solution import Degenerate, Level, Solution
from quizzes.calculations.topics.neural_networks.registry import AMBIGUOUS_ANN, ANN, topic
from quizzes.calculations.writing import equation, frac, plain, table, tex
from quizzes.kinds.values import Json

TASKS = (
    "flags suspicious payments",
    "detects faults in a pump",
    "screens heart recordings",
    "filters spam",
    "predicts whether it will rain",
    "sorts ripe fruit from unripe",
)


@dataclass(frozen=True, slots=True)
class Neuron:
    inputs: Vector
    weights: Vector
    bias: Fraction

    @property
    def net_input(self) -> Fraction:
        return dot(self.weights, self.inputs) + self.bias

    @property
    def given(self) -> Json:
        return {"x": floats(self.inputs), "w": floats(self.weights), "b": float(self.bias)}

    def present(self, rng: Random) -> str:
        introduction = f"A neuron is part of a network that {rng.choice(TASKS)}."
        form = rng.randrange(3)
        if form == 0:
            figure = weighted_diagram(self.inputs, [[Unit("Σ", self.weights, self.bias)]])
            return (
                f"{introduction} The left circles hold its input values, its weights are on the lines, "
                f"and its bias is added.\n\n{figure}"
            )
        if form == 1:
            return (
                f"{introduction} It has weights {written(self.weights)}, adds a bias of {plain(self.bias)}, "
                f"and receives the inputs {written(self.inputs)}."
            )
        return f"{introduction} It adds a bias of {plain(self.bias)}.\n\n{self.as_table()}"

    def as_table(self) -> str:
        rows = ((f"$x_{i}$", *row) for i, row in enumerate(zip(self.inputs, self.weights, strict=True), 1))
        return table(["Input", "Value", "Weight"], rows)

    def working(self) -> list[str]:
        terms = [*products(self.weights, self.inputs), self.bias]
        return [
            "Multiply each input by its weight. Add the products, and then the bias.",
            product_table(self.weights, self.inputs),
            equation("z", signed_sum(terms), self.net_input),
        ]


def neuron(rng: Random, level: Level) -> Neuron:
    if level == "easy":
        inputs: Vector = (Fraction(rng.randint(1, 5)), Fraction(rng.randint(2, 5)))
    else:
        inputs = signed_vector(rng, 3, 4) if level == "medium" else signed_vector(rng, 4, 2, 1)
    return Neuron(inputs, signed_vector(rng, len(inputs), 0.9, 1), signed(rng, 1.5, 1))


def sigmoid_working(z: Fraction) -> str:
    return equation("o", frac(1, "1 + e^{-z}"), frac(1, f"1 + {tex(math.exp(-z))}"), sigmoid(z))


@topic.calculation(
    "neuron-weighted-sum",
    "Net input of a neuron",
    draws=neuron,
    answer=Real(decimals=2),
    names=[*ANN, "artificial neuron", "perceptron"],
    ambiguous_names=[*AMBIGUOUS_ANN, "neuron", "net input", "weights and biases", "pre-activation"],
)
def neuron_weighted_sum(unit: Neuron) -> Solution:
    z, b = unit.net_input, unit.bias
    return Solution(
        question="What is the neuron's **net input** $z$, the value that goes into its activation function?",
        value=z,
        steps=unit.working(),
        mistakes={
            "That leaves out the bias.": z - b,
            "That subtracts the bias, as if it were a threshold. This bias is added.": z - 2 * b,
            "That adds the bias once for each input. It is added just once.": z + (len(unit.inputs) - 1) * b,
        },
        droppable_mistakes={
            "That adds up the weights without multiplying them by the inputs.": sum(unit.weights) + b
        },
    )


@topic.calculation(
    "sigmoid-neuron-output",
    "Output of a sigmoid neuron",
    draws=neuron,
    answer=Real(decimals=2, lowest=0.01, highest=0.99),
    names=["sigmoid neuron", "sigmoid activation", "sigmoid activation function", "activation function"],
)
def sigmoid_neuron_output(unit: Neuron) -> Solution:
    z = unit.net_input
    if abs(z) > 3:
        raise Degenerate("The sigmoid is saturated.")
    return Solution(
        question="The neuron's activation function is the logistic **sigmoid**. What is its output?",
        value=sigmoid(z),
        steps=[*unit.working(), sigmoid_working(z)],
        mistakes={
            "That leaves the bias out of the net input.": sigmoid(z - unit.bias),
            "That uses $e^{z}$ in the denominator, where the sigmoid has $e^{-z}$.": sigmoid(-z),
        },
        droppable_mistakes={
            "That is the net input. It still has to go through the sigmoid.": z,
            "That is a step function's output. The sigmoid lies between 0 and 1.": int(z > 0),
            "That subtracts the bias. This bias is added.": sigmoid(z - 2 * unit.bias),
        },
        also_right=[
            *(1 / (1 + round_to(math.exp(-z), places)) for places in (2, 3)),
            round_to(sigmoid(z), 3),
            *(1 - 1 / (1 + round_to(math.exp(z), places)) for places in (2, 3)),
        ],
    )


@dataclass(frozen=True, slots=True)
class ThresholdUnit:
    weights: Vector
    threshold: Fraction
    rows: Sequence[Vector]

    @property
    def given(self) -> Json:
        rows = [floats(row) for row in self.rows]
        return {"w": floats(self.weights), "threshold": float(self.threshold), "rows": rows}

    def present(self, rng: Random) -> str:
        header = ["Case", *(f"$x_{i}$" for i in range(1, len(self.weights) + 1))]
        cases = table(header, ((number, *row) for number, row in enumerate(self.rows, 1)))
        return (
            f"A perceptron {rng.choice(TASKS)}. Its weights are {written(self.weights)}, and it has no bias. "
            f"It outputs 1 if the weighted sum exceeds the threshold {plain(self.threshold)}, "
            f"and 0 otherwise.\n\n{cases}"
        )


def threshold_unit(rng: Random, level: Level) -> ThresholdUnit:
    if level == "easy":
        weights, values, count = signed_vector(rng, 2, 4), range(4), 8
    elif level == "medium":
        weights, values, count = signed_vector(rng, 4, 0.9, 1), range(2), 9
    else:
        weights, values, count = signed_vector(rng, 3, 0.9, 1), range(-1, 4), 9
    rows = [
        tuple(map(Fraction, row)) for row in rng.sample(list(product(values, repeat=len(weights))), count)
    ]
    # The threshold goes between two sums, so that at least three cases lie on each side and none on it.
    sums = sorted(dot(weights, row) for row in rows)
    place = rng.randint(3, count - 3)
    threshold = round_to((sums[place - 1] + sums[place]) / 2, 1)
    if threshold in sums or threshold == 0:
        raise Degenerate("The threshold is zero, or a case lies on it.")
    return ThresholdUnit(weights, threshold, rows)


@topic.calculation(
    "perceptron-firing-count",
    "Cases on which a perceptron fires",
    draws=threshold_unit,
    answer=Count(lowest=0),
    names=["perceptron", "Rosenblatt's perceptron", "threshold logic unit", "linear threshold unit"],
)
def perceptron_firing_count(unit: ThresholdUnit) -> Solution:
    sums = [dot(unit.weights, row) for row in unit.rows]
    threshold = unit.threshold
    rows = ((number, total, int(total > threshold)) for number, total in enumerate(sums, 1))
    return Solution(
        question="For how many of these cases is the **output 1**?",
        value=sum(total > threshold for total in sums),
        steps=[
            rf"Work out $\sum w_i x_i$ for each case, and compare it with {plain(threshold)}.",
            table(["Case", "Weighted sum", "Output"], rows),
        ],
        mistakes={
            "That adds the threshold to the sum, as if it were a bias. The sum must exceed it.": sum(
                total + threshold > 0 for total in sums
            ),
        },
        droppable_mistakes={
            "That counts the cases below the threshold, whose output is 0.": sum(
                total < threshold for total in sums
            ),
            "That rounds the sum, which puts the threshold at 0.5.": sum(2 * total >= 1 for total in sums),
            "That compares the sums with 0, not with the threshold.": sum(total > 0 for total in sums),
        },
        ceiling=len(sums),
    )
