"""An instructor's definition, checked and turned into variants."""

import re
from collections.abc import Iterator, Set
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzes.calculations.own.variables import Values, is_random, read_variables
from quizzes.calculations.own.wording import Wording
from quizzes.calculations.rounds import without_repeats
from quizzes.calculations.solution import Degenerate
from quizzes.kinds.arithmetic import TOO_LARGE, NotComputable
from quizzes.kinds.formula import Formula
from quizzes.kinds.number_text import exact, readable, significant
from quizzes.kinds.numeric import Mistake, Numeric
from quizzes.kinds.tolerance import Tolerance
from quizzes.kinds.values import About, InvalidQuestion, Json

MAX_LINES = 12


class Faulty(Exception):
    """What is wrong, in which field of the definition, and with which numbers."""

    def __init__(self, field: str, problem: object, values: Values | None = None) -> None:
        draw = ", ".join(f"{name} = {readable(value)}" for name, value in (values or {}).items())
        super().__init__(f"With {draw}: {problem}" if draw else str(problem))
        self.field = field


class Unmet(Degenerate):
    """A condition rules the draw out."""


class Indistinct(Degenerate):
    """A mistake would be marked right."""


@contextmanager
def _blamed_on(field: str, values: Values | None = None) -> Iterator[None]:
    try:
        yield
    except (NotComputable, InvalidQuestion) as problem:
        raise Faulty(field, problem, values) from None


@dataclass(frozen=True, slots=True)
class Draw:
    values: Values

    @property
    def given(self) -> Json:
        return {name: exact(value) for name, value in self.values.items()}


class OwnCalculation:
    """Raises Faulty if the definition cannot be read."""

    def __init__(self, definition: Json, id: str = "own") -> None:
        self.id, self.title, self.topic = id, definition["title"], definition.get("topic", "")
        self.proportion: bool = definition.get("proportion", False)
        with _blamed_on("variables"):
            self.variables = read_variables(definition["variables"])
        names = list(self.variables)
        with _blamed_on("conditions"):
            self.conditions = [Formula(line, names) for line in _lines(definition.get("conditions", ""))]
        with _blamed_on("stem"):
            self.stem = Wording(definition["stem"], names)
        with _blamed_on("formula"):
            self.formula = Formula(re.sub(r"^\s*+\w*\s*=(?!=)", "", definition["formula"]), names)
        with _blamed_on("mistakes"):
            self.mistakes = [_mistake(line, names) for line in _lines(definition.get("mistakes", ""))]
        with _blamed_on("solution"):
            self.solution = Wording(definition.get("solution", ""), [*names, "answer"])
        with _blamed_on("within"):
            self.within = Tolerance.from_json(definition["within"])

    def variants(self, rng: Random, kind: str = Numeric.kind, level: str | None = None) -> Iterator[Numeric]:
        """It has one level, and is always answered by typing. Draws that fail are passed over."""

        def draws(rng: Random, level: str) -> Draw:
            with _passed_over():
                return self.draw(rng)

        def ask(draw: Draw, level: str) -> Numeric:
            with _passed_over():
                return self.ask(draw)

        return without_repeats(draws, ask, rng, "medium")

    def draw(self, rng: Random) -> Draw:
        values: Values = {}
        waiting = self.conditions
        for name, variable in self.variables.items():
            with _blamed_on("variables", values):
                values[name] = variable.pick(values, rng)
            # As early as possible, so that "b != 0" protects a later "c = a / b".
            with _blamed_on("conditions", values):
                if not all(each.value(values) for each in waiting if each.names <= values.keys()):
                    raise Unmet
            waiting = [each for each in waiting if not each.names <= values.keys()]
        return Draw(values)

    def ask(self, draw: Draw) -> Numeric:
        values = draw.values
        with _blamed_on("stem", values):
            stem = self.stem.filled(values, exactly=True)
        with _blamed_on("formula", values):
            key = _storable(self.formula.value(values))
        with _blamed_on("solution", values):
            solution = self.solution.filled(values | {"answer": key})
        with _blamed_on("mistakes", values):
            mistakes = tuple(
                Mistake(_storable(wrong.value(values)), told.filled(values)) for wrong, told in self.mistakes
            )
        decimals = int(self.within.amount) if self.within.rule == "decimals" else None
        with _blamed_on("formula", values):
            question = Numeric(
                stem=f"{stem}\n\n{self._instruction()}",
                answer=key,
                decimals=decimals,
                within=None if decimals is not None else self.within,
                proportion=self.proportion,
                mistakes=mistakes,
                about=About(
                    explanation=solution,
                    concept=self.title,
                    topic=self.topic,
                    calculation=self.id,
                    given=draw.given,
                ),
            )
        if question.passes_a_mistake:
            raise Indistinct
        return question

    def _instruction(self) -> str:
        amount = exact(self.within.amount)
        plural = "" if amount == "1" else "s"
        sentence = {
            "decimals": f"Round your answer to {amount} decimal place{plural}.",
            "significant_figures": f"Give your answer to {amount} significant figure{plural}.",
            "absolute": f"Your answer must be within {amount} of the exact value.",
            "relative": f"Your answer must be within {amount}% of the exact value.",
        }[self.within.rule]
        if amount == "0":
            sentence = (
                "Round to a whole number." if self.within.rule == "decimals" else "Give the exact value."
            )
        return f"Give a proportion between 0 and 1. {sentence}" if self.proportion else sentence

    def hidden_variables(self) -> list[str]:
        """The random variables that the key depends on and that the question gives no way to know."""
        shown = self.stem.names
        told = self._with_sources(shown)
        needed = self._with_sources(self.formula.names - shown, stop_at=shown)
        return [
            name for name, variable in self.variables.items() if is_random(variable) and name in needed - told
        ]

    def _with_sources(self, names: set[str], stop_at: Set[str] = frozenset()) -> set[str]:
        found = set(names)
        for name, variable in reversed(self.variables.items()):
            if name in found and not is_random(variable):
                found |= variable.formulas[0].names - stop_at
        return found


@contextmanager
def _passed_over() -> Iterator[None]:
    try:
        yield
    except Faulty:
        raise Degenerate from None


def _lines(text: str) -> list[str]:
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) > MAX_LINES:
        raise NotComputable(f"There can be at most {MAX_LINES} lines here.")
    return lines


def _mistake(line: str, names: list[str]) -> tuple[Formula, Wording]:
    formula, _, feedback = line.partition(":")
    if not feedback.strip():
        raise NotComputable(f"“{line}” needs a colon, and after it what to tell the student.")
    return Formula(formula, names), Wording(feedback.strip(), names)


def _storable(value: Fraction) -> Fraction:
    """Long fractions come from roots and logarithms. Their last digit is noise: sqrt(2)^2 must be 2."""
    short = Fraction(significant(value, 14)) if value.denominator > 10**12 else value
    if max(abs(short.numerator), short.denominator) > 10**100:
        raise NotComputable(TOO_LARGE)
    return short
