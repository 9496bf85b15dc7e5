from fractions import Fraction
from random import Random

import numpy as np
import pytest
from scipy.spatial import distance
from sklearn.metrics import hinge_loss
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from quizzes.calculations.catalogue import CALCULATIONS, calculations_for
from quizzes.calculations.topics.neighbours_and_margins import topic
from quizzes.calculations.topics.neighbours_and_margins.margins import Hyperplane
from quizzes.calculations.topics.neighbours_and_margins.slack import ScoredCases, Tube
from tests.quizzes.calculations.oracles import oracle_test


def shortest_step(w, change):
    """The shortest move that changes the score by this much."""
    return np.linalg.norm(np.linalg.lstsq([w], [change])[0])


def signed_distance(w, b, x):
    score = np.dot(w, x) + b
    return np.sign(score) * shortest_step(w, -score)


def violations(labels, scores):
    return sum(score < 1 if label == 1 else score > -1 for label, score in zip(labels, scores, strict=True))


test_keys_agree_with_the_oracle = oracle_test(
    topic,
    {
        "euclidean-distance": lambda a, c: distance.euclidean(a, c),
        "manhattan-distance": lambda a, c: distance.cityblock(a, c),
        "knn-vote-share": lambda points, outcomes, query, k: (
            KNeighborsClassifier(k, algorithm="kd_tree").fit(points, outcomes).predict_proba([query])[0, 1]
        ),
        "knn-regression": lambda points, outcomes, query, k: (
            KNeighborsRegressor(k, algorithm="kd_tree").fit(points, outcomes).predict([query])[0]
        ),
        "svm-distance-to-boundary": signed_distance,
        "svm-margin-width": lambda w, b, x: shortest_step(w, 2),
        "svm-margin-violation-count": violations,
        "hinge-loss": lambda labels, scores: hinge_loss(labels, scores),
        "epsilon-insensitive-loss": lambda epsilon, residuals: np.abs(
            residuals - np.clip(residuals, -epsilon, epsilon)
        ).sum(),
    },
)


def vector(text):
    return tuple(map(Fraction, text.split()))


@pytest.mark.parametrize(
    ("id", "data", "key"),
    [
        ("svm-distance-to-boundary", Hyperplane(vector("3 -4"), Fraction(2), vector("1 3")), "-1.4"),
        ("svm-margin-width", Hyperplane(vector("3 -4"), Fraction(2), vector("1 3")), "0.4"),
        ("svm-margin-violation-count", ScoredCases((1, -1, -1, 1), vector("0.5 -1.5 1.2 -0.3")), "3"),
        ("epsilon-insensitive-loss", Tube(Fraction(2), vector("5 -1 -3")), "4"),
    ],
)
def test_worked_examples(id, data, key):
    assert CALCULATIONS[id].ask(data, Random(0), "numeric", "easy").answer == Fraction(key)


def test_a_distance_from_a_rounded_norm_is_right():
    # 9 / √5 is 4.0249, and 9 / 2.236 is 4.0250.
    plane = Hyperplane(vector("1 2"), Fraction(2), vector("1 3"))
    question = CALCULATIONS["svm-distance-to-boundary"].ask(plane, Random(0), "numeric", "easy")
    credits = [question.mark(question.read(question.shown(), t)).credit for t in ("4.02", "4.03", "4.04")]
    assert credits == [1, 1, 0]


@pytest.mark.parametrize(
    ("name", "card"),
    [
        ("Margin", "Profit as a share of revenue."),
        ("SVC", "The vein that drains the upper body."),
        ("Nearest neighbour", "The closest atom in a crystal."),
    ],
)
def test_other_subjects_bring_in_nothing(name, card):
    assert calculations_for([name], f"{name}\n{card}") == []
