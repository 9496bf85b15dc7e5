import re
from fractions import Fraction
from itertools import islice
from random import Random

import numpy as np
import pytest
from sklearn.linear_model import SGDRegressor, ridge_regression

from quizzes.calculations.catalogue import CALCULATIONS, calculations_for
from quizzes.calculations.topics.gradient_descent import topic
from quizzes.calculations.topics.gradient_descent.descent import Bowl, DecayingWeight
from quizzes.calculations.topics.gradient_descent.penalties import Penalized, TwoPenalties, Weights
from quizzes.calculations.topics.gradient_descent.schedules import Run, Schedule
from tests.quizzes.calculations.oracles import oracle_test


def slope_of(cost, w):
    """Exact for a quadratic."""
    return (cost(w + 1) - cost(w - 1)) / 2


def one_step(w, eta, gradient=None, a=None, c=None):
    return w - eta * slope_of(lambda v: gradient * v if a is None else a * (v - c) ** 2, w)


def sgd_update(x, y, w, eta):
    model = SGDRegressor(
        penalty=None, fit_intercept=False, learning_rate="constant", eta0=eta, max_iter=1, tol=None
    )
    return model.fit([x[:1]], y[:1], coef_init=[w]).coef_[0]


def updates(instances, batch_size, epochs, held_out_percent):
    training = range(instances)[instances * held_out_percent // 100 :]
    return sum(len(training[::batch_size]) for _ in range(epochs))


def decayed(eta, cut, period, completed):
    for epoch in range(1, completed + 1):
        if epoch % period == 0:
            eta -= cut * eta
    return eta


def stop_epoch(losses, tolerance):
    gains = -np.diff(losses)
    assert not np.isclose(gains, tolerance)[gains > 0].any()
    return np.argmax(gains < tolerance) + 2


def penalty(weights, norm):
    return np.linalg.norm(weights, norm) ** norm


test_keys_agree_with_the_oracle = oracle_test(
    topic,
    {
        "gradient-descent-step": one_step,
        "gradient-descent-two-steps": lambda w, **rest: one_step(one_step(w, **rest), **rest),
        "batch-gradient": lambda x, y, w, eta: slope_of(lambda v: np.mean((v * np.array(x) - y) ** 2), w),
        "sgd-update": sgd_update,
        "weight-decay-step": lambda w, gradient, eta, strength: (
            w - eta * slope_of(lambda v: gradient * v + strength * v**2 / 2, w)
        ),
        "weight-update-count": updates,
        "learning-rate-decay": decayed,
        "tolerance-stop-epoch": stop_epoch,
        "ridge-cost": lambda weights, intercept, strength, sse: sse + strength * penalty(weights, 2),
        "lasso-cost": lambda weights, intercept, strength, sse: sse + strength * penalty(weights, 1),
        "elastic-net-penalty": lambda weights, intercept, l1, l2: (
            l1 * penalty(weights, 1) + l2 * penalty(weights, 2)
        ),
        "ridge-slope": lambda x, y, strength: ridge_regression(np.c_[x], y, strength)[0],
    },
)

TENTH = Fraction(1, 10)
WEIGHTS = Weights((Fraction(3), Fraction(-2)), intercept=Fraction(7))


@pytest.mark.parametrize(
    ("id", "data", "key"),
    [
        # The gradient is 4 × (6 − 1) = 20, and then 4 × (4 − 1) = 12.
        ("gradient-descent-step", Bowl(2, 1, Fraction(6), TENTH, "square"), "4"),
        ("gradient-descent-two-steps", Bowl(2, 1, Fraction(6), TENTH, "expanded"), "2.8"),
        ("weight-decay-step", DecayingWeight(Fraction(2), Fraction(3), TENTH, 5 * TENTH), "1.6"),
        # 800 instances make 12 batches of 64 and one of 32.
        ("weight-update-count", Run(1000, 64, 5, held_out_percent=20), "65"),
        ("learning-rate-decay", Schedule(5 * TENTH, 2 * TENTH, period=10, completed=24), "0.32"),
        ("ridge-cost", Penalized(WEIGHTS, Fraction(2), Fraction(40)), "66"),
        ("lasso-cost", Penalized(WEIGHTS, Fraction(2), Fraction(40)), "50"),
        ("elastic-net-penalty", TwoPenalties(WEIGHTS, Fraction(2), Fraction(4)), "62"),
    ],
)
def test_keys_agree_with_cases_worked_on_paper(id, data, key):
    assert CALCULATIONS[id].ask(data, Random(0), "numeric", "medium").answer == Fraction(key)


def test_the_text_alternative_of_learning_curves_is_enough_to_answer():
    for question in islice(CALCULATIONS["tolerance-stop-epoch"].variants(Random(0), level="medium"), 30):
        validation, training = np.reshape(re.findall(r"epoch \d+: (\d+)", question.stem), (2, -1)).astype(int)
        assert stop_epoch(validation, question.about.given["tolerance"]) == question.answer
        assert (training < validation).all()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Ridge", "Where plates part and the gradient of the sea floor steepens."),
        ("Epoch", "A division of a geological period."),
        ("Tolerance", "A weaker response to a drug after repeated doses."),
        ("Regularization", "Granting legal status to undocumented residents."),
        ("Early stopping", "Ending a clinical trial for clear benefit."),
    ],
)
def test_other_meanings_bring_in_nothing(name, text):
    assert calculations_for([name], f"{name} {text}") == []
