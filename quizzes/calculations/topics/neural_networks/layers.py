"""Fully connected networks: their size, and a pass through one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from random import Random

from quizzes.calculations.answers import Count, Real
from quizzes.calculations.data.weights import Vector, dot, floats, products, signed, signed_sum, signed_vector
from quizzes.calculations.figures.network import Unit, layer_diagram, weighted_diagram
from quizzes.calculations.solution import Degenerate, Level, Solution
from quizzes.calculations.topics.neural_networks.registry import AMBIGUOUS_ANN, AMBIGUOUS_MLP, ANN, MLP, topic
from quizzes.calculations.writing import added, equation, plain, table, text
from quizzes.kinds.values import Json

_ON_FEATURES = (
    "recognises activities from a watch's sensors",
    "grades wines from their chemistry",
    "sorts customers into segments",
    "diagnoses faults in an engine",
)
_ON_IMAGES = ("reads handwritten symbols", "sorts photographs of clothes", "recognises hand gestures")
_ESTIMATES = ("a change in temperature", "a change in demand", "a robot arm's drift", "a share's return")


@dataclass(frozen=True, slots=True)
class Architecture:
    # From input to output.
    sizes: Sequence[int]
    level: Level

    @property
    def weights(self) -> list[int]:
        return [before * after for before, after in pairwise(self.sizes)]

    @property
    def given(self) -> Json:
        return {"sizes": list(self.sizes)}

    def present(self, rng: Random) -> str:
        inputs, *hidden, outputs = self.sizes
        task = rng.choice(_ON_IMAGES if self.level == "hard" else _ON_FEATURES)
        if self.level == "easy":
            return f"This fully connected network {task}.\n\n{layer_diagram(self.sizes)}"
        if self.level == "hard":
            side = math.isqrt(inputs)
            first = f"an input node for each pixel of a {side} × {side} greyscale image"
        else:
            first = f"{inputs} input nodes"
        return (
            f"A fully connected network {task}. It has {first}, hidden layers of "
            f"{', '.join(map(str, hidden[:-1]))} and {hidden[-1]} nodes in that order, "
            f"and {outputs} output nodes."
        )

    def working(self, *, biases: bool) -> str:
        rows = [(f"{a} → {b}", f"{a} × {b} = {a * b:,}", b) for a, b in pairwise(self.sizes)]
        columns = 3 if biases else 2
        return table(["Layers", "Weights", "Biases"][:columns], (row[:columns] for row in rows))


def architecture(rng: Random, level: Level) -> Architecture:
    if level == "easy":
        return Architecture([rng.randint(2, 6), rng.randint(3, 7), rng.randint(1, 4)], level)
    if level == "medium":
        inputs, widths = rng.randint(5, 30), rng.choices((6, 8, 10, 12, 16, 20, 32), k=2)
    else:
        inputs = rng.choice((12, 16, 20, 24, 28)) ** 2
        widths = rng.choices((20, 32, 50, 64, 100, 128, 200), k=3)
    return Architecture([inputs, *sorted(widths, reverse=True), rng.randint(3, 10)], level)


_ALL_MULTIPLIED = "That multiplies all the layer sizes. Multiply each pair of neighbouring layers, then add."
# In a deep network that product runs into billions, and as an option would tempt nobody.
_PLAUSIBLE_FACTOR = 20


@topic.calculation(
    "mlp-parameter-count",
    "Parameters of a fully connected network",
    draws=architecture,
    answer=Count(),
    names=[*ANN, *MLP, "deep neural network", "fully connected layer"],
    ambiguous_names=[*AMBIGUOUS_ANN, *AMBIGUOUS_MLP, "dense layer", "trainable parameters"],
)
def mlp_parameter_count(net: Architecture) -> Solution:
    weights, biases = sum(net.weights), sum(net.sizes[1:])
    return Solution(
        question="Each hidden node and each output node has one bias. "
        "How many **trainable parameters** does the network have?",
        value=weights + biases,
        steps=[
            "Each node has a weight for every node in the layer before it, and one bias.",
            net.working(biases=True),
            equation(text("weights"), added(*net.weights), weights),
            equation(text("biases"), added(*net.sizes[1:]), biases),
            equation(text("parameters"), added(weights, biases), weights + biases),
        ],
        mistakes={
            "That counts only the weights. The biases are trained too.": weights,
            "That gives the input nodes biases too, but they only pass values on.": weights + sum(net.sizes),
            "That counts one bias for each layer. Each node has its own.": weights + len(net.weights),
        },
        droppable_mistakes={_ALL_MULTIPLIED: math.prod(net.sizes)},
        ceiling=_PLAUSIBLE_FACTOR * weights,
    )


@topic.calculation(
    "mlp-connection-count",
    "Connections in a fully connected network",
    draws=architecture,
    answer=Count(),
    names=[*MLP, "fully connected layer"],
    ambiguous_names=[*AMBIGUOUS_MLP, "dense layer"],
)
def mlp_connection_count(net: Architecture) -> Solution:
    weights = sum(net.weights)
    return Solution(
        question="How many **connections** between nodes does it have? Do not count biases.",
        value=weights,
        steps=[
            "Each node is connected to every node in the next layer, and each connection has one weight.",
            net.working(biases=False),
            equation(text("connections"), added(*net.weights), weights),
        ],
        mistakes={
            "That counts the biases too.": weights + sum(net.sizes[1:]),
            "That counts the nodes, not the connections between them.": sum(net.sizes),
        },
        droppable_mistakes={
            _ALL_MULTIPLIED: math.prod(net.sizes),
            "That leaves out the connections into the output layer.": weights - net.weights[-1],
        },
        ceiling=_PLAUSIBLE_FACTOR * weights,
    )


@dataclass(frozen=True, slots=True)
class SmallNetwork:
    inputs: Vector
    # A row for each hidden unit.
    hidden_weights: Sequence[Vector]
    hidden_biases: Vector
    output_weights: Vector
    output_bias: Fraction

    @property
    def hidden(self) -> list[tuple[Vector, Fraction]]:
        return list(zip(self.hidden_weights, self.hidden_biases, strict=True))

    @property
    def net_inputs(self) -> Vector:
        return tuple(dot(weights, self.inputs) + bias for weights, bias in self.hidden)

    @property
    def given(self) -> Json:
        return {
            "x": floats(self.inputs),
            "hidden_weights": [floats(row) for row in self.hidden_weights],
            "hidden_biases": floats(self.hidden_biases),
            "output_weights": floats(self.output_weights),
            "output_bias": float(self.output_bias),
        }

    def present(self, rng: Random) -> str:
        hidden = [Unit(f"h{number}", *unit) for number, unit in enumerate(self.hidden, 1)]
        figure = weighted_diagram(self.inputs, [hidden, [Unit("y", self.output_weights, self.output_bias)]])
        return (
            f"This network estimates {rng.choice(_ESTIMATES)}. The left circles hold the input values, "
            r"the weights are on the lines, and biases are added. The hidden units use ReLU, $\max(0, z)$. "
            f"The output unit has no activation function.\n\n{figure}"
        )


def small_network(rng: Random, level: Level) -> SmallNetwork:
    largest, places = (4, 0) if level == "easy" else (1.5, 1)
    inputs = signed_vector(rng, 3 if level == "hard" else 2, 4)
    if level != "hard":
        inputs = tuple(map(abs, inputs))
    net = SmallNetwork(
        inputs,
        [signed_vector(rng, len(inputs), largest, places) for _ in range(2)],
        signed_vector(rng, 2, largest, places),
        signed_vector(rng, 2, largest, places),
        signed(rng, largest, places),
    )
    if math.prod(net.net_inputs) >= 0:
        raise Degenerate("ReLU should silence one hidden unit and pass the other.")
    return net


def _relu(values: Sequence[Fraction]) -> Vector:
    return tuple(max(Fraction(), value) for value in values)


@topic.calculation(
    "mlp-forward-pass",
    "Forward pass through a network",
    draws=small_network,
    answer=Real(decimals=2),
    names=[*MLP, "ReLU", "rectified linear unit"],
    ambiguous_names=[*AMBIGUOUS_MLP, "forward pass", "forward propagation"],
)
def mlp_forward_pass(net: SmallNetwork) -> Solution:
    v, b = net.output_weights, net.output_bias
    hidden = _relu(net.net_inputs)
    output = dot(v, hidden) + b
    steps = ["Each unit multiplies its inputs by their weights, and adds the products and its bias."]
    for i, ((weights, bias), z) in enumerate(zip(net.hidden, net.net_inputs, strict=True), 1):
        working = equation(f"z_{i}", signed_sum([*products(weights, net.inputs), bias]), z)
        steps.append(f"{working}, so ReLU gives $h_{i} = {plain(hidden[i - 1])}$.")
    return Solution(
        question="What is the network's **output** $y$?",
        value=output,
        steps=[*steps, equation("y", signed_sum([*products(v, hidden), b]), output)],
        mistakes={
            "That skips ReLU. A hidden unit with a negative net input outputs 0.": dot(v, net.net_inputs) + b,
            "That leaves out the biases.": dot(
                v, _relu([dot(row, net.inputs) for row in net.hidden_weights])
            ),
            "That adds the hidden units' outputs without their weights.": sum(hidden) + b,
        },
        droppable_mistakes={
            "That leaves out the output unit's bias.": output - b,
            "That applies ReLU to the output too. The output unit has no activation function.": max(
                Fraction(), output
            ),
        },
    )
