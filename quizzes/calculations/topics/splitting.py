"""Splitting, cross-validation and the bootstrap."""

from quizzes.calculations.topic import Topic

topic = Topic("Splitting, cross-validation and the bootstrap")
