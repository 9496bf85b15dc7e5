"""Nearest neighbours and support vector machines."""

from quizzes.calculations.topic import Topic

topic = Topic("Nearest neighbours and support vector machines")
