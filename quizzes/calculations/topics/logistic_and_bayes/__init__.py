"""Logistic regression and naive Bayes. Importing a module registers its calculations."""

from quizzes.calculations.topics.logistic_and_bayes import chances, fitted_model, goodness_of_fit, naive_bayes
from quizzes.calculations.topics.logistic_and_bayes.registry import topic

__all__ = ["chances", "fitted_model", "goodness_of_fit", "naive_bayes", "topic"]
