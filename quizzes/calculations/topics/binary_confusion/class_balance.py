"""What follows from the sizes of the actual classes alone."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.data.confusion import Confusion, binary_confusion
from quizzes.calculations.solution import Degenerate, Level, Solution
from quizzes.calculations.topics.binary_confusion.registry import MATRIX, rate
from quizzes.calculations.topics.binary_confusion.working import one_minus
from quizzes.calculations.writing import added, equation, frac, plain, tex, text
from quizzes.kinds.values import Json


def _actual_classes(m: Confusion) -> str:
    if m.form == "totals":
        positives, negatives = tex(m.positives), f"{tex(m.total)} - {tex(m.positives)}"
    else:
        positives, negatives = added(m.tp, m.fn), added(m.fp, m.tn)
    return (
        f"- Actually {m.setting.positive}: {equation(positives, m.positives)}\n"
        f"- Actually {m.setting.negative}: {equation(negatives, m.negatives)}"
    )


@rate(
    "prevalence",
    "Prevalence",
    draws=binary_confusion,
    names=MATRIX,
    ambiguous_names=["prevalence", "base rate", "class imbalance"],
)
def prevalence(m: Confusion) -> Solution:
    s = m.setting
    return Solution(
        question=f"What is the **prevalence** of the positive class among these {s.cases}?",
        value=m.share(m.positives),
        steps=[
            f"Prevalence is the share of all {s.cases} that really are {s.positive}, "
            f"whatever the {s.model} predicted.",
            _actual_classes(m),
            equation(text("prevalence"), frac(m.positives, m.total), m.share(m.positives)),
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
    return ClassSizes(m.tp, m.fp, m.fn, m.tn, m.setting, "table with totals" if m.form == "table" else m.form)


def _classes_by_size(m: Confusion) -> list[tuple[int, str]]:
    if m.positives == m.negatives:
        raise Degenerate("Neither class is the majority.")
    return sorted([(m.positives, m.setting.positive), (m.negatives, m.setting.negative)])


@rate(
    "null-error-rate",
    "Null error rate",
    draws=class_sizes,
    names=[*MATRIX, "null error rate", "null error", "accuracy paradox"],
    ambiguous_names=["baseline error rate", "majority class"],
)
def null_error_rate(m: Confusion) -> Solution:
    s = m.setting
    (fewer, minority), (more, majority) = _classes_by_size(m)
    fewer_predicted = min(m.tp + m.fp, m.tn + m.fn)
    return Solution(
        question=f"What is the **null error rate** for these {s.cases}?",
        value=one_minus(m.share(more)),
        steps=[
            "The null error rate is how often you would be wrong if you always predicted the majority class. "
            f"It depends on the actual classes alone, not on the {s.model}.",
            _actual_classes(m),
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


@rate(
    "majority-baseline-accuracy",
    "Accuracy of the majority baseline",
    draws=binary_confusion,
    names=["accuracy paradox", "null accuracy", "null error rate", "majority class baseline", "ZeroR"],
    ambiguous_names=[
        *("baseline accuracy", "majority baseline", "majority class", "no-information rate"),
        *("class imbalance", "imbalanced classes", "imbalanced data"),
    ],
)
def majority_baseline_accuracy(m: Confusion) -> Solution:
    s = m.setting
    (fewer, _), (more, majority) = _classes_by_size(m)
    more_predicted = max(m.predicted_positives, m.predicted_negatives)
    return Solution(
        question="A **baseline** always predicts the class that is actually the more common among these "
        f"{s.cases}. What is the baseline's **accuracy** on them?",
        value=m.share(more),
        steps=[
            f"The baseline depends on the actual classes alone, not on the {s.model}.",
            _actual_classes(m),
            f"Always predicting “{majority}” is right for {plain(more)} of the {plain(m.total)} {s.cases}.",
            equation(text("accuracy"), frac(more, m.total), m.share(more)),
        ],
        mistakes={
            "That is the null error rate: how often the baseline is wrong.": m.share(fewer),
            "That is a coin toss. Always naming the larger class does better.": Fraction(1, 2),
            f"That is the {s.model}'s own accuracy, not the baseline's.": m.accuracy,
        },
        droppable_mistakes={
            "That uses the totals of the predicted classes, not of the actual ones.": m.share(more_predicted),
        },
    )
