import statistics
from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
import pytest
from scipy import stats
from sklearn.model_selection import KFold, LeaveOneOut, ParameterGrid, StratifiedKFold, train_test_split

from quizzes.calculations.catalogue import CALCULATIONS, calculations_for
from quizzes.calculations.data.datasets import PROJECTS, Dataset
from quizzes.calculations.topics.splitting import topic
from quizzes.calculations.topics.splitting.bootstrap import Toy
from tests.quizzes.calculations.oracles import oracle_test


def training_rows(instances, test_percent, validation_percent=0):
    rows = np.arange(instances)
    for percent in filter(None, (test_percent, validation_percent)):
        held_out, rest = divmod(instances * percent, 100)
        assert rest == 0
        rows, _ = train_test_split(rows, test_size=held_out, shuffle=False)
    return rows


def last_round(folds, **data):
    """The last, because it is the first folds that take any remainder."""
    rounds = list(KFold(folds).split(training_rows(**data)))
    assert len(rounds[0][1]) == len(rounds[-1][1])
    return rounds[-1]


def positives_in_a_fold(folds, positives, **data):
    labels = training_rows(**data) < positives
    (count,) = {labels[fold].sum() for _, fold in StratifiedKFold(folds).split(labels, labels)}
    return count


def candidates(lengths):
    return ParameterGrid({str(place): range(length) for place, length in enumerate(lengths)})


def fits(models, folds):
    return sum(1 for _ in product(models, KFold(folds).split(np.arange(folds))))


def distinct(**data):
    n = len(training_rows(**data))
    return n * round(stats.binom.sf(0, 10**6, 10**-6), 3)


test_keys_agree_with_the_oracle = oracle_test(
    topic,
    {
        "holdout-train-size": lambda **split: len(training_rows(**split)),
        "three-way-train-size": lambda **split: len(training_rows(**split)),
        "kfold-train-size": lambda **cv: len(last_round(**cv)[0]),
        "kfold-validation-size": lambda **cv: len(last_round(**cv)[1]),
        "kfold-fit-count": lambda models, folds: sum(fits(range(count), folds) for count in models),
        "kfold-mean-score": lambda scores: statistics.fmean(scores),
        "loocv-fit-count": lambda **data: LeaveOneOut().get_n_splits(training_rows(**data)),
        "stratified-fold-positives": positives_in_a_fold,
        "gridsearch-candidate-count": lambda lengths, folds: len(candidates(lengths)),
        "gridsearch-fit-count": lambda lengths, folds: fits(candidates(lengths), folds),
        "bootstrap-oob-probability": lambda instances: stats.binom.pmf(0, instances, 1 / instances),
        "bootstrap-distinct-count": distinct,
        "bootstrap-oob-count": lambda instances, bag: len(np.setdiff1d(np.arange(instances) + 1, bag)),
        "bootstrap-standard-error": lambda values: statistics.stdev(values),
    },
    few={"bootstrap-oob-probability": 23},
)


def credits(id, data, *typed):
    question = CALCULATIONS[id].ask(data, Random(0), "numeric", "medium")
    return [question.mark(question.read(question.shown(), each)).credit for each in typed]


def test_the_out_of_bag_chance_is_the_share_of_all_samples_that_miss_an_instance():
    missing = sum(0 not in sample for sample in product(range(4), repeat=4))
    question = CALCULATIONS["bootstrap-oob-probability"].ask(Toy(4), Random(0), "numeric", "easy")
    assert question.answer == Fraction(missing, 4**4)


def test_the_out_of_bag_chance_from_a_rounded_base_is_right():
    # (5/6)⁶ = 0.3349, but 0.833⁶ = 0.3341.
    assert credits("bootstrap-oob-probability", Toy(6), "0.335", "0.334", "0.368") == [1, 1, 0]


def test_the_distinct_count_from_the_exact_share_is_right():
    # 0.632 × 4,000 = 2,528, and the exact expectation is 2,528.67.
    data = Dataset(4000, PROJECTS[0])
    assert credits("bootstrap-distinct-count", data, "2528", "2529", "2530") == [1, 1, 0]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Bootstrapping", "Starting a company without outside money."),
        ("Grid search", "Officers walk a crime scene in crossing lanes."),
        ("Stratification", "The layering of a society into classes."),
        ("Holdout", "A creditor who refuses a settlement."),
    ],
)
def test_another_meaning_brings_in_nothing(name, text):
    assert calculations_for([name], f"{name}\n{text}") == []
