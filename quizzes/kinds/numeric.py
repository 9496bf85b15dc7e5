"""Numeric questions: a number is typed."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random
from typing import ClassVar

from quizzes.kinds.graded import ANYTHING, Graded, graded_from_json
from quizzes.kinds.number_reading import Quantity, read_number
from quizzes.kinds.number_text import (
    exact,
    leading_place,
    parse_key,
    readable,
    rounded,
    terminates,
    to_figures,
)
from quizzes.kinds.tolerance import Tolerance
from quizzes.kinds.values import About, InvalidQuestion, Json, Mark, Reading, Value, WrongValueType, those_set

# The sign as a unit, as in "the yield in %", or the word in one of the commoner languages.
_ASKS_FOR_PERCENTAGE = re.compile(
    r"(?<![\d$}\\])(?<![\d$}]\s)%|\bp(?:[eo]r|our) ?ci?ent(?!i[lm]|ages)|pro[cz]ent|yüzde|процент|百分[比率]",
    re.IGNORECASE,
)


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
    # An instructor's own rule. It adds to what `decimals` or `tolerance` accepts.
    within: Tolerance | None = None
    expressions: bool = True
    proportion: bool = False
    also_right: tuple[Fraction, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    about: About = field(default_factory=About)
    # For a number that is not the key, the first of these that covers it decides.
    graded: tuple[Graded, ...] = ()
    feedback_if_right: str = ""

    def __post_init__(self) -> None:
        if self.proportion and not 0 <= self.answer <= 1:
            raise InvalidQuestion("The answer to a proportion must lie between 0 and 1.")
        if self.tolerance is not None and self.tolerance < 0:
            raise InvalidQuestion("The tolerance cannot be negative.")
        for each in self.graded:
            each.check()
            if each.tolerance is None and each.text != ANYTHING:
                raise InvalidQuestion("Each graded answer needs a tolerance, unless it is * for any number.")

    @property
    def quantity(self) -> Quantity:
        if self.proportion:
            return "proportion"
        return "count" if self.decimals == 0 and self.answer.denominator == 1 else "number"

    @property
    def asks_for_percentage(self) -> bool:
        return not self.proportion and bool(_ASKS_FOR_PERCENTAGE.search(self.stem))

    @property
    def margin(self) -> Fraction:
        """How far from the key a right answer may lie, both ends included."""
        return self._margin_around(self.answer)

    @property
    def rules(self) -> list[Graded]:
        """All of its marking as a list in which the first that covers a number decides."""
        right = [(value, Fraction(1), self.feedback_if_right) for value in (self.answer, *self.also_right)]
        wrong = [(each.value, Fraction(0), each.feedback) for each in self.mistakes]
        own = [
            Graded(exact(value), credit, feedback, self._margin_around(value))
            for value, credit, feedback in right + wrong
        ]
        rules = [*own[: len(right)], *self.graded, *own[len(right) :]]
        return sorted(rules, key=lambda rule: rule.text == ANYTHING)

    def _margin_around(self, value: Fraction) -> Fraction:
        if self.tolerance is not None:
            stated = self.tolerance
        elif self.decimals is not None:
            stated = Fraction(0) if self.quantity == "count" else Fraction(1, 2 * 10**self.decimals)
        elif self.within is not None or terminates(self.answer):
            stated = Fraction(0)
        else:
            # No rounding was asked for and no decimal equals the key, so two significant digits must do.
            stated = Fraction(10) ** min(leading_place(self.answer) - 1, -2) / 2
        return max(stated, self.within.margin(value)) if self.within else stated

    def is_near(self, typed: Fraction, value: Fraction) -> bool:
        """Whether `typed` would be right if `value` were the key."""
        return abs(typed - value) <= self._margin_around(value)

    @property
    def passes_a_mistake(self) -> bool:
        """Whether a named mistake, rounded as the question allows, could be marked right."""
        return any(
            abs(each.value - self.answer) <= self.margin + self._margin_around(each.value)
            for each in self.mistakes
        )

    @property
    def key_text(self) -> str:
        return self.written(self.answer)

    def written(self, value: Fraction) -> str:
        """Rounded as the question asks."""
        if self.decimals is not None:
            return rounded(value, self.decimals)
        if self.within and self.within.rule == "significant_figures":
            return to_figures(value, int(self.within.amount))
        return readable(value)

    def shuffled(self, rng: Random) -> "Numeric":
        return self

    def shown(self) -> Json:
        return {
            "kind": self.kind,
            "stem": self.stem,
            "quantity": self.quantity,
            "expressions": self.expressions,
        }

    @staticmethod
    def read(shown: Json, value: Value, decimal_mark: str = ".") -> Reading:
        if value is None:
            return Reading()
        if not isinstance(value, str):
            raise WrongValueType('The value must be the text typed, such as "0.67".')
        return read_number(value, shown["quantity"], decimal_mark, expressions=shown["expressions"])

    def mark(self, reading: Reading) -> Mark:
        if reading.value is None:
            return Mark(Fraction(0), reading.message)
        value = Fraction(reading.value)
        if any(self.is_near(value, right) for right in (self.answer, *self.also_right)):
            return Mark(Fraction(1), self.feedback_if_right)
        if graded := next((each for each in self.graded if each.covers(value)), None):
            return Mark(graded.credit, graded.feedback)
        if reading.is_percentage and self.asks_for_percentage:
            # The key is the number in front of the sign.
            return self.mark(Reading(str(value * 100)))
        nearest = min(self.mistakes, key=lambda mistake: abs(value - mistake.value), default=None)
        if nearest and self._shows(value, nearest):
            return Mark(Fraction(0), nearest.feedback)
        rest = (Mark(each.credit, each.feedback) for each in self.graded if each.text == ANYTHING)
        return next(rest, Mark(Fraction(0)))

    def _shows(self, typed: Fraction, mistake: Mistake) -> bool:
        if self.quantity == "count":
            # A wrong method can give a fraction where a count was asked for, and the student will round it.
            return abs(typed - mistake.value) <= Fraction(1, 2) and (
                mistake.value.denominator != 1 or typed == mistake.value
            )
        return self.is_near(typed, mistake.value)

    def to_json(self) -> Json:
        data: Json = {"kind": self.kind, "stem": self.stem, "answer": exact(self.answer)}
        if self.decimals is not None:
            data["decimals"] = self.decimals
        if self.tolerance is not None:
            data["tolerance"] = exact(self.tolerance)
        if self.within is not None:
            data["within"] = self.within.to_json()
        if not self.expressions:
            data["expressions"] = False
        if self.also_right:
            data["also_right"] = [exact(each) for each in self.also_right]
        data |= those_set(
            graded=[each.to_json() for each in self.graded], feedback_if_right=self.feedback_if_right
        )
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
            within=Tolerance.from_json(data["within"]) if data.get("within") else None,
            expressions=data.get("expressions", True),
            proportion=data.get("proportion", False),
            also_right=tuple(parse_key(each, "also_right") for each in data.get("also_right", ())),
            mistakes=tuple(
                Mistake(parse_key(each["value"], "value"), each.get("feedback", ""))
                for each in data.get("mistakes", ())
            ),
            about=About.from_json(data),
            graded=graded_from_json(data),
            feedback_if_right=data.get("feedback_if_right", ""),
        )
