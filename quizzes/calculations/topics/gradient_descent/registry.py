"""The topic, and the settings that its calculations share."""

from random import Random

from quizzes.calculations.topic import Topic

topic = Topic(
    "Gradient descent and regularization",
    cues=[
        *("gradient descent", "loss function", "neural network", "hyperparameter", "backpropagation"),
        *("overfitting", "linear regression", "regression model", "penalty term", "L1 penalty", "L2 penalty"),
    ],
)

LAMBDA = r"\lambda"
_TASKS = (
    "predicts delivery times",
    "estimates house prices",
    "forecasts demand for electricity",
    "predicts the length of hospital stays",
    "estimates crop yields",
    "forecasts bicycle rentals",
)


def a_model(rng: Random, kind: str = "model") -> str:
    """The subject of a stem's first sentence."""
    return f"A {kind} that {rng.choice(_TASKS)}"
