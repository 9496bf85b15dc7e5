"""The topic, and the names that bring in several of its calculations."""

from quizzes.calculations.topic import Topic

topic = Topic(
    "Multiclass metrics and strategies",
    cues=[
        "one-vs-one",
        "one-vs-all",
        "one-vs-rest",
        "pair of classes",
        "confusion matrix",
        "F1",
        "per-class",
    ],
)

MULTICLASS = ("multiclass classification", "multiclass classifier", "multiclass classification problem")
MULTICLASS_MATRIX = (
    "confusion matrix",
    "multiclass confusion matrix",
    "multiclass metrics",
    "multiclass evaluation",
)
