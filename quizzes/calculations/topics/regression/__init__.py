"""Regression and its errors. Importing a module registers its calculations."""

from quizzes.calculations.topics.regression import bias_variance, errors, fitting, models, summaries
from quizzes.calculations.topics.regression.registry import topic

__all__ = ["bias_variance", "errors", "fitting", "models", "summaries", "topic"]
