"""Nearest neighbours and support vector machines."""

from quizzes.calculations.topics.neighbours_and_margins import distances, margins, neighbours, slack
from quizzes.calculations.topics.neighbours_and_margins.registry import topic

__all__ = ["distances", "margins", "neighbours", "slack", "topic"]
