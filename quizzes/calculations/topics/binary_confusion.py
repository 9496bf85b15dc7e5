"""Rates that are read off a two-class confusion matrix."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from random import Random

from quizzes.calculations.answers import Proportion, round_to
from quizzes.calculations.data.confusion import Confusion, binary_confusion
from quizzes.calculations.solution import Degenerate, Level, Solution
from quizzes.calculations.topic import Topic
from quizzes.calculations.writing import added, equation, frac, plain, text, times
from quizzes.kinds.values import Json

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
TP, FP, FN, TN = (rf"\mathrm{{{cell}}}" for cell in ("TP", "FP", "FN", "TN"))
ALL = text("all cases")


def _cells(m: Confusion, *wanted: str) -> str:
    """Where in the table the student finds each cell."""
    yes, no = m.setting.positive, m.setting.negative
    cells = {
        TP: ("True positives", yes, yes, m.tp),
        FP: ("False positives", no, yes, m.fp),
        FN: ("False negatives", yes, no, m.fn),
        TN: ("True negatives", no, no, m.tn),
    }
    lines = []
    for cell in wanted:
        name, actual, predicted, count = cells[cell]
        lines.append(f"- {name} (actually {actual}, predicted {predicted}): {equation(cell, count)}")
    return "\n".join(lines)


def _share(name: str, cell: str, other: str, count: int, other_count: int) -> str:
    """The working of a rate that is one cell's share of its row or column."""
    return equation(
        text(name),
        frac(cell, added(cell, other)),
        frac(count, added(count, other_count)),
        frac(count, count + other_count),
        Fraction(count, count + other_count),
    )


def _share_of_all(name: str, cells: tuple[str, str], counts: tuple[int, int], total: int) -> str:
    return equation(
        text(name),
        frac(added(*cells), ALL),
        frac(added(*counts), total),
        frac(sum(counts), total),
        Fraction(sum(counts), total),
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
            _cells(m, TP, TN),
            _share_of_all("accuracy", (TP, TN), (m.tp, m.tn), m.total),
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
        value=m.share(wrong),
        steps=[
            f"The misclassification rate is the share of all {m.setting.cases} that were classified wrongly.",
            _cells(m, FP, FN),
            _share_of_all("error rate", (FP, FN), (m.fp, m.fn), m.total),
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
            _cells(m, TP, FP),
            _share("precision", TP, FP, m.tp, m.fp),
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
            _cells(m, TP, FN),
            _share("recall", TP, FN, m.tp, m.fn),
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
            _cells(m, TN, FP),
            _share("specificity", TN, FP, m.tn, m.fp),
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
        value=Fraction(m.fp, m.negatives),
        steps=[
            f"The false positive rate asks: of the {s.cases} that really are {s.negative}, "
            f"what share were wrongly predicted to be {s.positive}?",
            _cells(m, FP, TN),
            _share("FPR", FP, TN, m.fp, m.tn),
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
    "prevalence",
    "Prevalence",
    draws=binary_confusion,
    names=MATRIX,
    ambiguous_names=["prevalence", "base rate"],
)
def prevalence(m: Confusion) -> Solution:
    s = m.setting
    return Solution(
        question=f"What is the **prevalence** of the positive class among these {s.cases}?",
        value=m.share(m.positives),
        steps=[
            f"Prevalence is the share of all {s.cases} that really are {s.positive}, "
            f"whatever the {s.model} predicted.",
            _cells(m, TP, FN),
            _share_of_all("prevalence", (TP, FN), (m.tp, m.fn), m.total),
        ],
        mistakes={
            "That is the share predicted positive. Prevalence counts the actual positives.": m.share(
                m.tp + m.fp
            ),
            "That leaves out the false negatives, which are actual positives too.": m.share(m.tp),
            "That is the share of the negative class.": m.share(m.negatives),
        },
        droppable_mistakes={
            "Those are the odds: positives divided by negatives, not by all cases.": Fraction(
                m.positives, m.negatives
            ),
        },
    )


@dataclass(frozen=True)
class ClassSizes(Confusion):
    """A matrix that is asked about for the sizes of its actual classes."""

    @property
    def given(self) -> Json:
        return {"counts": [self.positives, self.negatives], **super().given}


def class_sizes(rng: Random, level: Level) -> ClassSizes:
    m = binary_confusion(rng, level)
    return ClassSizes(m.tp, m.fp, m.fn, m.tn, m.setting, shows_totals=True)


@rate(
    "null-error-rate",
    "Null error rate",
    draws=class_sizes,
    names=[*MATRIX, "null error rate", "null error", "accuracy paradox"],
    ambiguous_names=["baseline error rate", "majority class"],
)
def null_error_rate(m: Confusion) -> Solution:
    s = m.setting
    if m.positives == m.negatives:
        raise Degenerate("Neither class is the majority.")
    (fewer, minority), (more, majority) = sorted([(m.positives, s.positive), (m.negatives, s.negative)])
    fewer_predicted = min(m.tp + m.fp, m.tn + m.fn)
    return Solution(
        question=f"What is the **null error rate** for these {s.cases}?",
        value=m.share(fewer),
        steps=[
            "The null error rate is how often you would be wrong if you always predicted the majority class. "
            f"It depends on the actual classes alone, not on the {s.model}.",
            f"- Actually {s.positive}: {equation(added(m.tp, m.fn), m.positives)}\n"
            f"- Actually {s.negative}: {equation(added(m.fp, m.tn), m.negatives)}",
            f"Always predicting “{majority}” is wrong for the {plain(fewer)} {s.cases} that are {minority}.",
            equation(text("null error rate"), frac(fewer, m.total), m.share(fewer)),
        ],
        mistakes={
            "That is how often always predicting the majority class is right, not wrong.": m.share(more),
            f"That is the {s.model}'s own error rate, not that of always predicting the majority.": 1
            - m.accuracy,
            "That uses the totals of the predicted classes, not of the actual ones.": m.share(
                fewer_predicted
            ),
        },
        droppable_mistakes={
            "That divides the minority class by the majority class, not by all cases.": Fraction(fewer, more),
        },
    )


def _harmonic_mean(a: Fraction, b: Fraction) -> Fraction:
    return 2 * a * b / (a + b)


@topic.calculation(
    "f1",
    "F1 score",
    draws=binary_confusion,
    answer=Proportion(decimals=2),
    names=[*MATRIX, "F1 score", "F1 measure", "F-measure"],
    ambiguous_names=["F1", "F-score"],
)
def f1(m: Confusion) -> Solution:
    p, r = m.precision, m.recall
    if abs(p - r) < Fraction(1, 8):
        raise Degenerate("All means of two close values are alike.")
    value = _harmonic_mean(p, r)
    return Solution(
        question=f"What is the {m.setting.model}'s **F1 score** for the positive class?",
        value=value,
        steps=[
            "The F1 score is the harmonic mean of precision $P$ and recall $R$.",
            _cells(m, TP, FP, FN),
            equation("P", frac(TP, added(TP, FP)), frac(m.tp, m.tp + m.fp), p),
            equation("R", frac(TP, added(TP, FN)), frac(m.tp, m.positives), r),
            equation("F_1", frac("2PR", "P + R"), frac(times(2, p, r), added(p, r)), value),
        ],
        mistakes={
            "That is the arithmetic mean of precision and recall. F1 is their harmonic mean.": (p + r) / 2,
            "That is half of F1: the factor 2 in $2PR/(P + R)$ is missing.": value / 2,
        },
        droppable_mistakes={
            "That is precision alone. F1 combines it with recall.": p,
            "That is recall alone. F1 combines it with precision.": r,
            "That combines recall with accuracy. F1 combines recall with precision.": _harmonic_mean(
                m.accuracy, r
            ),
            "That is the geometric mean of precision and recall. F1 is their harmonic mean.": math.sqrt(
                p * r
            ),
        },
        also_right=[_harmonic_mean(round_to(p, places), round_to(r, places)) for places in (2, 3)],
    )
