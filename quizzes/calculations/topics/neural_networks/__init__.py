"""Neural networks."""

from quizzes.calculations.topics.neural_networks import (
    convolutions,
    layers,
    learning,
    neurons,
    regularisers,
    sequences,
)
from quizzes.calculations.topics.neural_networks.registry import topic

__all__ = ["convolutions", "layers", "learning", "neurons", "regularisers", "sequences", "topic"]
