"""Regression and its errors."""

from quizzes.calculations.topic import Topic

topic = Topic("Regression and its errors")
