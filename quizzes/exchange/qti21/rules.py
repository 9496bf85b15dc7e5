"""The rules and expressions of `responseProcessing`, as functions."""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, lru_cache, partial, reduce
from typing import Any

from lxml import etree
from lxml.etree import _Element as Element

from quizzes.exchange import building, xml
from quizzes.exchange.bank import Skip
from quizzes.exchange.qti.probing import TOO_INVOLVED
from quizzes.exchange.qti21.declarations import (
    Number,
    as_list,
    number,
    plain,
    typed,
)
from quizzes.exchange.qti21.patterns import as_wildcards
from quizzes.kinds.arithmetic import MAX_BITS, bits
from quizzes.kinds.graded import fits
from quizzes.kinds.tolerance import Tolerance

# A value is None for NULL, a text, a number, a truth value, or a list of them.
State = dict[str, Any]
Expression = Callable[[State], Any]
# Returns whether the processing ends here.
Rule = Callable[[State], bool]

# Under this name, which no file can hold, a state has the declarations of the responses.
DECLARED = "\0"
_MOST_VALUES = 1000
_LONGEST_SHARED = 2000


def _folding(step: Callable[[Number, Number], Number]) -> Callable[..., Number]:
    """A few rules that each square a number would fill the memory."""

    def bounded(first: Number, second: Number) -> Number:
        if not isinstance(first, Number) or not isinstance(second, Number):
            raise TypeError
        if bits(value := step(first, second)) > MAX_BITS:
            raise Skip(TOO_INVOLVED)
        return value

    return lambda *values: reduce(bounded, values)


# Each gives NULL if any of its operands is NULL.
_STRICT: dict[str, Callable[..., Any]] = {
    "sum": _folding(operator.add),
    "product": _folding(operator.mul),
    "subtract": _folding(operator.sub),
    "divide": lambda first, second: _folding(Fraction)(first, second) if second else None,
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "gt": operator.gt,
    "gte": operator.ge,
    "lt": operator.lt,
    "lte": operator.le,
    "not": operator.not_,
    "integerToFloat": lambda value: value,
    "member": lambda value, among: value in among,
    "contains": lambda among, values: all(value in among for value in values),
    "containerSize": len,
}


class CannotFollow(Exception):
    """The processing uses something that is not known here."""


def rules_of(processing: Element) -> Sequence[Rule]:
    """Most of a bank's items share a few programs, so each short one is read once."""
    source = etree.tostring(processing, with_tail=False)
    return _known_rules(source) if len(source) < _LONGEST_SHARED else list(map(_rule, processing))


@lru_cache(maxsize=64)
def _known_rules(source: bytes) -> Sequence[Rule]:
    return list(map(_rule, xml.parse(source)))


def _rule(element: Element) -> Rule:
    if element.tag == "exitResponse":
        return lambda state: True
    if element.tag == "setOutcomeValue":
        name, value = element.get("identifier", ""), expression(element[0])
        return lambda state: state.update({name: value(state)}) or False
    if element.tag != "responseCondition":
        raise CannotFollow
    branches = [
        (None, list(map(_rule, branch)))
        if branch.tag == "responseElse"
        else (expression(branch[0]), list(map(_rule, branch[1:])))
        for branch in element
    ]

    def choose(state: State) -> bool:
        for test, rules in branches:
            if test is None or test(state):
                return follow(rules, state)
        return False

    return choose


def expression(element: Element) -> Expression:
    name, parts = (
        element.get("identifier", ""),
        list(map(expression, element)) if len(element) else [],
    )
    match element.tag:
        case "baseValue":
            constant = typed(plain(element.text), element.get("baseType", ""))
            return lambda state: constant
        case "variable":
            return lambda state: state.get(name)
        case "null":
            return lambda state: None
        case "correct":
            return lambda state: state[DECLARED][name].correct_value
        case "mapResponse":
            return lambda state: state[DECLARED][name].mapped(state[name])
        case "isNull":
            return lambda state: parts[0](state) is None
        case "and" | "or":
            join = all if element.tag == "and" else any
            return lambda state: join(part(state) for part in parts)
        case "multiple" | "ordered":
            arrange = sorted if element.tag == "multiple" else list
            return lambda state: arrange(_gathered(parts, state)) or None
    apply = _STRICT.get(str(element.tag)) or _comparison(element)

    def strictly(state: State) -> Any:
        values = []
        for part in parts:
            if (value := part(state)) is None:
                return None
            values.append(value)
        return apply(*values)

    return strictly


def follow(rules: Sequence[Rule], state: State) -> bool:
    return any(rule(state) for rule in rules)


def _gathered(parts: Sequence[Expression], state: State) -> list[Any]:
    values: list[Any] = []
    for part in parts:
        values += as_list(part(state))
        if len(values) > _MOST_VALUES:
            raise Skip(TOO_INVOLVED)
    return values


def _comparison(element: Element) -> Callable[..., bool]:
    fold = str if element.get("caseSensitive", "true") in ("true", "1") else str.lower
    match element.tag:
        case "match":
            return lambda first, second: bool(first == second)
        case "equal" | "equalRounded":
            # The tolerance lies around the key, whichever side that is written on.
            is_key_first = len(element) > 0 and element[0].tag != "variable"
            around = cache(partial(ends_of, element))
            return lambda *pair: (ends := around(pair[not is_key_first]))[0] <= pair[is_key_first] <= ends[1]
        case "substring":
            return lambda part, whole: fold(part) in fold(whole)
        case "stringMatch" if element.get("substring") == "true":
            return lambda whole, part: fold(part) in fold(whole)
        case "stringMatch":
            return lambda first, second: fold(first) == fold(second)
        case "patternMatch" if wildcards := as_wildcards(element.get("pattern", "")):
            fold = str if wildcards[1] else str.lower
            return lambda text: fits(fold(text), fold(wildcards[0]))
    raise CannotFollow


def ends_of(test: Element, middle: Number) -> tuple[Fraction, Fraction]:
    # A text is no operand, and `Fraction` alone would read one.
    key = Fraction(middle, 1)
    if test.tag == "equalRounded":
        by_places = test.get("roundingMode") == "decimalPlaces"
        margin = Tolerance(
            "decimals" if by_places else "significant_figures", building.number(test.get("figures", "3"))
        ).margin(key)
        rounded = round(key / (2 * margin)) * 2 * margin if margin else key
        return rounded - margin, rounded + margin
    mode = test.get("toleranceMode", "exact")
    amounts = (
        [number(each) for each in test.get("tolerance", "0").split()] if mode != "exact" else [Fraction(0)]
    )
    scale = abs(key) / 100 if mode == "relative" else 1
    return key - amounts[0] * scale, key + amounts[-1] * scale
