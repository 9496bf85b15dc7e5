"""What the kinds that are answered with one text share."""

from dataclasses import dataclass
from random import Random
from typing import ClassVar, Self

from quizzes.kinds.values import Json, Reading, Value, WrongValueType


@dataclass(frozen=True, slots=True)
class FreeText:
    kind: ClassVar[str]

    stem: str

    def shuffled(self, rng: Random) -> Self:
        return self

    def shown(self) -> Json:
        return {"kind": self.kind, "stem": self.stem}

    @staticmethod
    def read(shown: Json, value: Value, decimal_mark: str = ".") -> Reading:
        if value is not None and not isinstance(value, str):
            raise WrongValueType("The value must be the text typed.")
        return Reading(value, value.strip()) if value and value.strip() else Reading()
