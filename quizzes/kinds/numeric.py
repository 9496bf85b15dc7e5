"""Numeric questions: a number is typed."""

from dataclasses import dataclass, field
from fractions import Fraction
from random import Random
from typing import ClassVar

from quizzes.kinds.number_reading import Quantity, read_number
from quizzes.kinds.number_text import exact, parse_key, readable, rounded, significant, terminates
from quizzes.kinds.values import About, InvalidQuestion, Json, Mark, Reading, Value, WrongValueType


@dataclass(frozen=True, slots=True)
class Mistake:
    value: Fraction
    feedback: str


@dataclass(frozen=True, slots=True)
class Numeric:
    kind: ClassVar[str] = "numeric"

    stem: str
    answer: Fraction
    decimals: int | None = None
    tolerance: Fraction | None = None
    proportion: bool = False
    mistakes: tuple[Mistake, ...] = ()
    about: About = field(default_factory=About)

    def __post_init__(self) -> None:
        if self.proportion and not 0 <= self.answer <= 1:
            raise InvalidQuestion("The answer to a proportion must lie between 0 and 1.")
        if self.tolerance is not None and self.tolerance < 0:
            raise InvalidQuestion("The tolerance cannot be negative.")

    @property
    def quantity(self) -> Quantity:
        if self.proportion:
            return "proportion"
        return "count" if self.decimals == 0 and self.answer.denominator == 1 else "number"

    @property
    def margin(self) -> Fraction:
        """How far from the key a right answer may lie, both ends included."""
        if self.tolerance is not None:
            return self.tolerance
        if self.decimals is not None:
            return Fraction(0) if self.quantity == "count" else Fraction(1, 2 * 10**self.decimals)
        if terminates(self.answer):
            return Fraction(0)
        # No rounding was asked for and no decimal equals the key, so two significant digits must do.
        return Fraction(10) ** min(significant(self.answer, 10).adjusted() - 1, -2) / 2

    @property
    def key_text(self) -> str:
        return readable(self.answer) if self.decimals is None else rounded(self.answer, self.decimals)

    def shuffled(self, rng: Random) -> "Numeric":
        return self

    def shown(self) -> Json:
        return {"kind": self.kind, "stem": self.stem, "quantity": self.quantity}

    @staticmethod
    def read(shown: Json, value: Value, decimal_mark: str = ".") -> Reading:
        if value is None:
            return Reading()
        if not isinstance(value, str):
            raise WrongValueType('The value must be the text typed, such as "0.67".')
        return read_number(value, shown["quantity"], decimal_mark)

    def mark(self, reading: Reading) -> Mark:
        if reading.value is None:
            return Mark(Fraction(0), reading.message)
        value, margin = Fraction(reading.value), self.margin
        if abs(value - self.answer) <= margin:
            return Mark(Fraction(1))
        nearest = min(self.mistakes, key=lambda mistake: abs(value - mistake.value), default=None)
        return Mark(Fraction(0), nearest.feedback if nearest and abs(value - nearest.value) <= margin else "")

    def to_json(self) -> Json:
        data: Json = {"kind": self.kind, "stem": self.stem, "answer": exact(self.answer)}
        if self.decimals is not None:
            data["decimals"] = self.decimals
        if self.tolerance is not None:
            data["tolerance"] = exact(self.tolerance)
        mistakes = [{"value": exact(each.value), "feedback": each.feedback} for each in self.mistakes]
        return {**data, "proportion": self.proportion, "mistakes": mistakes, **self.about.to_json()}

    @classmethod
    def from_json(cls, data: Json) -> "Numeric":
        tolerance = data.get("tolerance")
        return cls(
            stem=data["stem"],
            answer=parse_key(data.get("answer", ""), "answer"),
            decimals=data.get("decimals"),
            tolerance=None if tolerance is None else parse_key(tolerance, "tolerance"),
            proportion=data.get("proportion", False),
            mistakes=tuple(
                Mistake(parse_key(each["value"], "value"), each.get("feedback", ""))
                for each in data.get("mistakes", ())
            ),
            about=About.from_json(data),
        )
