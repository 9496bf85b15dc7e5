"""Calculations on a two-class confusion matrix. Importing a module registers its calculations."""

from quizzes.calculations.topics.binary_confusion import (
    cell_rates,
    class_balance,
    combined_scores,
    missing_cells,
    population_rates,
)
from quizzes.calculations.topics.binary_confusion.registry import topic

__all__ = ["cell_rates", "class_balance", "combined_scores", "missing_cells", "population_rates", "topic"]
