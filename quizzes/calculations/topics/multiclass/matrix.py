"""A confusion matrix of three or four classes."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.data.confusion import (
    Form,
    f_score,
    matrix_table,
    transposed,
)
from quizzes.calculations.data.labels import label_table, shuffled_pairs
from quizzes.calculations.solution import Level
from quizzes.kinds.values import Json


@dataclass(frozen=True, slots=True)
class Setting:
    task: str
    cases: str
    # Short enough for five columns on a phone.
    classes: tuple[str, str, str, str]


_SETTINGS = (
    Setting(
        "A wildlife camera's model names the animal in each photo.", "photos", ("fox", "deer", "boar", "hare")
    ),
    Setting(
        "A recycling plant's model sorts waste by material.", "items", ("glass", "metal", "paper", "wood")
    ),
    Setting(
        "A watch's model recognises what its wearer is doing.", "workouts", ("walk", "run", "cycle", "swim")
    ),
    Setting("A music service's model assigns each track a genre.", "tracks", ("rock", "jazz", "folk", "pop")),
    Setting("A model tells crops apart in satellite images.", "fields", ("wheat", "maize", "rice", "soy")),
    Setting(
        "A toll gate's model recognises the type of each vehicle.", "vehicles", ("car", "van", "bus", "lorry")
    ),
)
_FORMS: dict[Level, tuple[Form, ...]] = {
    "easy": ("table with totals",) * 6 + ("prose",) + ("labels",) * 3,
    "medium": ("table",) * 3 + ("prose",),
    "hard": ("table",) * 3 + ("prose",),
}
_CLASS_SIZES: dict[Level, range] = {
    "easy": range(10, 41, 5),
    "medium": range(20, 100),
    "hard": range(40, 400),
}
_LISTED_CLASS_SIZES = range(3, 7)


@dataclass(frozen=True, slots=True)
class ClassMatrix:
    # A row for each actual class.
    counts: Sequence[Sequence[int]]
    # The class that a question about one class asks about. The presentation does not single it out.
    asked: int = 0
    setting: Setting = _SETTINGS[0]
    form: Form = "table"

    @property
    def names(self) -> Sequence[str]:
        return self.setting.classes[: len(self.counts)]

    @property
    def right(self) -> list[int]:
        return [row[index] for index, row in enumerate(self.counts)]

    @property
    def actual(self) -> list[int]:
        return [sum(row) for row in self.counts]

    @property
    def predicted(self) -> list[int]:
        return [sum(column) for column in zip(*self.counts, strict=True)]

    @property
    def total(self) -> int:
        return sum(self.actual)

    @property
    def accuracy(self) -> Fraction:
        return Fraction(sum(self.right), self.total)

    @property
    def precisions(self) -> list[Fraction]:
        return list(map(Fraction, self.right, self.predicted))

    @property
    def recalls(self) -> list[Fraction]:
        return list(map(Fraction, self.right, self.actual))

    @property
    def f1_scores(self) -> list[Fraction]:
        return list(map(f_score, self.precisions, self.recalls))

    @property
    def given(self) -> Json:
        return {"matrix": [list(row) for row in self.counts], "asked": self.asked}

    def present(self, rng: Random) -> str:
        s = self.setting
        opening = f"{s.task} It was tried on {self.total:,} {s.cases}."
        if self.form == "labels":
            return f"{opening}\n\n{label_table(shuffled_pairs(self.counts, rng), self.names, rng)}"
        down, across, cells = "actual", "predicted", self.counts
        if rng.random() < 0.5:
            down, across, cells = across, down, transposed(cells)
        if self.form == "prose":
            lines = (
                f"- Where the {down} class was **{name}**, the {across} class was {self._told(row)}."
                for name, row in zip(self.names, cells, strict=True)
            )
            return f"{opening}\n\n" + "\n".join(lines)
        header = [f"{down.capitalize()} ↓", *self.names]
        matrix = matrix_table(header, self.names, cells, totals=self.form == "table with totals")
        return f"{opening} Rows show the **{down}** class and columns the **{across}** class.\n\n{matrix}"

    def _told(self, row: Sequence[int]) -> str:
        *first, last = (
            f"{name} {'once' if count == 1 else f'{count} times'}"
            for name, count in zip(self.names, row, strict=True)
        )
        return f"{', '.join(first)} and {last}"


def _matrix(rng: Random, level: Level, classes: int) -> ClassMatrix:
    """The classes differ in size, or all ways of averaging over them would agree."""
    form = rng.choice(_FORMS[level])
    listed = form == "labels"
    counts = []
    for actual, size in enumerate(
        rng.sample(_LISTED_CLASS_SIZES if listed else _CLASS_SIZES[level], classes)
    ):
        row = [round(size * rng.uniform(0.02, 0.5) / (classes - 1)) for _ in range(classes - 1)]
        if not listed:
            row = [max(count, 1) for count in row]
        row.insert(actual, size - sum(row))
        counts.append(row)
    return ClassMatrix(counts, rng.randrange(classes), rng.choice(_SETTINGS), form)


def three_classes(rng: Random, level: Level) -> ClassMatrix:
    return _matrix(rng, level, 3)


def three_or_four_classes(rng: Random, level: Level) -> ClassMatrix:
    return _matrix(rng, level, 4 if level == "hard" else 3)
