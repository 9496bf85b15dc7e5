"""Dimensionality reduction and association rules. Importing a module registers its calculations."""

from quizzes.calculations.topics.reduction_and_rules import reduction, rules
from quizzes.calculations.topics.reduction_and_rules.registry import topic

__all__ = ["reduction", "rules", "topic"]
