"""Multiple choice: one option is picked."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from random import Random
from typing import ClassVar

from quizzes.kinds.values import (
    About,
    InvalidQuestion,
    Json,
    Mark,
    Reading,
    Source,
    Value,
    WrongValueType,
    source_from_json,
)


@dataclass(frozen=True, slots=True)
class Option:
    text: str
    correct: bool = False
    feedback: str = ""
    source: Source | None = None

    def to_json(self) -> Json:
        data = {"text": self.text, "correct": self.correct, "feedback": self.feedback}
        return data | {"source": self.source.to_json()} if self.source else data


@dataclass(frozen=True, slots=True)
class Choice:
    kind: ClassVar[str] = "choice"

    stem: str
    options: tuple[Option, ...]
    about: About = field(default_factory=About)

    def __post_init__(self) -> None:
        if len(self.options) < 2:
            raise InvalidQuestion("A multiple-choice question needs at least two options.")
        if not any(option.correct for option in self.options):
            raise InvalidQuestion('Mark the right option with "correct": true.')
        if len({" ".join(option.text.split()) for option in self.options}) < len(self.options):
            raise InvalidQuestion("Two options have the same text.")

    def shuffled(self, rng: Random) -> "Choice":
        return replace(self, options=tuple(rng.sample(self.options, len(self.options))))

    def shown(self) -> Json:
        return {"kind": self.kind, "stem": self.stem, "options": [option.text for option in self.options]}

    @staticmethod
    def read(shown: Json, value: Value, decimal_mark: str = ".") -> Reading:
        if value is None:
            return Reading()
        count = len(shown["options"])
        if type(value) is not int or not 0 <= value < count:
            raise WrongValueType(
                f"The value must be an option's index: a whole number from 0 to {count - 1}."
            )
        return Reading(str(value), shown["options"][value])

    def mark(self, reading: Reading) -> Mark:
        if reading.value is None:
            return Mark(Fraction(0))
        option = self.options[int(reading.value)]
        return Mark(Fraction(option.correct), option.feedback)

    def to_json(self) -> Json:
        options = [option.to_json() for option in self.options]
        return {"kind": self.kind, "stem": self.stem, "options": options, **self.about.to_json()}

    @classmethod
    def from_json(cls, data: Json) -> "Choice":
        options = tuple(
            Option(each["text"], each.get("correct", False), each.get("feedback", ""), source_from_json(each))
            for each in data.get("options", ())
        )
        return cls(data["stem"], options, About.from_json(data))
