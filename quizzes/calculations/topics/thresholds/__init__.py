"""Thresholds, ROC and calibration. Importing a module registers its calculations."""

from quizzes.calculations.topics.thresholds import at_threshold, auc, calibration
from quizzes.calculations.topics.thresholds.registry import topic

__all__ = ["at_threshold", "auc", "calibration", "topic"]
