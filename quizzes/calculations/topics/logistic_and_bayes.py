"""Logistic regression and naive Bayes."""

from quizzes.calculations.topic import Topic

topic = Topic("Logistic regression and naive Bayes")
