"""Other right methods than the worked solution's, each rounded along the way as on paper."""

from itertools import islice
from random import Random

import numpy as np
import pytest

from quizzes.calculations.catalogue import CALCULATIONS

# A student rounds a half away from zero, where its float may lie just short of it.
HALF_UP = 1e-9


def by_the_inverse(x, y, strength=0):
    return round(1 / (np.dot(x, x) + strength), 5) * np.dot(x, y)


def by_the_shrinking_factor(w, eta, a, c):
    return c + (w - c) * round((1 - 2 * a * eta) ** 2, 3)


def by_the_likelihood(labels, probabilities):
    likelihood = np.prod(np.where(labels, probabilities, 1 - np.array(probabilities)))
    return -np.log(round(likelihood + HALF_UP, 3)) / len(labels)


def by_the_unit_normal(w, b, x):
    return np.dot(np.round(np.array([*w, b]) / np.linalg.norm(w), 3), [*x, 1])


METHODS = {
    "normal-equation": by_the_inverse,
    "ridge-slope": by_the_inverse,
    "gradient-descent-two-steps": by_the_shrinking_factor,
    "log-loss": by_the_likelihood,
    "svm-distance-to-boundary": by_the_unit_normal,
}


@pytest.mark.parametrize("id", METHODS)
def test_another_right_method_earns_full_credit(id):
    for question in islice(CALCULATIONS[id].variants(Random(0)), 200):
        value = METHODS[id](**question.about.given)
        typed = f"{value + np.sign(value) * HALF_UP:.2f}"
        assert question.mark(question.read(question.shown(), typed)).credit == 1, question.stem


@pytest.mark.parametrize("id", ["normal-equation", "ridge-slope"])
def test_the_stem_says_how_many_places_an_inverse_needs(id):
    assert "Keep five decimals or more" in CALCULATIONS[id].numeric(Random(0)).stem
