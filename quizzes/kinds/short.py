"""Short answer: a word or phrase is typed."""

from dataclasses import dataclass, field
from random import Random
from typing import ClassVar, Self

from quizzes.kinds.typed import Accepted
from quizzes.kinds.values import About, Json, Mark, Reading, Value, WrongValueType


def read_text(value: Value) -> Reading:
    if value is not None and not isinstance(value, str):
        raise WrongValueType("The value must be the text typed.")
    return Reading(value, value.strip()) if value and value.strip() else Reading()


@dataclass(frozen=True, slots=True)
class Short:
    kind: ClassVar[str] = "short"

    stem: str
    accepted: Accepted
    about: About = field(default_factory=About)

    def shuffled(self, rng: Random) -> Self:
        return self

    def shown(self) -> Json:
        return {"kind": self.kind, "stem": self.stem}

    @staticmethod
    def read(shown: Json, value: Value, decimal_mark: str = ".") -> Reading:
        return read_text(value)

    def mark(self, reading: Reading) -> Mark:
        return self.accepted.mark(reading.value or "")

    def to_json(self) -> Json:
        return {"kind": self.kind, "stem": self.stem, **self.accepted.to_json(), **self.about.to_json()}

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return cls(data["stem"], Accepted.from_json(data), About.from_json(data))
