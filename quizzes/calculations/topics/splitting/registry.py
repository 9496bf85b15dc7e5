"""The topic that this package's calculations join."""

from quizzes.calculations.topic import Topic

topic = Topic(
    "Splitting, cross-validation and the bootstrap",
    cues=[
        "cross-validation",
        "validation set",
        "hyperparameter",
        "with replacement",
        "out-of-bag",
        "random forest",
        "overfitting",
    ],
)

K_FOLD = ("cross-validation", "k-fold", "k-fold cross-validation", "k-fold CV", "k-fold validation")
