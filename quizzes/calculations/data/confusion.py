"""A two-class confusion matrix."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Literal

from quizzes.calculations.data.labels import Labels, shuffled_pairs
from quizzes.calculations.data.two_classes import SETTINGS, Setting, setting_for
from quizzes.calculations.solution import Level
from quizzes.calculations.writing import table
from quizzes.kinds.values import Json

# "prose" tells every cell. "totals" tells only the true positives and the totals that the rest follow from.
Form = Literal["table", "table with totals", "prose", "totals", "labels"]

# For a score of many steps, where working to three decimals can stray further than a tolerance may reach.
KEEP_DIGITS = "Keep at least four decimals in your working."
# A count must be exact, so no tolerance can allow for a rounded ratio.
KEEP_EXACT = "These figures are exact, so do not round in your working."

# Small matrices are often degenerate, so they are drawn more often than they are to be seen.
_FORMS: dict[Level, tuple[Form, ...]] = {
    "easy": ("table with totals",) * 5 + ("prose",) + ("labels",) * 4,
    "medium": ("table",) * 7 + ("prose",) * 2 + ("totals",),
    "hard": ("table",) * 7 + ("prose",) + ("totals",) * 2,
}
_INTRODUCTIONS = (
    "The confusion matrix shows how the {model} did on {total:,} {cases}.",
    "The {model} was tried on {total:,} {cases} whose true class is known, with these results.",
    "The table compares the {model}'s predictions with the truth for {total:,} {cases}.",
)


@dataclass(frozen=True, slots=True)
class Confusion:
    tp: int
    fp: int
    fn: int
    tn: int
    setting: Setting = SETTINGS[0]
    form: Form = "table"

    @property
    def positives(self) -> int:
        return self.tp + self.fn

    @property
    def negatives(self) -> int:
        return self.tn + self.fp

    @property
    def predicted_positives(self) -> int:
        return self.tp + self.fp

    @property
    def predicted_negatives(self) -> int:
        return self.tn + self.fn

    @property
    def total(self) -> int:
        return self.positives + self.negatives

    @property
    def precision(self) -> Fraction:
        return Fraction(self.tp, self.predicted_positives)

    @property
    def recall(self) -> Fraction:
        return Fraction(self.tp, self.positives)

    @property
    def specificity(self) -> Fraction:
        return Fraction(self.tn, self.negatives)

    @property
    def accuracy(self) -> Fraction:
        return self.share(self.tp + self.tn)

    def share(self, count: int) -> Fraction:
        return Fraction(count, self.total)

    @property
    def given(self) -> Json:
        return {"tp": self.tp, "fp": self.fp, "fn": self.fn, "tn": self.tn}

    def labels(self, rng: Random, *, coded: bool) -> Labels:
        return Labels(shuffled_pairs([[self.tn, self.fp], [self.fn, self.tp]], rng), self.setting, coded)

    def present(self, rng: Random) -> str:
        """No solution depends on what is chosen here, so one presentation serves several questions."""
        s = self.setting
        if self.form == "labels":
            return self.labels(rng, coded=rng.random() < 0.6).present(rng)
        if self.form == "totals":
            return (
                f"{s.opening} Of {self.total:,} {s.cases} in a trial, {self.positives:,} were actually "
                f"{s.positive}. The {s.model} labelled {self.predicted_positives:,} {s.cases} "
                f"as {s.positive}, and was right about {self.tp:,} of those."
            )
        # Either axis and either class may come first, so that the labels have to be read.
        classes, cells = [s.positive, s.negative], [[self.tp, self.fn], [self.fp, self.tn]]
        if rng.random() < 0.5:
            classes, cells = classes[::-1], [row[::-1] for row in cells[::-1]]
        if by_prediction := rng.random() < 0.5:
            cells = transposed(cells)
        if self.form == "prose":
            return f"{s.opening} {self._prose(classes, cells, by_prediction)}"
        introduction = rng.choice(_INTRODUCTIONS).format(model=s.model, total=self.total, cases=s.cases)
        down, across = ("Predicted", "Actually") if by_prediction else ("Actually", "Predicted")
        matrix = matrix_table(
            [s.cases.capitalize(), *(f"{across} {name}" for name in classes)],
            [f"{down} {name}" for name in classes],
            cells,
            totals=self.form == "table with totals",
        )
        return f"{s.task} {introduction} The positive class is **{s.positive}**.\n\n{matrix}"

    def _prose(self, classes: list[str], cells: list[list[int]], by_prediction: bool) -> str:
        s = self.setting
        sentence = (
            "Among the {cases} that the {model} labelled as {name}, "
            "{0:,} were actually {2} and {1:,} were {3}."
            if by_prediction
            else "Among the {cases} that were actually {name}, "
            "the {model} labelled {0:,} as {2} and {1:,} as {3}."
        )
        return " ".join(
            sentence.format(*row, *classes, cases=s.cases, model=s.model, name=name)
            for name, row in zip(classes, cells, strict=True)
        )


def transposed(cells: Sequence[Sequence[int]]) -> list[list[int]]:
    return [list(column) for column in zip(*cells, strict=True)]


def matrix_table(
    header: Sequence[str], labels: Sequence[str], cells: Sequence[Sequence[int]], *, totals: bool
) -> str:
    if totals:
        cells = [[*row, sum(row)] for row in (*cells, [sum(column) for column in transposed(cells)])]
        header, labels = [*header, "Total"], [*labels, "Total"]
    return table(header, ([label, *row] for label, row in zip(labels, cells, strict=True)))


def f_score(precision: Fraction, recall: Fraction, weight: Fraction | int = 1) -> Fraction:
    """Their harmonic mean, in which recall counts `weight` times. In whole numbers, which is far quicker."""
    (a, b), (c, d), (w, v) = (each.as_integer_ratio() for each in (precision, recall, weight))
    return Fraction((v + w) * a * c, w * a * d + v * c * b)


def binary_confusion(rng: Random, level: Level) -> Confusion:
    """Easy has at most 100 cases, or a dozen listed. Hard has thousands, of which few are positive."""
    form = rng.choice(_FORMS[level])
    if form == "labels":
        total = rng.randint(10, 14)
        positives = rng.randint(4, total - 4)
    elif level == "easy":
        total = rng.choice((40, 50, 60, 80, 100))
        positives = 5 * rng.randint(2, total * 13 // 100)
    elif level == "medium":
        total = 5 * rng.randint(24, 120)
        positives = round(total * rng.uniform(0.2, 0.65))
    else:
        total = 50 * rng.randint(20, 180)
        positives = round(total * rng.uniform(0.06, 0.3))
    negatives = total - positives
    fn = round(positives * rng.uniform(0.07, 0.48))
    fp = round(negatives * rng.uniform(0.05, 0.22 if level == "hard" else 0.42))
    # Prose speaks of each cell in the plural.
    fn, fp = (max(count, 2 if form == "prose" else 1) for count in (fn, fp))
    return Confusion(positives - fn, fp, fn, negatives - fp, setting_for(rng, positives > negatives), form)
