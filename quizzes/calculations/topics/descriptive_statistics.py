"""Descriptive statistics."""

from quizzes.calculations.topic import Topic

topic = Topic("Descriptive statistics")
