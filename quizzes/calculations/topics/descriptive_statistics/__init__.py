"""Descriptive statistics. Importing a module registers its calculations."""

from quizzes.calculations.topics.descriptive_statistics import (
    centre_and_spread,
    correlation,
    density,
    normal,
    quartiles,
)
from quizzes.calculations.topics.descriptive_statistics.registry import topic

__all__ = ["centre_and_spread", "correlation", "density", "normal", "quartiles", "topic"]
