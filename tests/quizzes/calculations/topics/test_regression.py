import math
import re
from fractions import Fraction
from itertools import islice, product
from random import Random

import numpy as np
import pytest
from scipy import optimize, stats
from scipy.spatial import distance
from sklearn import config_context, metrics
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import PolynomialFeatures

from quizzes.calculations.catalogue import CALCULATIONS, calculations_for
from quizzes.calculations.topics.regression import topic
from quizzes.calculations.topics.regression.predictions import MEASURED, Predictions
from quizzes.calculations.writing import combination
from tests.quizzes.calculations.oracles import oracle_test


@pytest.fixture(autouse=True)
def unchecked_arguments():
    with config_context(skip_parameter_validation=True, assume_finite=True):
        yield


def on_predictions(metric):
    return lambda actual, predicted: metric(actual, predicted)


def linear_prediction(intercept, weights, inputs):
    model = LinearRegression()
    model.coef_, model.intercept_ = np.array(weights), intercept
    return model.predict([inputs])[0]


def intercept(x=None, y=None, means=None, slope=None):
    if means:
        x, y = [means[0] - 1, means[0] + 1], [means[1] - slope, means[1] + slope]
    return np.polyfit(x, y, 1)[1]


def residuals_of_fit(features, y):
    design = np.column_stack([np.ones(len(y)), features])
    return y - design @ np.linalg.lstsq(design, y)[0]


def data_with(r2, n, predictors):
    """Features and a target whose least-squares fit has exactly this R²."""
    noise = np.random.default_rng(0).normal(size=(n, predictors + 1))
    axes = np.linalg.qr(noise - noise.mean(axis=0))[0]
    return axes[:, :-1], math.sqrt(r2) * axes[:, 0] + math.sqrt(1 - r2) * axes[:, -1]


def explained_share(r, others):
    x, across = np.array([1, 1, -1, -1]), np.array([1, -1, 1, -1])
    y = r * x + math.sqrt(1 - r * r) * across
    assert np.corrcoef(x, y)[0, 1] == pytest.approx(r)
    return 1 - np.var(residuals_of_fit(x, y)) / np.var(y)


def adjusted(r2, n, predictors):
    features, y = data_with(r2, n, predictors)
    return 1 - np.var(residuals_of_fit(features, y), ddof=predictors + 1) / np.var(y, ddof=1)


def standardized(slope, sx, sy):
    x = sx * np.array([1, 1, -1, -1])
    y = slope * x + math.sqrt(sy**2 - (slope * sx) ** 2) * np.array([1, -1, 1, -1])
    return np.polyfit(x / x.std(), y / y.std(), 1)[0]


def mean_squared_gap(bias, variance, noise):
    gaps = [bias + a * math.sqrt(variance) - b * math.sqrt(noise) for a, b in product((1, -1), repeat=2)]
    return np.mean(np.square(gaps))


test_keys_agree_with_the_oracle = oracle_test(
    topic,
    {
        "linear-prediction": linear_prediction,
        "least-squares-slope": lambda x, y: stats.linregress(x, y).slope,
        "least-squares-intercept": intercept,
        "normal-equation": lambda x, y: np.linalg.lstsq(np.c_[x], y)[0][0],
        "sum-squared-errors": on_predictions(distance.sqeuclidean),
        "mse": on_predictions(metrics.mean_squared_error),
        "rmse": on_predictions(metrics.root_mean_squared_error),
        "mae": on_predictions(metrics.mean_absolute_error),
        "r-squared": on_predictions(metrics.r2_score),
        "r-squared-from-r": explained_share,
        "adjusted-r-squared": adjusted,
        "standardized-beta": standardized,
        "polynomial-prediction": lambda coefficients, x: np.polyval(coefficients[::-1], x),
        "polynomial-feature-count": lambda features, degree: (
            PolynomialFeatures(degree, include_bias=False).fit(np.zeros((1, features))).n_output_features_
        ),
        "total-error": mean_squared_gap,
        "bias-from-total-error": lambda total, variance, noise: optimize.brentq(
            lambda bias: mean_squared_gap(bias, variance, noise) - total, 0, total
        ),
    },
)


def test_rmse_from_a_rounded_mse_is_right():
    # The MSE is 2.09/6 = 0.3483, whose root is 0.5902; the root of 0.35 is 0.5916.
    errors = [Fraction(tenths, 10) for tenths in (12, -6, 4, -3, 2, 0)]
    data = Predictions(tuple(20 + each for each in errors), (Fraction(20),) * 6, MEASURED[0])
    question = CALCULATIONS["rmse"].ask(data, Random(0), "numeric", "hard")
    marks = [question.mark(question.read(question.shown(), typed)) for typed in ("0.5916", "0.35")]
    assert [mark.credit for mark in marks] == [1, 0]
    assert "MSE" in marks[1].feedback


def test_the_text_alternative_of_a_scatter_is_enough_to_answer():
    questions = islice(CALCULATIONS["mae"].variants(Random(0), level="medium"), 20)
    plotted = [question for question in questions if "![" in question.stem]
    assert plotted
    for question in plotted:
        heights = [int(y) for y in re.findall(r"\(\d+, (\d+)\)", question.stem)]
        assert metrics.mean_absolute_error(heights[:5], heights[5:]) == pytest.approx(question.answer)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Regression", "A return to an earlier stage of development under stress."),
        ("Slope", "The steepness of a hillside."),
        ("Residual", "What is left of an estate after the gifts in a will."),
        ("MSE", "The mental state examination."),
        ("Cost function", "How a firm's costs depend on its output."),
        ("Logistic regression", "A classifier."),
    ],
)
def test_other_meanings_bring_in_no_regression(name, text):
    assert not [each for each in calculations_for([name], f"{name} {text}") if each.topic == topic.title]


def test_a_model_is_written_with_its_signs_and_without_factors_of_one():
    terms = (-3, ""), (Fraction(-1), "x"), (Fraction("2.5"), "x^2"), (1, "")
    assert combination(*terms) == "- 3 - x + 2.5x^2 + 1"
