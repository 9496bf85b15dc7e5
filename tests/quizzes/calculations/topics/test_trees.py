import statistics
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import numpy as np
import pytest
from scipy import special, stats
from sklearn import config_context
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingRegressor
from sklearn.tree import DecisionTreeClassifier

from quizzes.calculations.catalogue import CALCULATIONS, calculations_for
from quizzes.calculations.data.node import SETTINGS, Node
from quizzes.calculations.topics.trees import topic
from quizzes.calculations.topics.trees.one_tree import Limits, Splits, feature_importance
from quizzes.calculations.topics.trees.quantities import QUANTITIES
from quizzes.calculations.topics.trees.sequential_ensembles import Boosting, Round
from tests.quizzes.calculations.oracles import oracle_test


def grown(*nodes, criterion="gini"):
    """A tree whose one feature tells which of the nodes an example belongs to."""
    rows = [(side, label, count) for side, counts in enumerate(nodes) for label, count in enumerate(counts)]
    sides, labels, counts = np.array(rows).T
    with config_context(skip_parameter_validation=True):
        return DecisionTreeClassifier(criterion=criterion).fit(sides[:, None], labels, counts).tree_


def split_gini(left, right):
    tree = grown(left, right)
    return np.average(tree.impurity[1:], weights=tree.weighted_n_node_samples[1:])


def decrease(criterion):
    return lambda left, right: grown(left, right, criterion=criterion).compute_feature_importances(False)[0]


def leaf_probability(tree, values, asked_class):
    while "counts" not in tree:
        assert values[tree["feature"]] != tree["threshold"]
        tree = tree["low" if values[tree["feature"]] < tree["threshold"] else "high"]
    return np.mean(np.repeat(range(len(tree["counts"])), tree["counts"]) == asked_class)


@cache
def leaf_counts(depth):
    """Of every binary tree that is no deeper."""
    below = leaf_counts(depth - 1) if depth else ()
    return {1, *(left + right for left, right in product(below, repeat=2))}


def most_leaves(examples, depth, smallest_leaf):
    return max(leaves for leaves in leaf_counts(depth) if leaves * smallest_leaf <= examples)


def by_class(probabilities):
    return np.array([probabilities, 1 - np.array(probabilities)])


def vote_accuracy(accuracies):
    outcomes = [each for each in product((0, 1), repeat=3) if sum(each) >= 2]
    return stats.bernoulli.pmf(outcomes, accuracies).prod(axis=1).sum()


def learner_weight(weights, missed):
    # With nothing to split on, the stump predicts the weightier class, and so misses just these.
    labels = [place in missed for place in range(len(weights))]
    with config_context(skip_parameter_validation=True):
        model = AdaBoostClassifier(n_estimators=1).fit(np.zeros((len(weights), 1)), labels, weights)
    return model.estimator_weights_[0]


def instance_weight(weights, missed):
    # The textbooks' other form, with half the weight and both sides moved, must come to the same.
    weights, signs = np.array(weights), np.ones(len(weights))
    signs[missed] = -1
    weights *= np.exp(-np.arctanh(weights @ signs) * signs)
    return weights[missed[0]] / weights.sum()


def boosted(targets, rate, rounds, asked):
    model = GradientBoostingRegressor(n_estimators=rounds, learning_rate=rate, max_depth=None)
    with config_context(skip_parameter_validation=True):
        return model.fit(np.arange(len(targets))[:, None], targets).predict([[asked]])[0]


test_keys_agree_with_the_oracle = oracle_test(
    topic,
    {
        "gini-impurity": lambda counts: grown(counts).impurity[0],
        "entropy": lambda counts: stats.entropy(counts, base=2),
        "split-gini": split_gini,
        "gini-decrease": decrease("gini"),
        "information-gain": decrease("entropy"),
        "leaf-class-probability": leaf_probability,
        "tree-max-leaves": most_leaves,
        "feature-importance": lambda sizes, decreases, uses_feature: np.average(
            uses_feature, weights=np.multiply(sizes, decreases)
        ),
        "hard-vote-count": lambda probabilities, asked_class: np.sum(
            by_class(probabilities).argmax(axis=0) == asked_class
        ),
        "soft-vote-probability": lambda probabilities, asked_class: statistics.fmean(
            by_class(probabilities)[asked_class]
        ),
        "ensemble-average": lambda predictions, weights: np.average(predictions, weights=weights),
        "majority-vote-accuracy": vote_accuracy,
        "random-subspace-count": lambda features, chosen: special.comb(features, chosen, exact=True),
        "adaboost-learner-weight": learner_weight,
        "adaboost-instance-weight": instance_weight,
        "gradient-boosting-update": boosted,
    },
)


def test_gini_from_rounded_shares_is_right():
    # Exactly 0.21875, but 1 - 0.88² - 0.13² = 0.2087.
    question = CALCULATIONS["gini-impurity"].ask(Node((1, 7), SETTINGS[0]), Random(0), "numeric", "easy")
    assert question.answer == Fraction(7, 32)
    credits = [
        question.mark(question.read(question.shown(), typed)).credit for typed in ("0.22", "0.21", "0.20")
    ]
    assert credits == [1, 1, 0]


@pytest.mark.parametrize(
    ("id", "data", "key"),
    [
        ("tree-max-leaves", Limits(SETTINGS[0], examples=125, depth=4, smallest_leaf=10), "12"),
        ("tree-max-leaves", Limits(SETTINGS[0], examples=200, depth=4, smallest_leaf=10), "16"),
        # Two weights of 0.1 grow to 0.4, and all ten then add up to 1.6.
        ("adaboost-instance-weight", Round(SETTINGS[0], (1,) * 10, (0, 1)), "0.25"),
        # From 40 to 42, then to 43.8.
        ("gradient-boosting-update", Boosting(QUANTITIES[0], (60, 25, 35), Fraction(1, 10), 2, 0), "43.8"),
    ],
)
def test_a_worked_case(id, data, key):
    assert CALCULATIONS[id].solve(data).value == Fraction(key)


def test_feature_importance_is_that_of_a_fitted_tree():
    rng = np.random.default_rng(0)
    features = rng.normal(size=(200, 3))
    model = DecisionTreeClassifier(max_depth=3, random_state=0).fit(features, features.sum(axis=1) > 0)
    tree = model.tree_
    inner = np.flatnonzero(tree.children_left >= 0)
    mass = tree.impurity * tree.n_node_samples
    drops = (mass - mass[tree.children_left] - mass[tree.children_right]) / tree.n_node_samples
    names, sizes = tuple(map(str, tree.feature[inner])), tuple(tree.n_node_samples[inner].tolist())
    splits = Splits(SETTINGS[0], names, sizes, tuple(map(Fraction, drops[inner])), asked="0")
    assert feature_importance(splits).value == pytest.approx(model.feature_importances_[0])


@pytest.mark.parametrize(
    ("name", "elsewhere"),
    [
        ("Entropy", "Rises when an impurity dissolves in a crystal."),
        ("Leaf", "The organ in which a tree makes sugar."),
        ("Leaf node", "The place on a stem from which a leaf grows."),
        ("Classification tree", "Shows how species are related."),
        ("Ensemble", "A group of musicians who play together."),
        ("Majority vote", "More than half of the ballots cast."),
        ("GBM", "Glioblastoma, a tumour of the brain."),
    ],
)
def test_other_subjects_bring_in_nothing(name, elsewhere):
    assert calculations_for([name], f"{name}\n{elsewhere}") == []
