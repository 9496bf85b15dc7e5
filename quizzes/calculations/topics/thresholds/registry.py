"""The topic, and the names that bring in several of its calculations."""

from quizzes.calculations.topic import Topic

topic = Topic(
    "Thresholds, ROC and calibration",
    cues=[
        *(
            "true positive",
            "false positive",
            "positive class",
            "ROC curve",
            "receiver operating characteristic",
        ),
        *("precision and recall", "sensitivity and specificity", "predicted probability", "model evaluation"),
    ],
)

ROC = (
    "ROC curve",
    "ROC analysis",
    "receiver operating characteristic",
    "receiver operating characteristic curve",
)
