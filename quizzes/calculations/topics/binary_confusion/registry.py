"""The topic, and what its calculations are registered with."""

from functools import partial

from quizzes.calculations.answers import Proportion
from quizzes.calculations.topic import Topic

topic = Topic(
    "Binary confusion matrix",
    cues=[
        *(
            f"{kind} {sign}"
            for kind in ("true", "false", "actual", "predicted")
            for sign in ("positive", "negative")
        ),
        *("TP FP", "TP FN", "TP TN", "TN FP", "FP TN", "FP FN", "FN TP"),
        *("confusion matrix", "positive class", "positive prediction", "predictive value", "ROC curve"),
        *("precision and recall", "recall and precision", "precision recall", "sensitivity and specificity"),
        *("correct predictions", "predictions that are correct", "correctly classified", "misclassified"),
    ],
)
# With few positives among thousands of cases, two decimals would hide the differences between rates.
rate = partial(topic.calculation, answer=Proportion(decimals=2), hard_answer=Proportion(decimals=3))

MATRIX = ("confusion matrix",)
