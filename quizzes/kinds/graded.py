"""A typed answer with its own credit, feedback or tolerance, as question banks have them."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from quizzes.kinds.number_text import exact, parse_key
from quizzes.kinds.values import InvalidQuestion, Json

ANYTHING = "*"
_WILDCARD = re.compile(r"(?<!\\)\*")


@dataclass(frozen=True, slots=True)
class Graded:
    text: str
    credit: Fraction = Fraction(1)
    feedback: str = ""
    # With one, the text is a number.
    tolerance: Fraction | None = None

    @property
    def value(self) -> Fraction:
        return parse_key(self.text, "text")

    def covers(self, number: Fraction) -> bool:
        return self.tolerance is not None and abs(number - self.value) <= self.tolerance

    def check(self) -> None:
        if not (self.text.strip() and 0 <= self.credit <= 1):
            raise InvalidQuestion("Each graded answer needs a text, and a credit from 0 to 100%.")
        if self.tolerance is not None and not self.covers(self.value):
            raise InvalidQuestion("The tolerance cannot be negative.")

    def to_json(self) -> Json:
        data = {"text": self.text, "credit": exact(self.credit), "feedback": self.feedback}
        return data if self.tolerance is None else data | {"tolerance": exact(self.tolerance)}

    @classmethod
    def from_json(cls, data: Json) -> Self:
        tolerance = data.get("tolerance")
        return cls(
            data["text"],
            parse_key(data.get("credit", "1"), "credit"),
            data.get("feedback", ""),
            parse_key(tolerance, "tolerance") if tolerance else None,
        )


def graded_from_json(data: Json) -> tuple[Graded, ...]:
    return tuple(map(Graded.from_json, data.get("graded", ())))


def pieces_of(pattern: str) -> list[str]:
    r"""What lies between the wildcards. A star that is meant is written \*."""
    return [piece.replace(r"\*", "*") for piece in _WILDCARD.split(pattern)]


def fits(text: str, pattern: str) -> bool:
    """Without a regular expression, which many wildcards would make slow."""
    first, *others = pieces_of(pattern)
    if not others:
        return text == first
    at = len(first)
    for piece in others[:-1]:
        if (at := text.find(piece, at)) < 0:
            return False
        at += len(piece)
    return text.startswith(first) and text[at:].endswith(others[-1])


def share(value: Fraction) -> Fraction:
    """The fraction that a rounded weight such as 33.33333% stands for."""
    if value.denominator <= 100:
        return value
    near = value.limit_denominator(100)
    return near if abs(near - value) < Fraction(1, 19_000) else value
