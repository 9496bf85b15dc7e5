"""A student who takes another right route, and rounds as they go, gets credit."""

import math
from decimal import ROUND_HALF_UP, Decimal
from itertools import islice
from random import Random

import pytest

from quizzes.calculations.catalogue import CALCULATIONS


def typed(number, places):
    return str(Decimal(f"{number:.10f}").quantize(Decimal(10) ** -places, ROUND_HALF_UP))


def kept(number, places=3):
    return float(typed(number, places))


def shares(counts):
    return [kept(count / sum(counts)) for count in counts]


def gini_from_complements(counts):
    return sum(kept(p * (1 - p)) for p in shares(counts))


def entropy_from_base_ten(counts):
    return -sum(kept(p * kept(kept(math.log10(p)) / 0.301)) for p in shares(counts))


def gain_from_base_ten(left, right):
    sides = zip(shares([sum(left), sum(right)]), (left, right), strict=True)
    after = sum(kept(weight * entropy_from_base_ten(child)) for weight, child in sides)
    return entropy_from_base_ten(list(map(sum, zip(left, right, strict=True)))) - after


def alpha_from_two_logarithms(weights, missed):
    error = sum(weights[place] for place in missed)
    return kept(math.log(1 - error)) - kept(math.log(error))


def variance_from_what_is_lost(variances, **given):
    return 1 - sum(shares(variances)[given["kept"] :])


def sigmoid_from_positive_exponent(x, w, b):
    power = kept(math.exp(b + sum(value * weight for value, weight in zip(x, w, strict=True))))
    return power / (1 + power)


def state_from_exponentials(inputs, input_weight, feedback_weight):
    state = 0
    for x in inputs:
        power = kept(math.exp(2 * (input_weight * x + kept(feedback_weight * kept(state)))))
        state = (power - 1) / (power + 1)
    return state


def normalised_with_one_factor(values, scale, shift):
    mean = sum(values) / len(values)
    deviation = kept(math.sqrt(sum((value - mean) ** 2 for value in values) / len(values)))
    return kept(scale / deviation) * (values[0] - mean) + shift


def gradient_from_left_to_right(x, label, output=None, net_input=None):
    # Where the sigmoid must be worked out, the question asks for four places.
    places = 3 if output else 4
    o = output or kept(1 / (1 + kept(math.exp(-net_input), places)), places)
    return kept(kept((o - label) * o, places) * (1 - o), places) * x


ROUTES = {
    "gini-impurity": gini_from_complements,
    "entropy": entropy_from_base_ten,
    "information-gain": gain_from_base_ten,
    "adaboost-learner-weight": alpha_from_two_logarithms,
    "pca-explained-variance": variance_from_what_is_lost,
    "sigmoid-neuron-output": sigmoid_from_positive_exponent,
    "rnn-state": state_from_exponentials,
    "batch-normalization": normalised_with_one_factor,
    "backprop-gradient": gradient_from_left_to_right,
}


@pytest.mark.parametrize("id", ROUTES)
def test_another_route_with_rounded_steps_is_right(id):
    for question in islice(CALCULATIONS[id].variants(Random(1)), 400):
        answer = typed(ROUTES[id](**question.about.given), question.decimals)
        assert question.mark(question.read(question.shown(), answer)).credit == 1, question.stem
