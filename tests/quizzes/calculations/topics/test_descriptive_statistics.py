import statistics
from fractions import Fraction
from itertools import islice
from random import Random

import numpy as np
import pytest
from scipy import stats
from sklearn.impute import SimpleImputer
from sklearn.neighbors import KernelDensity

from quizzes.calculations.catalogue import CALCULATIONS, calculations_for
from quizzes.calculations.data.measurements import MEASURES, Sample
from quizzes.calculations.topics.descriptive_statistics import topic
from quizzes.calculations.topics.descriptive_statistics.normal import Band, Normal, Tail
from quizzes.calculations.topics.descriptive_statistics.quartiles import Listed, Plotted
from quizzes.markup import figures_as_words
from tests.quizzes.calculations.oracles import oracle_test

PARCELS = MEASURES[0]


def filled_in(values, missing=0):
    return SimpleImputer().fit(np.array([*values, *[np.nan] * missing])[:, None]).statistics_[0]


def quartiles(values=None, five_numbers=None):
    return np.percentile(values or five_numbers, [25, 75], method="averaged_inverted_cdf")


def rule_share_below(limit, mean, sd):
    """Adds up the slices of the bell, as a textbook's picture labels them."""
    slices = [0.0015, 0.0235, 0.135, 0.34, 0.34, 0.135, 0.0235]
    share = sum(each for z, each in enumerate(slices, start=-3) if mean + z * sd <= limit)
    assert share == pytest.approx(statistics.NormalDist(mean, sd).cdf(limit), abs=0.005)
    return share


def tail_count(mean, sd, limit, cases):
    below = rule_share_below(limit, mean, sd)
    return cases * min(below, 1 - below)


def box_density(values, point, half_width):
    fitted = KernelDensity(kernel="tophat", bandwidth=half_width).fit(np.array(values)[:, None])
    return np.exp(fitted.score_samples([[point]]))[0]


test_keys_agree_with_the_oracle = oracle_test(
    topic,
    {
        "mean": filled_in,
        "median": lambda values: np.median(values),
        "sample-variance": lambda values: statistics.variance(values),
        "population-standard-deviation": lambda values: statistics.pstdev(values),
        "z-score": lambda mean, sd, value, z: statistics.NormalDist(mean, sd).zscore(value),
        "value-from-z-score": lambda mean, sd, value, z: statistics.NormalDist(mean, sd).inv_cdf(
            statistics.NormalDist().cdf(z)
        ),
        "empirical-rule-share": lambda low, high, **normal: (
            rule_share_below(high, **normal) - rule_share_below(low, **normal)
        ),
        "empirical-rule-tail-count": tail_count,
        "first-quartile": lambda **data: quartiles(**data)[0],
        "interquartile-range": lambda **data: np.ptp(quartiles(**data)),
        "outlier-upper-fence": lambda **data: quartiles(**data) @ [-1.5, 2.5],
        "outlier-lower-fence": lambda **data: quartiles(**data) @ [2.5, -1.5],
        "pearson-r": lambda x, y: stats.pearsonr(x, y).statistic,
        "kernel-density-at-point": box_density,
    },
)

# Sorted: 30 33 36 37 | 41 44 49 62, so the quartiles are 34.5 and 46.5.
EIGHT = Listed(Sample((41, 30, 62, 36, 49, 33, 44, 37), PARCELS))


@pytest.mark.parametrize(
    ("id", "data", "key"),
    [
        ("outlier-upper-fence", EIGHT, "64.5"),
        ("outlier-lower-fence", EIGHT, "16.5"),
        ("empirical-rule-share", Band(Normal(40, 5, PARCELS), below=1, above=2), "0.815"),
        ("empirical-rule-tail-count", Tail(Normal(40, 5, PARCELS), z=-3, cases=4000), "6"),
    ],
)
def test_worked_cases(id, data, key):
    assert CALCULATIONS[id].ask(data, Random(0), "numeric", "medium").answer == Fraction(key)


def test_a_box_plot_can_be_answered_from_its_words():
    plot = Plotted((20, 30, 35, 50, 65), PARCELS)
    question = CALCULATIONS["interquartile-range"].ask(plot, Random(0), "numeric", "easy")
    assert "the box runs from 30 to 50" in figures_as_words(question.stem)
    assert question.answer == 20


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Median", "A nerve that runs down the forearm."),
        ("Outlier", "Younger rock surrounded by older rock."),
        ("Variance", "How much an ML model changes with its training set."),
        ("Mean", "Aristotle's middle way between two vices."),
    ],
)
def test_another_meaning_brings_in_no_statistics(name, text):
    assert not [each for each in calculations_for([name], text) if each.topic == topic.title]


def test_squaring_a_rounded_standard_deviation_gives_a_right_variance():
    for question in islice(CALCULATIONS["sample-variance"].variants(Random(1)), 100):
        typed = f"{round(np.std(question.about.given['values'], ddof=1), 3) ** 2:.2f}"
        assert question.mark(question.read(question.shown(), typed)).credit == 1
