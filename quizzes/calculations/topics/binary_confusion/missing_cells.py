"""Cells and rates that are not shown, and must be counted or worked out backwards."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

from quizzes.calculations.answers import Count, Proportion, round_to
from quizzes.calculations.data.confusion import KEEP_EXACT, Confusion, f_score
from quizzes.calculations.data.labels import Labels
from quizzes.calculations.data.two_classes import SETTINGS, Setting, setting_for
from quizzes.calculations.solution import Degenerate, Level, Solution
from quizzes.calculations.topics.binary_confusion.registry import MATRIX, topic
from quizzes.calculations.topics.binary_confusion.reports import (
    Report,
    percent,
    report_of_hits,
    report_of_positives,
)
from quizzes.calculations.topics.binary_confusion.working import FN, FP, TP
from quizzes.calculations.writing import added, equation, frac, plain, tex, text, times
from quizzes.kinds.values import Json

_LISTED: dict[Level, int] = {"easy": 8, "medium": 10, "hard": 12}


def listed_labels(rng: Random, level: Level) -> Labels:
    total = _LISTED[level]
    fp, fn, tp = rng.randint(2, total // 2 - 1), rng.randint(1, total // 4), rng.randint(2, total // 2 - 1)
    tn = total - tp - fp - fn
    if tn < 1 or fp + fn > total // 2:
        raise Degenerate("The model is worse than a guess.")
    return Confusion(tp, fp, fn, tn, setting_for(rng, tp + fn > fp + tn)).labels(rng, coded=level != "easy")


@topic.calculation(
    "false-positives-from-labels",
    "False positives in a list of labels",
    draws=listed_labels,
    answer=Count(lowest=0),
    names=[*MATRIX, "true and false positives"],
    ambiguous_names=["false positive", "false alarm", "type I error"],
)
def false_positives_from_labels(labels: Labels) -> Solution:
    s = labels.setting
    places = [str(place) for place, pair in enumerate(labels.pairs, 1) if pair == (0, 1)]
    fp, fn, tp = len(places), labels.pairs.count((1, 0)), labels.pairs.count((1, 1))
    return Solution(
        question="How many **false positives** are there?",
        value=fp,
        steps=[
            f"A false positive is actually {s.negative} but predicted to be {s.positive}. "
            f"Counting from 1, that happens at positions {', '.join(places[:-1])} and {places[-1]}.",
            equation(FP, fp),
        ],
        mistakes={
            "That counts the false negatives: actually positive, but predicted negative.": fn,
            "That counts all the errors, false negatives included.": fp + fn,
            "That counts all the positive predictions, the right ones included.": tp + fp,
        },
        droppable_mistakes={"That counts the true positives, which are right predictions.": tp},
        ceiling=len(labels.pairs),
    )


def _rest_of_line(tp: int, share: Fraction, *, name: str, line: str, cell: str, question: str) -> Solution:
    """The cell beside the true positives in the row or column of which they are `share`."""
    whole = tp / share
    return Solution(
        question=f"{question} {KEEP_EXACT}",
        value=whole - tp,
        steps=[
            f"{name.capitalize()} is the true positives' share of the {line}, so divide by it to get those.",
            equation(added(TP, cell), frac(TP, text(name)), frac(tp, share), whole),
            equation(cell, f"{tex(whole)} - {tex(tp)}", whole - tp),
        ],
        mistakes={
            f"That is all the {line}. The true positives must still be taken away.": whole,
            f"That applies 1 minus {name} to the true positives, not to all the {line}.": round_to(
                tp * (1 - share), 0
            ),
            f"That has the ratio upside down: it swaps {name} and 1 minus {name}.": round_to(
                tp * share / (1 - share), 0
            ),
        },
    )


@topic.calculation(
    "fn-from-recall",
    "False negatives from recall",
    draws=report_of_hits,
    answer=Count(),
    names=["true positive rate"],
    ambiguous_names=["recall", "sensitivity", "false negative"],
)
def fn_from_recall(report: Report) -> Solution:
    m = report.matrix
    question = "How many **false negatives** does it have?"
    solution = _rest_of_line(
        m.tp, m.recall, name="recall", line="actual positives", cell=FN, question=question
    )
    return replace(
        solution, droppable_mistakes={"That uses precision, so it gives the false positives.": m.fp}
    )


@topic.calculation(
    "fp-from-precision",
    "False positives from precision",
    draws=report_of_hits,
    answer=Count(),
    names=["positive predictive value"],
    ambiguous_names=["precision"],
)
def fp_from_precision(report: Report) -> Solution:
    m = report.matrix
    question = "How many **false positives** does it have?"
    solution = _rest_of_line(
        m.tp, m.precision, name="precision", line="predicted positives", cell=FP, question=question
    )
    return replace(solution, droppable_mistakes={"That uses recall, so it gives the false negatives.": m.fn})


@dataclass(frozen=True, slots=True)
class KnownF1:
    f1: Fraction
    precision: Fraction
    setting: Setting
    # If set, precision is not stated, and follows from this many positive predictions.
    flagged: int | None = None

    @property
    def given(self) -> Json:
        return {"f1": float(self.f1), "precision": float(self.precision)}

    def present(self, rng: Random) -> str:
        s = self.setting
        score = f"{s.opening} In a trial the {s.model} has an F1 score of {plain(self.f1)}"
        if self.flagged is None:
            return f"{score} and a precision of {rng.choice((percent, plain))(self.precision)}."
        return (
            f"{score}. It labels {self.flagged:,} {s.cases} as {s.positive}, "
            f"and {plain(self.flagged * self.precision)} of those really are."
        )


def known_f1(rng: Random, level: Level) -> KnownF1:
    step = 5 if level == "easy" else 1
    f1, p = (Fraction(rng.randrange(40, 96, step), 100) for _ in range(2))
    if abs(f1 - p) < Fraction(1, 20) or not f_score(p, Fraction(1, 4)) < f1 < f_score(p, Fraction(97, 100)):
        raise Degenerate("The recall would be too near the precision, or unrealistic.")
    if level != "hard":
        return KnownF1(f1, p, rng.choice(SETTINGS))
    # So that the true positives and the actual positives are both whole.
    fewest = math.lcm(p.denominator, (2 * p / f1).denominator)
    return KnownF1(f1, p, rng.choice(SETTINGS), fewest * math.ceil(rng.randint(60, 600) / fewest))


@topic.calculation(
    "recall-from-f1",
    "Recall from F1 and precision",
    draws=known_f1,
    answer=Proportion(decimals=2),
    names=["F1 score", "F1 measure", "F-measure"],
    ambiguous_names=["F1", "F-score"],
)
def recall_from_f1(known: KnownF1) -> Solution:
    f, p = known.f1, known.precision
    divisor = 2 * p - f
    counted = [equation("P", frac(known.flagged * p, known.flagged), p)] if known.flagged else []
    return Solution(
        question="Taking these figures as exact, what is its **recall**?",
        value=f * p / divisor,
        steps=[
            "Solve $F_1 = 2PR/(P + R)$ for the recall $R$, where $P$ is the precision.",
            *counted,
            equation(
                "R",
                frac("F_1 P", "2P - F_1"),
                frac(times(f, p), f"{times(2, p)} - {tex(f)}"),
                frac(f * p, divisor),
                f * p / divisor,
            ),
        ],
        mistakes={
            "That treats F1 as the arithmetic mean of precision and recall, not the harmonic.": 2 * f - p,
        },
        droppable_mistakes={
            "That treats F1 as the geometric mean of precision and recall, not the harmonic.": f**2 / p,
            "That treats F1 as the product of precision and recall.": f / p,
            "That is the harmonic mean of F1 and precision. F1 is the mean, not one of its parts.": f_score(
                f, p
            ),
        },
        also_right=[
            recall
            for places in (2, 3)
            for recall in (
                round_to(f * p, places) / divisor,
                1 / (round_to(2 / f, places) - round_to(1 / p, places)),
            )
        ],
    )


@topic.calculation(
    "false-alarm-count",
    "False alarms from precision and recall",
    draws=report_of_positives,
    answer=Count(),
    names=["precision-recall trade-off", "precision/recall trade-off"],
    ambiguous_names=["precision and recall", "precision vs recall", "false alarm"],
)
def false_alarm_count(report: Report) -> Solution:
    m = report.matrix
    alarms = m.predicted_positives
    return Solution(
        question=f"How many **false alarms** (false positives) does it raise? {KEEP_EXACT}",
        value=m.fp,
        steps=[
            "Recall is the share of the actual positives that are found.",
            equation(TP, times(m.positives, m.recall), m.tp),
            "Precision is the share of all alarms that are true positives.",
            equation(text("alarms"), frac(m.tp, m.precision), alarms),
            equation(FP, f"{tex(alarms)} - {tex(m.tp)}", m.fp),
        ],
        mistakes={
            "That is all the alarms, the true ones included.": alarms,
            "That is the misses (false negatives), not the false alarms.": m.fn,
            "That applies 1 minus precision to the true positives, not to all the alarms.": round_to(
                m.tp * (1 - m.precision), 0
            ),
        },
        droppable_mistakes={"That is the true positives: the alarms that were right.": m.tp},
    )
