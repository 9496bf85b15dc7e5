"""Essay: a free text, which a person marks."""

from dataclasses import dataclass, field
from fractions import Fraction
from random import Random
from typing import ClassVar, Self

from quizzes.kinds.short import read_text
from quizzes.kinds.values import About, Doubt, Json, Mark, Reading, Value


@dataclass(frozen=True, slots=True)
class Essay:
    kind: ClassVar[str] = "essay"

    stem: str
    about: About = field(default_factory=About)

    def shuffled(self, rng: Random) -> Self:
        return self

    def shown(self) -> Json:
        return {"kind": self.kind, "stem": self.stem}

    @staticmethod
    def read(shown: Json, value: Value, decimal_mark: str = ".") -> Reading:
        return read_text(value)

    def mark(self, reading: Reading) -> Mark:
        return Mark(Fraction(0), doubts=(Doubt(0, reading.value, Fraction(1)),) if reading.value else ())

    def to_json(self) -> Json:
        return {"kind": self.kind, "stem": self.stem, **self.about.to_json()}

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return cls(data["stem"], About.from_json(data))
