"""Thresholds, ROC and calibration."""

from quizzes.calculations.topic import Topic

topic = Topic("Thresholds, ROC and calibration")
