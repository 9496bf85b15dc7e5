"""Every built-in problem. In a formula, a and b are the answers to the first two parts."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any

from quizzes.calculations.catalogue import CALCULATIONS
from quizzes.calculations.problem import Problem, Step
from quizzes.calculations.topics.binary_confusion.combined_scores import lopsided_confusion


def _step(calculation: str, follows: str | Callable[[Any], str] = "") -> Step:
    return Step(CALCULATIONS[calculation], follows)


def _problem(id: str, title: str, first: Step, second: Step, third: Step) -> Problem:
    return Problem(id, title, third.calculation.draws, (first, second, third))


_PROBLEMS = (
    Problem(
        "precision-recall-f1",
        "Precision, recall and F1",
        lopsided_confusion,
        (_step("precision"), _step("recall"), _step("f1", "2*a*b / (a + b)")),
    ),
    _problem(
        "recall-specificity-false-alarms",
        "Recall, specificity and false positive rate",
        _step("recall"),
        _step("specificity"),
        _step("false-positive-rate", "1 - b"),
    ),
    _problem(
        "prevalence-baseline-accuracy",
        "Prevalence, the majority baseline and accuracy",
        _step("prevalence"),
        _step("majority-baseline-accuracy", "max(a, 1 - a)"),
        _step("accuracy"),
    ),
    _problem(
        "quartile-range-fence",
        "First quartile, interquartile range and lower fence",
        _step("first-quartile"),
        # The third quartile is not asked for, so the right one is carried along.
        _step(
            "interquartile-range",
            lambda d: f"{_key('first-quartile', d)} + {_key('interquartile-range', d)} - a",
        ),
        _step("outlier-lower-fence", "a - 1.5*b"),
    ),
    _problem(
        "sse-mse-rmse",
        "Sum of squared errors, MSE and RMSE",
        _step("sum-squared-errors"),
        _step("mse", lambda d: f"a / {len(d.given['actual'])}"),
        _step("rmse", "sqrt(b)"),
    ),
    _problem(
        "split-gini-decrease-gain",
        "Judging a split: Gini, its decrease and information gain",
        _step("split-gini"),
        _step("gini-decrease", lambda d: f"{_key('split-gini', d)} + {_key('gini-decrease', d)} - a"),
        _step("information-gain"),
    ),
    _problem(
        "three-linkages",
        "Single, complete and average linkage",
        _step("single-linkage"),
        _step("complete-linkage"),
        _step("average-linkage"),
    ),
)


def _key(calculation: str, data: Any) -> str:
    return f"({CALCULATIONS[calculation].solve(data).value})"


PROBLEMS: Mapping[str, Problem] = MappingProxyType({problem.id: problem for problem in _PROBLEMS})
