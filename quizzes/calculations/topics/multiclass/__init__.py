"""Classification with more than two classes. Importing a module registers its calculations."""

from quizzes.calculations.topics.multiclass import metrics, outputs, strategies
from quizzes.calculations.topics.multiclass.registry import topic

__all__ = ["metrics", "outputs", "strategies", "topic"]
