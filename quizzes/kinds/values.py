"""The values that every question kind shares."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from fractions import Fraction
from typing import Any

Json = dict[str, Any]
# What a student sends: the text typed, the index of an option, a list of either, or nothing.
Value = str | int | list[int | None] | list[str] | None


class InvalidQuestion(ValueError):
    """The question could not be marked fairly. The message says how to mend it."""


class WrongValueType(ValueError):
    """The value is not one that this question's field can produce."""


@dataclass(frozen=True, slots=True)
class Source:
    file: str
    line: int
    # What `line` counts: a PDF has pages instead.
    unit: str = "line"

    def to_json(self) -> Json:
        return {"file": self.file, "line": self.line} | ({} if self.unit == "line" else {"unit": self.unit})


@dataclass(frozen=True, slots=True)
class Reading:
    """How an answer was understood. It never depends on the key."""

    # An exact number, an option's index or the like, as text; None if the answer is blank or unreadable.
    value: str | None = None
    read_as: str = ""
    message: str = ""
    # For text that can be read two ways: each way, written so that it cannot.
    choices: Sequence[str] = ()
    # `value` is then a hundredth of the number typed.
    is_percentage: bool = False

    @property
    def valid(self) -> bool:
        return self.value is not None

    def to_json(self) -> Json:
        return {name: getattr(self, name) for name in self.__slots__}


@dataclass(frozen=True, slots=True)
class Doubt:
    """A typed text that only a person can judge."""

    gap: int
    # The same for texts that differ only in case, spacing and the like.
    text: str
    worth: Fraction


@dataclass(frozen=True, slots=True)
class Mark:
    # What is certain so far.
    credit: Fraction
    feedback: str = ""
    doubts: tuple[Doubt, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class About:
    """Where a question comes from and why its key is right. Students see it only in review."""

    explanation: str = ""
    concept: str = ""
    topic: str = ""
    source: Source | None = None
    calculation: str = ""
    given: Json | None = None

    def to_json(self) -> Json:
        data = {field.name: getattr(self, field.name) for field in fields(self)}
        data["source"] = self.source and self.source.to_json()
        return {name: value for name, value in data.items() if value or name == "explanation"}

    @classmethod
    def from_json(cls, data: Json) -> "About":
        return cls(
            explanation=data.get("explanation", ""),
            concept=data.get("concept", ""),
            topic=data.get("topic", ""),
            source=source_from_json(data),
            calculation=data.get("calculation", ""),
            given=data.get("given"),
        )


def those_set(**settings: Any) -> Json:
    """For JSON, which leaves out the settings that most questions do not use."""
    return {name: value for name, value in settings.items() if value}


def source_from_json(data: Json) -> Source | None:
    return Source(**data["source"]) if data.get("source") else None
