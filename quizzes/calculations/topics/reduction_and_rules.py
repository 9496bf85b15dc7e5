"""Dimensionality reduction and association rules."""

from quizzes.calculations.topic import Topic

topic = Topic("Dimensionality reduction and association rules")
