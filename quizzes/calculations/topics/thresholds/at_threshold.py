"""Rates of the predictions that one threshold makes of some scores."""

from fractions import Fraction

from quizzes.calculations.answers import Proportion
from quizzes.calculations.solution import Solution
from quizzes.calculations.topics.thresholds.registry import ROC, topic
from quizzes.calculations.topics.thresholds.scores import Scored, hundredths, scored_cases
from quizzes.calculations.writing import added, equation, frac, text


def _rule(data: Scored) -> str:
    s = data.setting
    return f"The {s.model} predicts “{s.positive}” when the score is at least {hundredths(data.threshold)}."


def _flagged(data: Scored) -> str:
    lines = []
    for label, name in ((1, "True positives"), (0, "False positives")):
        scores = [hundredths(score) for score in data.scores(label) if score >= data.threshold]
        lines.append(f"- {name} (actually {data.setting.name(label)}): {', '.join(scores) or 'none'}")
    return f"These scores reach {hundredths(data.threshold)}:\n\n" + "\n".join(lines)


@topic.calculation(
    "precision-at-threshold",
    "Precision at a threshold",
    draws=scored_cases,
    answer=Proportion(decimals=2),
    names=["precision-recall trade-off", "precision-recall curve"],
    ambiguous_names=["threshold", "decision threshold", "classification threshold", "precision and recall"],
)
def precision_at_threshold(data: Scored) -> Solution:
    m = data.matrix(data.threshold)
    one_more = min(m.fn, 1)
    return Solution(
        question=f"{_rule(data)} What is its **precision** at this threshold?",
        value=m.precision,
        steps=[
            _flagged(data),
            "Precision is the true positives' share of all the positive predictions.",
            equation(text("precision"), frac(m.tp, added(m.tp, m.fp)), m.precision),
        ],
        mistakes={
            "That is recall: it divides by the actual positives, not the predicted ones.": m.recall,
            "That looks at the scores below the threshold, not those that reach it.": Fraction(
                m.fn, m.predicted_negatives
            ),
        },
        droppable_mistakes={
            "That is accuracy: it counts the true negatives too, and divides by all cases.": m.accuracy,
            "That divides the true positives by all cases, not by the predicted positives.": m.share(m.tp),
            "That is 1 minus precision: how often a positive prediction is wrong.": 1 - m.precision,
            "That is specificity: the share of the actual negatives below the threshold.": m.specificity,
            "That also counts a positive case whose score is below the threshold.": Fraction(
                m.tp + one_more, m.predicted_positives + one_more
            ),
            "That misses one of the false positives.": Fraction(m.tp, max(m.tp, m.predicted_positives - 1)),
        },
    )


@topic.calculation(
    "roc-point",
    "A point on the ROC curve",
    draws=scored_cases,
    answer=Proportion(decimals=2),
    names=ROC,
    ambiguous_names=["ROC"],
)
def roc_point(data: Scored) -> Solution:
    m = data.matrix(data.threshold)
    return Solution(
        question=f"{_rule(data)} This gives one point on its ROC curve, which runs from (0, 0) to (1, 1). "
        "What is the point's **horizontal coordinate**?",
        value=1 - m.specificity,
        steps=[
            "The horizontal axis is the false positive rate: the share of negatives that are flagged.",
            _flagged(data),
            f"In all, {m.negatives} {m.setting.cases} are actually {m.setting.negative}.",
            equation(text("FPR"), frac(m.fp, m.negatives), 1 - m.specificity),
        ],
        mistakes={
            "That is specificity. The horizontal axis shows 1 minus specificity.": m.specificity,
            "That is the true positive rate, which is the vertical coordinate.": m.recall,
        },
        droppable_mistakes={
            "That divides the false positives by all cases, not by the actual negatives.": m.share(m.fp),
            "That divides by the predicted positives, not by the actual negatives.": 1 - m.precision,
            "That is the false negative rate: the share of positives that were missed.": 1 - m.recall,
            "That divides by the actual positives, not by the actual negatives.": Fraction(m.fp, m.positives),
        },
    )
