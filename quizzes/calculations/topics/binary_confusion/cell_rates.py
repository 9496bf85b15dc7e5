"""Rates that are read straight off the matrix."""

from fractions import Fraction

from quizzes.calculations.data.confusion import Confusion, binary_confusion
from quizzes.calculations.solution import Solution
from quizzes.calculations.topics.binary_confusion.registry import MATRIX, rate
from quizzes.calculations.topics.binary_confusion.working import (
    FN,
    FP,
    TN,
    TP,
    cells,
    one_minus,
    share_of_all,
    share_of_line,
)


@rate(
    "accuracy",
    "Accuracy",
    draws=binary_confusion,
    names=[*MATRIX, "classification accuracy", "correct classification rate", "accuracy paradox"],
    ambiguous_names=["accuracy"],
)
def accuracy(m: Confusion) -> Solution:
    balanced = (m.recall + m.specificity) / 2
    return Solution(
        question=f"What is the {m.setting.model}'s **accuracy**?",
        value=m.accuracy,
        steps=[
            f"Accuracy is the share of all {m.setting.cases} that were classified correctly.",
            cells(m, TP, FP, TN) if m.form == "totals" else cells(m, TP, TN),
            share_of_all("accuracy", (TP, TN), (m.tp, m.tn), m.total),
        ],
        mistakes={
            "That is the error rate: it counts the wrong predictions, not the right ones.": 1 - m.accuracy,
            "That leaves out the true negatives, which are right predictions too.": m.share(m.tp),
            "That is precision: it looks only at the positive predictions.": m.precision,
        },
        droppable_mistakes={
            "That is the mean of recall and specificity, which ignores the class sizes.": balanced,
        },
    )


@rate(
    "misclassification-rate",
    "Misclassification rate",
    draws=binary_confusion,
    names=[*MATRIX, "misclassification rate", "misclassification error", "classification error rate"],
    ambiguous_names=["error rate", "classification error", "misclassification"],
)
def misclassification_rate(m: Confusion) -> Solution:
    wrong = m.fp + m.fn
    return Solution(
        question=f"What is the {m.setting.model}'s **misclassification rate** (error rate)?",
        value=one_minus(m.accuracy),
        steps=[
            f"The misclassification rate is the share of all {m.setting.cases} that were classified wrongly.",
            cells(m, FP, FN),
            share_of_all("error rate", (FP, FN), (m.fp, m.fn), m.total),
        ],
        mistakes={
            "That is accuracy: it counts the right predictions, not the wrong ones.": m.accuracy,
            "That counts only the false positives. False negatives are errors too.": m.share(m.fp),
            "That counts only the false negatives. False positives are errors too.": m.share(m.fn),
        },
        droppable_mistakes={
            "That divides the wrong predictions by the right ones, not by all cases.": Fraction(
                wrong, m.tp + m.tn
            ),
        },
    )


@rate(
    "precision",
    "Precision",
    draws=binary_confusion,
    names=[*MATRIX, "positive predictive value"],
    ambiguous_names=["precision", "PPV"],
)
def precision(m: Confusion) -> Solution:
    s = m.setting
    return Solution(
        question=f"What is the {s.model}'s **precision**?",
        value=m.precision,
        steps=[
            f"Precision asks: of the {s.cases} predicted to be {s.positive}, what share really are?",
            cells(m, TP, FP),
            share_of_line("precision", TP, FP, m.tp, m.fp),
        ],
        mistakes={
            "That is recall: it divides by the actual positives, not the predicted ones.": m.recall,
            "That is accuracy: it counts the true negatives too, and divides by all cases.": m.accuracy,
            "That divides the true positives by all cases, not by the predicted positives.": m.share(m.tp),
            "That is 1 minus precision: how often a positive prediction is wrong.": 1 - m.precision,
        },
    )


@rate(
    "recall",
    "Recall",
    draws=binary_confusion,
    names=[*MATRIX, "true positive rate"],
    ambiguous_names=["recall", "sensitivity", "hit rate", "TPR"],
)
def recall(m: Confusion) -> Solution:
    s = m.setting
    return Solution(
        question=f"What is the {s.model}'s **recall** (sensitivity)?",
        value=m.recall,
        steps=[
            f"Recall asks: of the {s.cases} that really are {s.positive}, what share did the {s.model} find?",
            cells(m, TP, FN),
            share_of_line("recall", TP, FN, m.tp, m.fn),
        ],
        mistakes={
            "That is precision: it divides by the predicted positives, not the actual ones.": m.precision,
            "That divides by all the right predictions, not by the actual positives.": Fraction(
                m.tp, m.tp + m.tn
            ),
            "That is specificity: the same rate, but for the negative class.": m.specificity,
            "That is the false negative rate: the share of positives that were missed.": 1 - m.recall,
        },
        droppable_mistakes={
            "That is accuracy: it counts the true negatives too, and divides by all cases.": m.accuracy,
        },
    )


@rate(
    "specificity",
    "Specificity",
    draws=binary_confusion,
    names=[*MATRIX, "true negative rate"],
    ambiguous_names=["specificity", "selectivity", "TNR"],
)
def specificity(m: Confusion) -> Solution:
    s = m.setting
    return Solution(
        question=f"What is the {s.model}'s **specificity**?",
        value=m.specificity,
        steps=[
            f"Specificity asks: of the {s.cases} that really are {s.negative}, "
            f"what share did the {s.model} get right?",
            cells(m, FP, TN),
            share_of_line("specificity", TN, FP, m.tn, m.fp),
        ],
        mistakes={
            "That divides by the predicted negatives, not by the actual negatives.": Fraction(
                m.tn, m.tn + m.fn
            ),
            "That is recall (sensitivity): the same rate, but for the positive class.": m.recall,
            "That is the false positive rate, which is 1 minus specificity.": Fraction(m.fp, m.negatives),
            "That divides the true negatives by all cases, not by the actual negatives.": m.share(m.tn),
        },
    )


@rate(
    "false-positive-rate",
    "False positive rate",
    draws=binary_confusion,
    names=[*MATRIX, "false positive rate"],
    ambiguous_names=["fall-out", "false alarm rate", "FPR"],
)
def false_positive_rate(m: Confusion) -> Solution:
    s = m.setting
    return Solution(
        question=f"What is the {s.model}'s **false positive rate**?",
        value=one_minus(m.specificity),
        steps=[
            f"The false positive rate asks: of the {s.cases} that really are {s.negative}, "
            f"what share were wrongly predicted to be {s.positive}?",
            cells(m, FP, TN),
            share_of_line("FPR", FP, TN, m.fp, m.tn),
        ],
        mistakes={
            "That is the false negative rate: the share of positives that were missed.": 1 - m.recall,
            "That has the false negatives on top, where the false positives belong.": Fraction(
                m.fn, m.negatives
            ),
            "That divides by the predicted positives, not by the actual negatives.": 1 - m.precision,
            "That is specificity, which is 1 minus the false positive rate.": m.specificity,
        },
        droppable_mistakes={
            "That divides the false positives by all cases, not by the actual negatives.": m.share(m.fp),
        },
    )


@rate(
    "false-negative-rate",
    "False negative rate",
    draws=binary_confusion,
    names=[*MATRIX, "false negative rate"],
    ambiguous_names=["miss rate", "FNR"],
)
def false_negative_rate(m: Confusion) -> Solution:
    s = m.setting
    return Solution(
        question=f"What is the {s.model}'s **false negative rate** (miss rate)?",
        value=one_minus(m.recall),
        steps=[
            f"The false negative rate asks: of the {s.cases} that really are {s.positive}, "
            f"what share did the {s.model} miss?",
            cells(m, FN, TP),
            share_of_line("FNR", FN, TP, m.fn, m.tp),
        ],
        mistakes={
            "That is the false positive rate: the share of negatives that were flagged.": 1 - m.specificity,
            "That divides by the predicted negatives, not by the actual positives.": Fraction(
                m.fn, m.fn + m.tn
            ),
            "That is recall, which is 1 minus the false negative rate.": m.recall,
            "That divides the false negatives by all cases, not by the actual positives.": m.share(m.fn),
        },
    )


@rate(
    "negative-predictive-value",
    "Negative predictive value",
    draws=binary_confusion,
    names=["negative predictive value"],
    ambiguous_names=["NPV"],
)
def negative_predictive_value(m: Confusion) -> Solution:
    s = m.setting
    value = Fraction(m.tn, m.tn + m.fn)
    return Solution(
        question=f"What is the {s.model}'s **negative predictive value**, "
        "the share of its negative predictions that are right?",
        value=value,
        steps=[
            f"Of the {s.cases} predicted to be {s.negative}, what share really are?",
            cells(m, FP, FN, TN) if m.form == "totals" else cells(m, FN, TN),
            share_of_line("NPV", TN, FN, m.tn, m.fn),
        ],
        mistakes={
            "That is specificity: it divides by the actual negatives, not the predicted ones.": m.specificity,
            "That is precision: the same rate, but for the positive predictions.": m.precision,
            "That is the share of negative predictions that are wrong.": 1 - value,
        },
        droppable_mistakes={
            "That divides the true negatives by all cases, not by the predicted negatives.": m.share(m.tn),
        },
    )
