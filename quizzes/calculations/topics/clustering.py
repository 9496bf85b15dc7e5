"""Clustering."""

from quizzes.calculations.topic import Topic

topic = Topic("Clustering")
