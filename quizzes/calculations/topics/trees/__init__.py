"""Decision trees and ensembles. Importing a module registers its calculations."""

from quizzes.calculations.topics.trees import (
    impurity,
    one_tree,
    parallel_ensembles,
    sequential_ensembles,
    voting,
)
from quizzes.calculations.topics.trees.registry import topic

__all__ = ["impurity", "one_tree", "parallel_ensembles", "sequential_ensembles", "topic", "voting"]
