"""Clustering."""

from quizzes.calculations.topics.clustering import k_means, linkage, mixtures, silhouette, tree_cuts
from quizzes.calculations.topics.clustering.registry import topic

__all__ = ["k_means", "linkage", "mixtures", "silhouette", "topic", "tree_cuts"]
