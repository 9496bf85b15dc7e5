"""A problem in several numeric parts that share their data. A slip in one part is not punished again."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product
from random import Random
from string import ascii_lowercase
from typing import ClassVar

from quizzes.kinds.arithmetic import NotComputable
from quizzes.kinds.formula import Formula
from quizzes.kinds.numeric import Numeric
from quizzes.kinds.values import About, Json, Mark, Reading

FOLLOWED_THROUGH = "This follows correctly from your earlier answers, so it earns its credit."


@dataclass(frozen=True, slots=True)
class Part:
    question: Numeric
    # How the answer follows from those of earlier parts, which are named a, b, ...
    follows: str = ""


@dataclass(frozen=True, slots=True)
class Parts:
    kind: ClassVar[str] = "parts"

    stem: str
    parts: tuple[Part, ...]
    about: About = field(default_factory=About)

    def shuffled(self, rng: Random) -> "Parts":
        return self

    def shown(self) -> Json:
        return {"kind": self.kind, "stem": self.stem, "parts": [part.question.shown() for part in self.parts]}

    def mark_part(self, index: int, readings: Sequence[Reading]) -> Mark:
        """`readings` are those of the parts in order, at least up to this one."""
        question, typed = self.parts[index].question, readings[index].value
        mark = question.mark(readings[index])
        if mark.credit < 1 and typed is not None:
            for value in self._following(index, readings):
                if question.is_near(Fraction(typed), value):
                    return Mark(Fraction(1), FOLLOWED_THROUGH)
        return mark

    def _following(self, index: int, readings: Sequence[Reading]) -> Iterator[Fraction]:
        if not self.parts[index].follows:
            return
        letters = ascii_lowercase[:index]
        formula = Formula(self.parts[index].follows, list(letters))
        carried = (
            _carried(part.question, reading)
            for part, reading in zip(self.parts[:index], readings, strict=False)
        )
        for values in product(*carried):
            with suppress(NotComputable):
                yield formula.value(dict(zip(letters, values, strict=True)))

    def to_json(self) -> Json:
        parts = [{**part.question.to_json(), "follows": part.follows} for part in self.parts]
        return {"kind": self.kind, "stem": self.stem, "parts": parts, **self.about.to_json()}

    @classmethod
    def from_json(cls, data: Json) -> "Parts":
        parts = tuple(Part(Numeric.from_json(each), each["follows"]) for each in data["parts"])
        return cls(data["stem"], parts, About.from_json(data))


def _carried(question: Numeric, reading: Reading) -> set[Fraction]:
    """What a student may have gone on with: the number they typed, or the one that they rounded it from."""
    if reading.value is None:
        return {question.answer}
    typed = Fraction(reading.value)
    unrounded = (question.answer, *(mistake.value for mistake in question.mistakes))
    return {typed, *(value for value in unrounded if question.is_near(typed, value))}
