"""An item's declarations and its `responseProcessing`, as a program that can be run."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import Any

from lxml.etree import _Element as Element

from quizzes.exchange import building
from quizzes.exchange.qti.probing import Responses
from quizzes.exchange.qti21.patterns import as_wildcards
from quizzes.kinds.graded import Graded, fits
from quizzes.kinds.number_text import exact
from quizzes.kinds.tolerance import Tolerance

# A value is None for NULL, a text, a number, a truth value, or a list of them.
State = dict[str, Any]
Expression = Callable[[State], Any]
# Returns whether the processing ends here.
Rule = Callable[[State], bool]

_NUMBERS = ("float", "integer")
_number = lru_cache(maxsize=1024)(building.number)
# Each gives NULL if any of its operands is NULL.
_STRICT: dict[str, Callable[..., Any]] = {
    "sum": lambda *values: sum(values),
    "product": lambda *values: prod(values),
    "subtract": operator.sub,
    "divide": lambda first, second: first / second if second else None,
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


@dataclass(frozen=True, slots=True)
class Declaration:
    base_type: str
    cardinality: str
    correct: list[str]
    # Each key, whether its case counts, and its points.
    mapping: list[tuple[str, bool, Fraction]]
    otherwise: Fraction
    most: Fraction | None

    @classmethod
    def of(cls, element: Element) -> "Declaration":
        entries = [
            (
                _plain(each.get("mapKey")),
                each.get("caseSensitive", "true") in ("true", "1"),
                _number(each.get("mappedValue", "0")),
            )
            for each in element.iter("mapEntry")
        ]
        limits = next(element.iterchildren("mapping"), element)
        return cls(
            element.get("baseType", ""),
            element.get("cardinality", "single"),
            [_plain(each.text) for each in element.iterfind("correctResponse/value")],
            entries,
            _number(limits.get("defaultValue", "0")),
            _number(most) if (most := limits.get("upperBound")) else None,
        )

    @property
    def key(self) -> list[str]:
        return self.correct or [value for value, _case, points in self.mapping if points > 0]

    def value(self, texts: Sequence[str]) -> Any:
        values = [_typed(text, self.base_type) for text in texts]
        if not values or self.cardinality == "single":
            return values[0] if values else None
        return values if self.cardinality == "ordered" else sorted(values)

    def mapped(self, given: Any) -> Fraction:
        """Without the bounds, which would hide what each option is worth."""
        return sum(map(self._points, as_list(given)), Fraction(0))

    def _points(self, value: Any) -> Fraction:
        for key, case_counts, points in self.mapping:
            if _typed(key, self.base_type) == value or (
                not case_counts and key.lower() == str(value).lower()
            ):
                return points
        return self.otherwise


class Processing:
    def __init__(self, item: Element) -> None:
        self.declared = {
            each.get("identifier", ""): Declaration.of(each)
            for each in item.iterchildren("responseDeclaration")
        }
        self._start: State = {}
        for each in item.iterchildren("outcomeDeclaration"):
            usual = ["0"] if each.get("baseType") in _NUMBERS and each.get("cardinality") == "single" else []
            texts = [_plain(value.text) for value in each.iterfind("defaultValue/value")]
            self._start[each.get("identifier", "")] = Declaration.of(each).value(texts or usual)
        self._element = next(item.iterchildren("responseProcessing"), item.makeelement("responseProcessing"))
        self._maps = "match_correct" not in self._element.get("template", "")
        self._rules: list[Rule] = []
        self.is_followed = True
        try:
            self._rules = list(map(self._rule, self._element))
        except CannotFollow:
            self.is_followed = False
        self._scores = (
            bool(self._rules) and self._element.find(".//setOutcomeValue[@identifier='SCORE']") is not None
        )

    def run(self, responses: Responses) -> State:
        state = self._start | {
            name: each.value(responses.get(name, ())) for name, each in self.declared.items()
        }
        try:
            any(rule(state) for rule in self._rules)
        except (AttributeError, TypeError):
            raise ValueError("An operator has operands of the wrong type or number.") from None
        if not self._scores:
            state["SCORE"] = sum(
                each.mapped(state[name])
                if each.mapping and self._maps
                else state[name] is not None and state[name] == each.value(each.correct)
                for name, each in self.declared.items()
            )
        return state

    def texts(self, response: str) -> Iterator[str]:
        """Those that the response is compared with, with * as a wildcard."""
        for test in self._tests_of(response, "stringMatch", "match", "substring", "patternMatch"):
            if test.tag == "patternMatch":
                yield from (as_wildcards(test.get("pattern", "")) or ())[:1]
            for value in test.iterchildren("baseValue"):
                text = _plain(value.text).replace("*", r"\*")
                yield f"*{text}*" if test.tag == "substring" or test.get("substring") == "true" else text
        declared = self.declared[response]
        yield from (
            text.replace("*", r"\*")
            for text in (*declared.correct, *(entry[0] for entry in declared.mapping))
        )

    def ranges(self, response: str) -> Iterator[Graded]:
        declared, found, lows = self.declared[response], [], []
        for test in self._tests_of(response, "equal", "equalRounded", "gte", "gt", "lte", "lt"):
            other = next(
                (each for each in test if each.tag != "variable" or each.get("identifier") != response), None
            )
            value = None if other is None else self._expression(other)(self.run({}))
            if not isinstance(value, Fraction):
                continue
            if test.tag in ("equal", "equalRounded"):
                found.append(building.within(*_ends(test, value)))
            else:
                lows.append(value)
            if len(lows) == 2:
                found.append(building.within(lows.pop(), lows.pop()))
        if lows:
            raise CannotFollow
        listed = (*declared.correct, *(entry[0] for entry in declared.mapping))
        points = (Graded(exact(_number(text)), tolerance=Fraction(0)) for text in listed)
        yield from (point for point in points if all(point.text != band.text for band in found))
        yield from found

    def _tests_of(self, response: str, *tags: str) -> Iterator[Element]:
        for test in self._element.iter(*tags) if self.is_followed else ():
            if any(each.get("identifier") == response for each in test.iterchildren("variable")):
                yield test

    def _rule(self, element: Element) -> Rule:
        if element.tag == "exitResponse":
            return lambda state: True
        if element.tag == "setOutcomeValue":
            name, value = element.get("identifier", ""), self._expression(element[0])
            return lambda state: state.update({name: value(state)}) or False
        if element.tag != "responseCondition":
            raise CannotFollow
        branches = [
            (None, list(map(self._rule, branch)))
            if branch.tag == "responseElse"
            else (self._expression(branch[0]), list(map(self._rule, branch[1:])))
            for branch in element
        ]

        def choose(state: State) -> bool:
            rules = next((rules for test, rules in branches if test is None or test(state)), ())
            return any(rule(state) for rule in rules)

        return choose

    def _expression(self, element: Element) -> Expression:
        name, parts = element.get("identifier", ""), [self._expression(each) for each in element]
        match element.tag:
            case "baseValue":
                constant = _typed(_plain(element.text), element.get("baseType", ""))
                return lambda state: constant
            case "variable":
                return lambda state: state.get(name)
            case "null":
                return lambda state: None
            case "correct":
                return lambda state: self.declared[name].value(self.declared[name].correct)
            case "mapResponse":
                return lambda state: self.declared[name].mapped(state[name])
            case "isNull":
                return lambda state: parts[0](state) is None
            case "and" | "or":
                join = all if element.tag == "and" else any
                return lambda state: join(part(state) for part in parts)
            case "multiple" | "ordered":
                arrange = sorted if element.tag == "multiple" else list
                return lambda state: (
                    arrange(value for part in parts for value in as_list(part(state))) or None
                )
        apply = _STRICT.get(str(element.tag)) or _comparison(element)
        return lambda state: None if None in (values := [part(state) for part in parts]) else apply(*values)


def _comparison(element: Element) -> Callable[..., bool]:
    fold = str if element.get("caseSensitive", "true") in ("true", "1") else str.lower
    match element.tag:
        case "match":
            return lambda first, second: bool(first == second)
        case "equal" | "equalRounded":
            # The tolerance lies around the key, whichever side that is written on.
            is_key_first = len(element) > 0 and element[0].tag != "variable"
            return lambda *pair: (
                (ends := _ends(element, pair[not is_key_first]))[0] <= pair[is_key_first] <= ends[1]
            )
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


def _ends(test: Element, key: Fraction) -> tuple[Fraction, Fraction]:
    if test.tag == "equalRounded":
        by_places = test.get("roundingMode") == "decimalPlaces"
        margin = Tolerance(
            "decimals" if by_places else "significant_figures", _number(test.get("figures", "3"))
        ).margin(key)
        middle = round(key / (2 * margin)) * 2 * margin if margin else key
        return middle - margin, middle + margin
    mode = test.get("toleranceMode", "exact")
    amounts = (
        [_number(each) for each in test.get("tolerance", "0").split()] if mode != "exact" else [Fraction(0)]
    )
    scale = abs(key) / 100 if mode == "relative" else 1
    return key - amounts[0] * scale, key + amounts[-1] * scale


def as_list(value: Any) -> list[Any]:
    return [] if value is None else value if isinstance(value, list) else [value]


def _plain(text: str | None) -> str:
    return " ".join((text or "").split())


def _typed(text: str, base_type: str) -> Any:
    if base_type in _NUMBERS:
        return _number(text)
    if base_type == "boolean":
        return text in ("true", "1")
    return " ".join(sorted(text.split())) if base_type == "pair" else text
