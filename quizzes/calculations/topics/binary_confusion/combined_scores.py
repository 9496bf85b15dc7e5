"""Scores that sum the matrix up in one number."""

import math
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Proportion, Real, round_to
from quizzes.calculations.data.confusion import KEEP_DIGITS, Confusion, binary_confusion, f_score
from quizzes.calculations.early_rounding import Rounder, rounded_early
from quizzes.calculations.solution import Degenerate, Level, Solution
from quizzes.calculations.topics.binary_confusion.registry import MATRIX, topic
from quizzes.calculations.topics.binary_confusion.reports import (
    StatedScores,
    exact_scores,
)
from quizzes.calculations.topics.binary_confusion.working import (
    FN,
    FP,
    TN,
    TP,
    cells,
)
from quizzes.calculations.writing import added, equation, frac, tex, text, times
from quizzes.kinds.values import Json

_BETAS: dict[Level, tuple[Fraction, ...]] = {
    "easy": (Fraction(2),),
    "medium": (Fraction(2), Fraction(1, 2)),
    "hard": (Fraction(3), Fraction(1, 2), Fraction(3, 2)),
}
# How far an F score strays when it is worked to four decimals or more.
_F_DRIFT = 0.0005
# Both can be negative, but these models beat chance, so an option of 0 or less would tempt nobody.
_ABOVE_CHANCE = Real(decimals=2, lowest=0.01, highest=1)


def _far_apart(m: Confusion) -> bool:
    """Whether precision and recall differ by an eighth at least. All means of two close values are alike."""
    return 8 * m.tp * abs(m.fp - m.fn) >= m.positives * m.predicted_positives


def lopsided_confusion(rng: Random, level: Level) -> Confusion:
    while not _far_apart(m := binary_confusion(rng, level)):
        pass
    return m


def matrix_or_scores(rng: Random, level: Level) -> Confusion:
    return exact_scores(rng, level) if rng.random() < 0.08 else lopsided_confusion(rng, level)


def _precision_and_recall(m: Confusion) -> list[str]:
    if not _far_apart(m):
        raise Degenerate("All means of two close values are alike.")
    if isinstance(m, StatedScores):
        return [f"Here {equation('P', m.precision)} and {equation('R', m.recall)}."]
    return [
        cells(m, TP, FP, FN),
        equation("P", frac(TP, added(TP, FP)), frac(m.tp, m.predicted_positives), m.precision),
        equation("R", frac(TP, added(TP, FN)), frac(m.tp, m.positives), m.recall),
    ]


def _f_rounded_early(precision: Fraction, recall: Fraction, weight: float = 1) -> list[float]:
    """From rates rounded to two places, and from each way to write the formula, worked to three."""
    p, r = float(precision), float(recall)

    def by_product(rates: Rounder, product: Rounder, parts: Rounder) -> float:
        a, b = rates(p), rates(r)
        return parts((1 + weight) * product(a * b)) / parts(weight * a + b)

    def by_quotient(rates: Rounder, quotient: Rounder) -> float:
        a, b = rates(p), rates(r)
        return (1 + weight) * quotient(a * b / (weight * a + b))

    def by_reciprocals(rates: Rounder, reciprocals: Rounder) -> float:
        return (1 + weight) / (reciprocals(1 / rates(p)) + reciprocals(weight / rates(r)))

    exact = by_quotient(float, float)
    results = [
        *rounded_early(lambda rates: by_quotient(rates, float), 1, (2,)),
        *rounded_early(by_product, 3, (3,)),
        *rounded_early(by_quotient, 2, (3,)),
        *rounded_early(by_reciprocals, 2, (3,)),
    ]
    return [min(*results, exact - _F_DRIFT), max(*results, exact + _F_DRIFT)]


@topic.calculation(
    "f1",
    "F1 score",
    draws=matrix_or_scores,
    answer=Proportion(decimals=2),
    names=[*MATRIX, "F1 score", "F1 measure", "F-measure"],
    ambiguous_names=["F1", "F-score"],
)
def f1(m: Confusion) -> Solution:
    p, r = m.precision, m.recall
    value = f_score(p, r)
    coinciding = {
        "That is precision alone. F1 combines it with recall.": p,
        "That is recall alone. F1 combines it with precision.": r,
    }
    if not isinstance(m, StatedScores):
        with_accuracy = f_score(m.accuracy, r)
        coinciding["That combines recall with accuracy. F1 combines recall with precision."] = with_accuracy
    return Solution(
        question=f"What is the {m.setting.model}'s **F1 score** for the positive class?",
        value=value,
        steps=[
            "The F1 score is the harmonic mean of precision $P$ and recall $R$.",
            *_precision_and_recall(m),
            equation("F_1", frac("2PR", "P + R"), frac(times(2, p, r), added(p, r)), value),
        ],
        mistakes={
            "That is the arithmetic mean of precision and recall. F1 is their harmonic mean.": (p + r) / 2,
            "That is half of F1: the factor 2 in $2PR/(P + R)$ is missing.": value / 2,
        },
        droppable_mistakes={
            **coinciding,
            "That is the geometric mean of precision and recall. F1 is their harmonic mean.": math.sqrt(
                p * r
            ),
        },
        also_right=_f_rounded_early(p, r),
    )


@dataclass(frozen=True, kw_only=True)
class WithBeta(Confusion):
    beta: Fraction

    @property
    def given(self) -> Json:
        return {**super().given, "beta": float(self.beta)}


def with_beta(rng: Random, level: Level) -> WithBeta:
    m = lopsided_confusion(rng, level)
    return WithBeta(m.tp, m.fp, m.fn, m.tn, m.setting, m.form, beta=rng.choice(_BETAS[level]))


@topic.calculation(
    "f-beta",
    "F-beta score",
    draws=with_beta,
    answer=Proportion(decimals=2),
    names=["F-beta", "Fβ", "F2 score", "F2 measure"],
)
def f_beta(m: WithBeta) -> Solution:
    p, r, weight = m.precision, m.recall, m.beta**2
    value = f_score(p, r, weight)
    return Solution(
        question=rf"What is the {m.setting.model}'s **F-beta score** for $\beta = {tex(m.beta)}$? "
        r"It is the weighted harmonic mean in which recall has $\beta^2$ times the weight of precision.",
        value=value,
        steps=[
            rf"First find precision $P$ and recall $R$. Recall has the weight $\beta^2 = {tex(weight)}$.",
            *_precision_and_recall(m),
            equation(
                r"F_\beta",
                frac(r"(1 + \beta^2)PR", r"\beta^2 P + R"),
                frac(times(1 + weight, p, r), added(times(weight, p), r)),
                value,
            ),
        ],
        mistakes={
            r"That gives the weight $\beta^2$ to precision. It belongs to recall.": f_score(r, p, weight),
            "That is F1, which weighs precision and recall equally.": f_score(p, r),
        },
        droppable_mistakes={
            r"That uses $\beta$ where $\beta^2$ belongs.": f_score(p, r, m.beta),
            r"That leaves out the factor $1 + \beta^2$.": value / (1 + weight),
        },
        also_right=_f_rounded_early(p, r, float(weight)),
    )


@topic.calculation(
    "matthews-correlation",
    "Matthews correlation coefficient",
    draws=binary_confusion,
    answer=_ABOVE_CHANCE,
    names=["Matthews correlation", "Matthews correlation coefficient", "Matthew's correlation coefficient"],
    ambiguous_names=["MCC", "phi coefficient"],
)
def matthews_correlation(m: Confusion) -> Solution:
    right, wrong = m.tp * m.tn, m.fp * m.fn
    totals = (m.positives, m.negatives, m.predicted_positives, m.predicted_negatives)
    product = math.prod(totals)
    root = math.sqrt(product)
    value = (right - wrong) / root
    return Solution(
        question=f"What is the {m.setting.model}'s **Matthews correlation coefficient** (MCC)?",
        value=value,
        steps=[
            cells(m, TP, FP, FN, TN),
            "The numerator $A$ sets the right predictions against the wrong ones.",
            equation(
                "A",
                f"{times(TP, TN)} - {times(FP, FN)}",
                f"{times(m.tp, m.tn)} - {times(m.fp, m.fn)}",
                right - wrong,
            ),
            "The product $B$ multiplies four totals: the actual positives and negatives, "
            "and the predicted positives and negatives.",
            equation("B", times(*totals), product),
            equation(
                text("MCC"), frac("A", r"\sqrt{B}"), frac(right - wrong, rf"\sqrt{{{tex(product)}}}"), value
            ),
        ],
        mistakes={
            "That leaves out the square root in the denominator.": Fraction(right - wrong, product),
            "That adds the two products in the numerator. Subtract the second.": (right + wrong) / root,
        },
        droppable_mistakes={
            "That is the share right minus the share wrong, which ignores class sizes.": 2 * m.accuracy - 1,
            "That is accuracy, which does not correct for the sizes of the classes.": m.accuracy,
        },
        also_right=[(right - wrong) / round_to(root, places) for places in (0, 1)],
    )


def _kappa(observed: Fraction, chance: Fraction) -> Fraction:
    return (observed - chance) / (1 - chance)


def _chance_agreement(actual: Fraction, predicted: Fraction) -> Fraction:
    """From the shares of cases that are actually positive and predicted positive."""
    return 1 - actual - predicted + 2 * actual * predicted


@topic.calculation(
    "cohens-kappa",
    "Cohen's kappa",
    draws=binary_confusion,
    answer=_ABOVE_CHANCE,
    names=["Cohen's kappa", "Cohen kappa", "Cohen's kappa coefficient", "Cohen's κ"],
    ambiguous_names=["kappa", "kappa statistic", "kappa coefficient"],
)
def cohens_kappa(m: Confusion) -> Solution:
    observed, actual, predicted = m.accuracy, m.share(m.positives), m.share(m.predicted_positives)
    chance = _chance_agreement(actual, predicted)
    value = _kappa(observed, chance)
    both_positive = times(m.positives, m.predicted_positives)
    both_negative = times(m.negatives, m.predicted_negatives)
    rounded_observed = round_to(observed, 3)
    # Four decimals leave the observed agreement half a unit out at most, and the chance agreement two units.
    drift = Fraction(25, 100_000) / (1 - chance)
    return Solution(
        question="What is **Cohen's kappa** between the predictions and the actual classes? " + KEEP_DIGITS,
        value=value,
        steps=[
            cells(m, TP, FP, FN, TN),
            "The observed agreement $p_o$ is the accuracy on all $N$ cases.",
            equation("p_o", frac(added(TP, TN), "N"), frac(added(m.tp, m.tn), m.total), observed),
            "For the agreement $p_e$ expected by chance, multiply each class's actual total "
            "by its predicted total, add, and divide by $N^2$.",
            equation("p_e", frac(added(both_positive, both_negative), f"{tex(m.total)}^2"), chance),
            equation(
                r"\kappa",
                frac("p_o - p_e", "1 - p_e"),
                frac(f"{tex(observed)} - {tex(chance)}", f"1 - {tex(chance)}"),
                value,
            ),
        ],
        mistakes={
            "That is $p_o - p_e$. It must still be divided by $1 - p_e$.": observed - chance,
            "That is the observed agreement (accuracy), with no correction for chance.": observed,
        },
        droppable_mistakes={
            "That takes chance agreement to be one half. It depends on the class totals.": 2 * observed - 1,
            "That is the agreement expected by chance, $p_e$.": chance,
        },
        also_right=[
            value - drift,
            value + drift,
            _kappa(rounded_observed, round_to(chance, 3)),
            _kappa(observed, round_to(chance, 3)),
            _kappa(rounded_observed, _chance_agreement(round_to(actual, 3), round_to(predicted, 3))),
        ],
    )
