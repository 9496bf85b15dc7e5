"""Every built-in calculation, by id and by the names of the concepts that bring it in."""

from collections.abc import Mapping
from importlib import import_module
from types import MappingProxyType

from quizzes.calculations.calculation import Calculation
from quizzes.calculations.name_index import NameIndex
from quizzes.calculations.topic import Topic

__all__ = ["CALCULATIONS", "TOPICS", "Calculation", "calculations_for"]

_TOPIC_MODULES = (
    "binary_confusion",
    "multiclass",
    "thresholds",
    "descriptive_statistics",
    "feature_engineering",
    "splitting",
    "regression",
    "gradient_descent",
    "logistic_and_bayes",
    "neighbours_and_margins",
    "trees",
    "clustering",
    "reduction_and_rules",
    "neural_networks",
    "reinforcement",
)

TOPICS: tuple[Topic, ...] = tuple(
    import_module(f"quizzes.calculations.topics.{module}").topic for module in _TOPIC_MODULES
)
CALCULATIONS: Mapping[str, Calculation] = MappingProxyType(
    {calculation.id: calculation for topic in TOPICS for calculation in topic.calculations}
)
calculations_for = NameIndex(TOPICS).calculations_for
