"""Essay: a free text, which a person marks."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import ClassVar, Self

from quizzes.kinds.free_text import FreeText
from quizzes.kinds.values import About, Doubt, Json, Mark, Reading


@dataclass(frozen=True, slots=True)
class Essay(FreeText):
    kind: ClassVar[str] = "essay"

    about: About = field(default_factory=About)

    def mark(self, reading: Reading) -> Mark:
        return Mark(Fraction(0), doubts=(Doubt(0, reading.value, Fraction(1)),) if reading.value else ())

    def to_json(self) -> Json:
        return {"kind": self.kind, "stem": self.stem, **self.about.to_json()}

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return cls(data["stem"], About.from_json(data))
