"""The variables of a calculation, one a line: a range, a list to pick from, or a formula over those above."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from random import Random

from quizzes.kinds.arithmetic import NotComputable
from quizzes.kinds.formula import LOGIC, NAME, Formula

MAX_VARIABLES = 30
RESERVED = (*LOGIC, "answer", "to", "step")

_LINE = re.compile(rf"({NAME})\s*[=:]\s*(\S.*)")
_RANGE = re.compile(
    r"(?:from )?(.+?)(?: to | ?(?:\.{2,3}|…) ?)(.+?)(?:,? (?:step|in steps of) (.+))?", re.IGNORECASE
)
_DASHED_RANGE = re.compile(r"([\d.]+) ?[-−–] ?([\d.]+)")
_THOUSANDS = re.compile(r"\d{1,3}(,\d{3})*,0\d\d(,\d{3})*")
_NUMBER = re.compile(r"(?<![\w.])[0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]{1,3})?")
_PUNCTUATION = re.compile(r"[()\[\],;]")

Values = dict[str, Fraction]


@dataclass(frozen=True, slots=True)
class Range:
    low: Formula
    high: Formula
    step: Formula

    @property
    def formulas(self) -> tuple[Formula, ...]:
        return self.low, self.high, self.step

    def pick(self, values: Values, rng: Random) -> Fraction:
        low, high, step = (formula.value(values) for formula in self.formulas)
        if step <= 0 or high < low:
            raise NotComputable("A range must run upwards, in steps above zero.")
        if low < high < low + step and not (self.low.names or self.high.names):
            raise NotComputable(
                "A range has only one value in it. Give it a smaller step, as in “step 0.25”."
            )
        return low + step * rng.randint(0, (high - low) // step)


@dataclass(frozen=True, slots=True)
class OneOf:
    formulas: tuple[Formula, ...]

    def pick(self, values: Values, rng: Random) -> Fraction:
        return rng.choice(self.formulas).value(values)


Variable = Range | OneOf


def is_random(variable: Variable) -> bool:
    return len(variable.formulas) > 1


def read_variables(text: str) -> dict[str, Variable]:
    variables: dict[str, Variable] = {}
    for line in filter(None, (" ".join(line.split()) for line in text.splitlines())):
        found = _LINE.fullmatch(line)
        if not found:
            raise NotComputable(f"“{line}” must look like “m = 1 to 20”, “g = 9.8, 9.81” or “w = m * g”.")
        name, definition = found.groups()
        if name in variables or name in RESERVED:
            raise NotComputable(f"The name “{name}” is taken. Choose another.")
        if len(variables) == MAX_VARIABLES:
            raise NotComputable(f"A calculation can have at most {MAX_VARIABLES} variables.")
        variables[name] = _variable(definition, list(variables))
    if not variables:
        raise NotComputable("Give at least one variable, such as “m = 1 to 20”.")
    return variables


def _variable(definition: str, known: list[str]) -> Variable:
    if len(definition) > 1000:
        raise NotComputable("A variable's line can have at most 1,000 characters.")
    if found := _RANGE.fullmatch(definition):
        low, high, step = found.groups()
        if any(len(_items(end)) > 1 for end in (low, high, step or "")):
            raise NotComputable(
                f"In “{definition}”, write decimals with a point and thousands without a comma."
            )
        return Range(
            Formula(low, known), Formula(high, known), Formula(step or _finest_step(low, high), known)
        )
    if found := _DASHED_RANGE.fullmatch(definition):
        raise NotComputable(found.expand(r"“\g<0>” is a subtraction. For a range, write “\1 to \2”."))
    items = _items(definition)
    # "1,2,3" is plainly a list, but "9,81" and "1,5; 2,5" may hold decimals.
    tight = sum(before[-1:].isdigit() and after[:1].isdigit() for before, after in pairwise(items))
    if tight and (tight < len(items) - 1 or len(items) == 2 or _THOUSANDS.fullmatch(definition)):
        raise NotComputable(
            f"“{definition}” can be read two ways. Use decimal points, and a space after each comma."
        )
    return OneOf(tuple(Formula(item, known) for item in items))


def _finest_step(*ends: str) -> str:
    """From 0.5 to 2.0 goes in tenths, and from 1e-3 to 9e-3 in thousandths."""
    places = (int(Decimal(number).as_tuple().exponent) for number in _NUMBER.findall(" ".join(ends)))
    return f"1e{min(places, default=0)}"


def _items(definition: str) -> list[str]:
    items, depth, start = [], 0, 0
    for mark in _PUNCTUATION.finditer(definition):
        depth += (mark[0] in "([") - (mark[0] in ")]")
        if mark[0] in ",;" and depth == 0:
            items.append(definition[start : mark.start()])
            start = mark.end()
    return [*items, definition[start:]]
