"""Scores that are read off a confusion matrix of several classes."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial
from operator import mul

from quizzes.calculations.answers import Proportion, round_to
from quizzes.calculations.data.confusion import KEEP_DIGITS, f_score, transposed
from quizzes.calculations.solution import Solution
from quizzes.calculations.topics.multiclass.matrix import ClassMatrix, three_classes, three_or_four_classes
from quizzes.calculations.topics.multiclass.registry import MULTICLASS, MULTICLASS_MATRIX, topic
from quizzes.calculations.writing import added, equation, frac, text, times

rate = partial(
    topic.calculation, draws=three_or_four_classes, answer=Proportion(2), hard_answer=Proportion(3)
)
# The ways of averaging often agree to two decimals.
average = partial(topic.calculation, draws=three_classes, answer=Proportion(3))

_MACRO_F1 = ("macro F1", "macro-averaged F1", "macro-average F1", "macro F-score", "multiclass F1")
_MICRO = "That is the micro average, which pools all cases and equals the accuracy."


def _mean(values: Sequence[Fraction], weights: Sequence[int] | None = None) -> Fraction:
    """Over a common denominator, which is far quicker than adding fractions one by one."""
    weights = weights or [1] * len(values)
    common = math.lcm(*(value.denominator for value in values))
    parts = (w * v.numerator * (common // v.denominator) for v, w in zip(values, weights, strict=True))
    return Fraction(sum(parts), common * sum(weights))


def _within_four_decimals(value: Fraction) -> list[Fraction]:
    """Working to four decimals rounds half a dozen times, each time by half a unit at most."""
    drift = Fraction(3, 10_000)
    return [value - drift, value + drift]


def _rounded(values: Iterable[Fraction]) -> list[Fraction]:
    return [round_to(value, 3) for value in values]


@rate(
    "multiclass-accuracy",
    "Multiclass accuracy",
    names=[*MULTICLASS, *MULTICLASS_MATRIX, "multiclass accuracy"],
)
def multiclass_accuracy(m: ClassMatrix) -> Solution:
    return Solution(
        question="What is the model's overall **accuracy**?",
        value=m.accuracy,
        steps=[
            f"Add up the {m.setting.cases} whose predicted class is their actual class, and divide by all.",
            equation(
                text("accuracy"), frac(added(*m.right), m.total), frac(sum(m.right), m.total), m.accuracy
            ),
        ],
        mistakes={
            "That is the error rate: it counts the wrong predictions, not the right ones.": 1 - m.accuracy,
            "That is the mean of the classes' recalls, which ignores their sizes.": _mean(m.recalls),
            f"That counts the right predictions of one class only, {m.names[0]}.": Fraction(
                m.right[0], m.total
            ),
        },
    )


def _one_class(
    m: ClassMatrix, *, name: str, axis: str, line: Sequence[int], other: dict[str, Fraction]
) -> Solution:
    """The right predictions' share of the asked class's row or column."""
    label, right = m.names[m.asked], m.right[m.asked]
    value = Fraction(right, sum(line))
    return Solution(
        question=f"What is the model's **{name}** for the class **{label}**?",
        value=value,
        steps=[
            f"{name.capitalize()} looks only at the {m.setting.cases} whose {axis} class is {label}. "
            f"The model is right about {right} of them.",
            equation(text(name), frac(right, added(*line)), frac(right, sum(line)), value),
        ],
        mistakes={
            **other,
            f"That divides by all cases, not just those whose {axis} class is {label}.": Fraction(
                right, m.total
            ),
        },
        droppable_mistakes={
            "That divides by the right predictions of all classes.": Fraction(right, sum(m.right)),
            "That is the overall accuracy, not a rate for this class.": m.accuracy,
        },
    )


@rate(
    "class-precision",
    "Precision of one class",
    names=[*MULTICLASS_MATRIX, "per-class precision", "multiclass precision", "macro precision"],
)
def class_precision(m: ClassMatrix) -> Solution:
    other = {
        "That is recall: it divides by the class's actual total, not its predicted one.": m.recalls[m.asked]
    }
    return _one_class(m, name="precision", axis="predicted", line=transposed(m.counts)[m.asked], other=other)


@rate(
    "class-recall",
    "Recall of one class",
    names=[*MULTICLASS_MATRIX, "per-class recall", "multiclass recall", "macro recall"],
)
def class_recall(m: ClassMatrix) -> Solution:
    other = {
        "That is precision: it divides by the class's predicted total, not its actual one.": m.precisions[
            m.asked
        ]
    }
    return _one_class(m, name="recall", axis="actual", line=m.counts[m.asked], other=other)


def _f1_steps(m: ClassMatrix, scores: Sequence[Fraction]) -> list[str]:
    lines = (
        f"- {name}: {equation('F_1', frac(times(2, right), added(actual, predicted)), score)}"
        for name, right, actual, predicted, score in zip(
            m.names, m.right, m.actual, m.predicted, scores, strict=True
        )
    )
    return [
        "A class's F1 score, $2PR/(P + R)$, comes to twice its right predictions "
        "over the sum of its actual and predicted totals.",
        "\n".join(lines),
    ]


def _rounded_f1_scores(m: ClassMatrix, scores: Sequence[Fraction]) -> list[list[Fraction]]:
    """With precision and recall rounded, the scores rounded, or both."""
    from_rounded = list(map(f_score, _rounded(m.precisions), _rounded(m.recalls)))
    return [from_rounded, _rounded(scores), _rounded(from_rounded)]


@average("macro-f1", "Macro F1", names=_MACRO_F1, ambiguous_names=["macro average", "macro averaging"])
def macro_f1(m: ClassMatrix) -> Solution:
    scores = m.f1_scores
    value = _mean(scores)
    return Solution(
        question="What is the model's **macro F1**, the unweighted mean of the classes' F1 scores? "
        + KEEP_DIGITS,
        value=value,
        steps=[
            *_f1_steps(m, scores),
            equation(text("macro F1"), frac(text("sum"), 3), frac(3 * value, 3), value),
        ],
        mistakes={
            "That averages precision and recall first. Here each class gets its own F1 first.": f_score(
                _mean(m.precisions), _mean(m.recalls)
            ),
            "That is the weighted F1. In the macro average all classes count alike.": _mean(scores, m.actual),
        },
        droppable_mistakes={_MICRO: m.accuracy, "That is the sum of the scores, not their mean.": 3 * value},
        also_right=[*_within_four_decimals(value), *map(_mean, _rounded_f1_scores(m, scores))],
    )


@average("macro-f1-of-averages", "Macro F1 from macro precision and recall", names=_MACRO_F1)
def macro_f1_of_averages(m: ClassMatrix) -> Solution:
    precisions, recalls = m.precisions, m.recalls
    p, r = _mean(precisions), _mean(recalls)
    value = f_score(p, r)
    from_rounded = (_mean(_rounded(precisions)), _mean(_rounded(recalls)))

    def mean_of(symbol: str, totals: Sequence[int], mean: Fraction) -> str:
        return equation(symbol, rf"\dfrac{{1}}{{3}}\left({added(*map(frac, m.right, totals))}\right)", mean)

    return Solution(
        question="What is the model's **macro F1**, defined here as the harmonic mean of macro precision and "
        f"macro recall? Each of those is an unweighted mean over the classes. {KEEP_DIGITS}",
        value=value,
        steps=[
            "Divide each class's right predictions by its predicted total for precision, "
            "and by its actual total for recall. Then take the means.",
            mean_of("P", m.predicted, p),
            mean_of("R", m.actual, r),
            equation(text("macro F1"), frac("2PR", "P + R"), frac(times(2, p, r), added(p, r)), value),
        ],
        mistakes={
            "That is the mean of the classes' F1 scores, the other definition of macro F1.": _mean(
                m.f1_scores
            ),
            "That is half the harmonic mean: the factor 2 in $2PR/(P + R)$ is missing.": value / 2,
        },
        droppable_mistakes={
            "That is the arithmetic mean of macro precision and recall, not the harmonic.": (p + r) / 2,
            _MICRO: m.accuracy,
        },
        also_right=[
            *_within_four_decimals(value),
            *(f_score(*pair) for pair in (from_rounded, _rounded(from_rounded), _rounded((p, r)))),
        ],
    )


@average(
    "weighted-f1",
    "Weighted F1",
    names=["weighted F1", "weighted-average F1", "weighted F-score", "multiclass F1"],
)
def weighted_f1(m: ClassMatrix) -> Solution:
    scores, sizes, total = m.f1_scores, m.actual, m.total
    value = _mean(scores, sizes)
    shares = [Fraction(size, total) for size in sizes]
    weighted = " ".join(
        f"${sign}{times(size, score)}$"
        for sign, size, score in zip(("", "{}+", "{}+"), sizes, scores, strict=True)
    )
    rounded_scores = _rounded_f1_scores(m, scores)
    return Solution(
        question="What is the model's **weighted F1**, the mean of the classes' F1 scores, "
        f"each weighted by how many {m.setting.cases} actually belong to the class? {KEEP_DIGITS}",
        value=value,
        steps=[
            *_f1_steps(m, scores),
            f"Multiply each score by its class's actual total, and add: {weighted}",
            equation(text("weighted F1"), frac(value * total, total), value),
        ],
        mistakes={"That is the macro F1, in which all classes count alike.": _mean(scores)},
        droppable_mistakes={
            "That weighs the classes by their predicted totals, not their actual ones.": _mean(
                scores, m.predicted
            ),
            "That also divides by the number of classes, but the weights already make it a mean.": value / 3,
            _MICRO: m.accuracy,
        },
        also_right=[
            *_within_four_decimals(value),
            *(_mean(each, sizes) for each in rounded_scores),
            sum(map(mul, _rounded(shares), rounded_scores[1])),
            sum(_rounded(map(mul, shares, scores))),
        ],
    )
