"""Gradient descent and regularization. Importing a module registers its calculations."""

from quizzes.calculations.topics.gradient_descent import descent, penalties, schedules, stopping
from quizzes.calculations.topics.gradient_descent.registry import topic

__all__ = ["descent", "penalties", "schedules", "stopping", "topic"]
