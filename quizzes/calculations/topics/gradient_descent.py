"""Gradient descent and regularization."""

from quizzes.calculations.topic import Topic

topic = Topic("Gradient descent and regularization")
