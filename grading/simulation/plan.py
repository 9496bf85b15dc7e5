"""The simulated term's quizzes. Days are counted from today."""

from typing import NamedTuple

KINDS = "kinds-of-learning"
CLASSIFIERS = "evaluating-classifiers"
REGRESSION = "regression"
TREES = "trees-and-ensembles"
CLUSTERING = "clustering"
# How hard each topic is, in logits.
TOPICS = {KINDS: -0.7, CLASSIFIERS: 0.3, REGRESSION: 0.0, TREES: 0.9, CLUSTERING: -0.3}
CALCULATIONS = {
    **dict.fromkeys(("precision", "recall", "accuracy", "specificity", "f1"), CLASSIFIERS),
    **dict.fromkeys(("mse", "mae", "rmse"), REGRESSION),
    "gini-impurity": TREES,
}


class Planned(NamedTuple):
    title: str
    purpose: str
    closes_on: int
    topics: tuple[str, ...]
    # From each topic.
    choices: int
    calculations: tuple[str, ...] = ()
    is_miskeyed: bool = False


QUIZZES = (
    Planned("Warm-up", "practice", -60, (KINDS,), 3),
    Planned("Homework 1", "homework", -53, (KINDS,), 6),
    Planned("Homework 2", "homework", -46, (CLASSIFIERS,), 4, ("precision", "accuracy")),
    Planned("Homework 3", "homework", -39, (REGRESSION,), 4, ("mse", "mae")),
    Planned("Exam 1", "exam", -32, (KINDS, CLASSIFIERS, REGRESSION), 3, ("recall", "f1", "rmse")),
    Planned("Homework 4", "homework", -22, (TREES,), 5, ("gini-impurity",)),
    Planned("Homework 5", "homework", -12, (CLUSTERING,), 6),
    Planned(
        "Exam 2",
        "exam",
        -3,
        (CLASSIFIERS, TREES, CLUSTERING),
        4,
        ("precision", "specificity", "gini-impurity"),
        is_miskeyed=True,
    ),
    Planned("Homework 6", "homework", 5, (TREES, CLUSTERING), 3),
)
