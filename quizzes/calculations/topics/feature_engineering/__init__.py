"""Feature engineering. Importing a module registers its calculations."""

from quizzes.calculations.topics.feature_engineering import (
    derived,
    encoding,
    mean_encoding,
    one_in_ten,
    scaling,
)
from quizzes.calculations.topics.feature_engineering.registry import topic

__all__ = ["derived", "encoding", "mean_encoding", "one_in_ten", "scaling", "topic"]
