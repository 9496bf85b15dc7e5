"""How one training case changes a neuron's weight."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Real, round_to
from quizzes.calculations.data.weights import signed
from quizzes.calculations.sigmoid import sigmoid
from quizzes.calculations.solution import Level, Number, Solution
from quizzes.calculations.topics.neural_networks.neurons import TASKS, Neuron, neuron, sigmoid_working
from quizzes.calculations.topics.neural_networks.registry import topic
from quizzes.calculations.writing import equation, frac, plain, tex, times
from quizzes.kinds.values import Json


@dataclass(frozen=True, slots=True)
class Misclassified:
    unit: Neuron
    rate: Fraction
    # Which weight is asked for.
    asked: int
    states_output: bool = True

    @property
    def output(self) -> int:
        return int(self.unit.net_input > 0)

    @property
    def label(self) -> int:
        return 1 - self.output

    @property
    def given(self) -> Json:
        return {**self.unit.given, "label": self.label, "rate": float(self.rate), "asked": self.asked}

    def present(self, rng: Random) -> str:
        outcome = f", but the perceptron outputs {self.output}" if self.states_output else ""
        return (
            f"A perceptron {rng.choice(TASKS)}. It outputs 1 if the weighted sum plus its bias of "
            f"{plain(self.unit.bias)} is above 0, and 0 otherwise. Labels are 0 and 1 too. "
            f"This training case has label {self.label}{outcome}.\n\n{self.unit.as_table()}"
        )


def misclassified(rng: Random, level: Level) -> Misclassified:
    unit = neuron(rng, level)
    while unit.net_input == 0:
        unit = neuron(rng, level)
    rate = Fraction(rng.choice((5, 10, 20, 25) if level == "medium" else (10, 20, 30, 50)), 100)
    return Misclassified(unit, rate, rng.randrange(len(unit.inputs)), states_output=level != "hard")


@topic.calculation(
    "perceptron-update",
    "Perceptron weight update",
    draws=misclassified,
    answer=Real(decimals=2),
    names=["perceptron", "perceptron learning rule", "perceptron update rule", "perceptron training"],
)
def perceptron_update(case: Misclassified) -> Solution:
    i = case.asked + 1
    w, x = case.unit.weights[case.asked], case.unit.inputs[case.asked]
    error = case.label - case.output
    change = case.rate * error * x
    return Solution(
        question=f"The learning rate is {plain(case.rate)}. What is the **weight of $x_{i}$** after one "
        "update by the perceptron learning rule?",
        value=w + change,
        steps=[
            *([] if case.states_output else [*case.unit.working(), f"So the output is {case.output}."]),
            "The weight changes by the learning rate, times the error (label minus output), times its input.",
            equation(r"y - \hat{y}", f"{case.label} - {case.output}", error),
            equation(rf"\Delta w_{i}", times(case.rate, error, x), change),
            equation(f"w_{i}", f"{tex(w)} + {times(change)}", w + change),
        ],
        mistakes={
            "That moves the weight the wrong way. The error is the label minus the output.": w - change,
            "That leaves out the learning rate.": w + error * x,
            "That leaves out the input. The change is in proportion to it.": w + case.rate * error,
            "That is the old weight. The output was wrong, so the weight changes.": w,
        },
        droppable_mistakes={
            "That is the change alone. Add it to the old weight.": change,
            "That uses an error of size 2, as if the labels were −1 and +1.": w + 2 * change,
        },
    )


@dataclass(frozen=True, slots=True)
class OutputUnit:
    x: Fraction
    label: int
    # The unit's output, or its net input if the student must apply the sigmoid.
    stated: Fraction
    states_net_input: bool = False

    @property
    def output(self) -> Number:
        return sigmoid(self.stated) if self.states_net_input else self.stated

    @property
    def given(self) -> Json:
        name = "net_input" if self.states_net_input else "output"
        return {"x": float(self.x), "label": self.label, name: float(self.stated)}

    def present(self, rng: Random) -> str:
        stated = "net input is $z" if self.states_net_input else "output is $o"
        return (
            f"A network that {rng.choice(TASKS)} ends in one neuron with a logistic sigmoid activation. "
            f"On a case with label $y = {self.label}$, that neuron's {stated} = {tex(self.stated)}$. "
            f"One of its weights, $w$, multiplies the input $x = {tex(self.x)}$."
        )


def output_unit(rng: Random, level: Level) -> OutputUnit:
    label = rng.randint(0, 1)
    x = Fraction(rng.randint(2, 6)) if level == "easy" else signed(rng, 3, 1)
    if level == "hard":
        return OutputUnit(x, label, signed(rng, 2, 1), states_net_input=True)
    # With an output in tenths, no product on the way has more than three decimals.
    return OutputUnit(x, label, Fraction(rng.randint(1, 9), 10))


@topic.calculation(
    "backprop-gradient",
    "Gradient by backpropagation",
    draws=output_unit,
    answer=Real(decimals=3),
    names=["backprop", "backpropagation algorithm", "error backpropagation"],
    ambiguous_names=["backpropagation", "backward pass"],
)
def backprop_gradient(unit: OutputUnit) -> Solution:
    o, y, x = unit.output, unit.label, unit.x
    slope = o * (1 - o)
    gradient = (o - y) * slope * x
    outputs = [round_to(o, places) for places in (2, 3, 4)]
    advice = " Keep at least four decimal places along the way." if unit.states_net_input else ""
    # How far four-place working can stray, in whichever order the factors are multiplied.
    drifts = (-0.0003, 0.0003) if unit.states_net_input else ()
    return Solution(
        question=r"The loss is $L = \tfrac{1}{2}(o - y)^2$, where $o$ is the output. "
        rf"What is the **gradient** $\partial L / \partial w$?{advice}",
        value=gradient,
        steps=[
            *([sigmoid_working(unit.stated)] if unit.states_net_input else []),
            "By the chain rule the gradient is the product of three slopes, with $z$ for the net input.",
            equation(_slope("L", "o"), "o - y", o - y),
            equation(_slope("o", "z"), "o(1 - o)", slope),
            equation(_slope("z", "w"), "x", x),
            equation(_slope("L", "w"), r"(o - y)\,o(1 - o)\,x", gradient),
        ],
        mistakes={
            "That leaves out the sigmoid's slope, $o(1 - o)$.": (o - y) * x,
            "That leaves out the input $x$. It is the gradient for the bias.": (o - y) * slope,
            "The sign is reversed. The loss's slope is $o - y$, not $y - o$.": -gradient,
        },
        droppable_mistakes={"That is twice the gradient. The ½ in the loss cancels the 2.": 2 * gradient},
        also_right=[
            *((each - y) * each * (1 - each) * x for each in outputs),
            *((outputs[1] - y) * round_to(slope, places) * x for places in (3, 4)),
            *(round_to((o - y) * slope, places) * x for places in (3, 4)),
            *(gradient + drift for drift in drifts),
        ],
    )


def _slope(of: str, by: str) -> str:
    return frac(rf"\partial {of}", rf"\partial {by}")
