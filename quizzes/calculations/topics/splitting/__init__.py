"""Splitting, cross-validation and the bootstrap. Importing a module registers its calculations."""

from quizzes.calculations.topics.splitting import bootstrap, fold_scores, folds, holdout, search
from quizzes.calculations.topics.splitting.registry import topic

__all__ = ["bootstrap", "fold_scores", "folds", "holdout", "search", "topic"]
