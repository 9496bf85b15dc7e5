from fractions import Fraction
from itertools import count
from random import Random

import numpy as np
import pytest
from scipy import optimize, stats
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder

from quizzes.calculations.catalogue import CALCULATIONS, calculations_for
from quizzes.calculations.data.measurements import MEASURES, Sample
from quizzes.calculations.topics.feature_engineering import topic
from quizzes.calculations.topics.feature_engineering.derived import Person
from quizzes.calculations.topics.feature_engineering.scaling import Column
from tests.quizzes.calculations.oracles import oracle_test


def min_max(values, value):
    return MinMaxScaler().fit(np.array(values)[:, None]).transform([[value]])[0, 0]


def encoded_columns(levels, drop=None):
    rows = np.arange(max(levels))[:, None] % levels
    return len(OneHotEncoder(drop=drop).fit(rows).get_feature_names_out())


def most_features(instances, test_percent):
    training = instances - instances * test_percent / 100
    return next(features for features in count() if 10 * (features + 1) > training)


test_keys_agree_with_the_oracle = oracle_test(
    topic,
    {
        "min-max-scaling": min_max,
        "standardize-from-data": lambda values, value: stats.zmap([value], values)[0],
        "one-hot-column-count": lambda levels, numeric: encoded_columns(levels),
        "dummy-variable-count": lambda levels, numeric: encoded_columns(levels, drop="first"),
        "mean-encoding": lambda categories, targets, asked: np.average(
            targets, weights=np.array(categories) == asked
        ),
        "equal-width-bin": lambda values, value, bins: np.digitize(
            value, np.histogram_bin_edges(values, bins)
        ),
        "body-mass-index": lambda kg, cm: optimize.brentq(lambda bmi: bmi * cm * cm - 10_000 * kg, 1, 100),
        "max-features-for-instances": most_features,
        "min-instances-for-features": lambda levels, numeric: 10 * (numeric + encoded_columns(levels)),
    },
)


def test_a_new_value_beyond_the_training_range_is_not_clipped():
    column = Column(Sample((30, 20, 40, 25), MEASURES[0]), 45)
    question = CALCULATIONS["min-max-scaling"].ask(column, Random(0), "numeric", "hard")
    assert question.answer == Fraction(5, 4)
    assert "without clipping" in question.stem


def test_a_body_mass_index_from_a_rounded_square_is_right():
    # 82 / 2.4025 = 34.13, but 82 / 2.40 = 34.17.
    question = CALCULATIONS["body-mass-index"].ask(Person(Fraction(82), 155), Random(0), "numeric", "medium")
    credits = [
        question.mark(question.read(question.shown(), each)).credit for each in ("34.1", "34.2", "34.3")
    ]
    assert credits == [1, 1, 0]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Normalization", "Splitting a database's tables so that no fact is stored twice."),
        ("Scaling", "How an animal's features change with its size."),
        ("Derived feature", "A trait that arose after a lineage split from its ancestor."),
        ("Body mass index", "A rough measure of body fat."),
        ("Dummy variable", "The variable of integration."),
    ],
)
def test_another_meaning_brings_in_nothing(name, text):
    assert calculations_for([name], f"{name}\n{text}") == []
