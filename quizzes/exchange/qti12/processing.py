"""An item's `resprocessing`, run as Canvas and Respondus mean it."""

import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from lxml.etree import _Element as Element

from quizzes.exchange import building
from quizzes.exchange.bank import Skip
from quizzes.exchange.qti.probing import Outcome, Responses
from quizzes.kinds.graded import Graded
from quizzes.kinds.number_text import exact

Test = Callable[[Responses], bool]
_COMPARISONS = {"vargte": operator.ge, "vargt": operator.gt, "varlte": operator.le, "varlt": operator.lt}
MAX_CONDITIONS = 500

_number = lru_cache(maxsize=1024)(building.number)


@dataclass(frozen=True, slots=True)
class _Condition:
    element: Element
    holds: Test
    action: str
    amount: Fraction | None
    feedback: list[str]
    stops: bool
    is_otherwise: bool


class Processing:
    def __init__(
        self, item: Element, feedback: Mapping[str, str], several: set[str], numeric: set[str]
    ) -> None:
        """`several` are the responses that take more than one value."""
        self._several, self._numeric = several, numeric
        elements = list(item.iter("respcondition"))
        if len(elements) > MAX_CONDITIONS:
            raise Skip("Its marking has too many conditions.")
        self._conditions = [self._condition(each, feedback) for each in elements]

    def run(self, responses: Responses) -> Outcome:
        score, is_scored = Fraction(0), False
        feedback: list[str] = []
        for each in self._conditions:
            if (each.is_otherwise and is_scored and each.amount is not None) or not each.holds(responses):
                continue
            if each.amount is not None:
                score, is_scored = each.amount if each.action == "set" else score + each.amount, True
            feedback += each.feedback
            if each.stops:
                break
        return Outcome(score, feedback)

    def key(self, response: str) -> list[str]:
        """The values that a condition which earns points asks for."""
        return [
            _value(test)
            for each in self._conditions
            if each.amount and each.amount > 0
            for test in each.element.iter("varequal")
            if test.get("respident", response) == response and next(test.iterancestors("not"), None) is None
        ]

    def texts(self, response: str) -> Iterator[str]:
        for each in self._conditions:
            for test in each.element.iter("varequal", "varsubstring"):
                if test.get("respident", response) == response:
                    text = _value(test).replace("*", r"\*")
                    yield text if test.tag == "varequal" else f"*{text}*"

    def ranges(self, response: str) -> Iterator[Graded]:
        for each in self._conditions:
            found = {
                name: [
                    _number(_value(test))
                    for test in each.element.iter(*tags)
                    if test.get("respident", response) == response and _value(test)
                ]
                for name, tags in (
                    ("low", ("vargte", "vargt")),
                    ("high", ("varlte", "varlt")),
                    ("exact", ("varequal",)),
                )
            }
            building.check_count([*found["low"], *found["exact"]])
            if len(found["low"]) != len(found["high"]):
                if each.amount:
                    raise Skip("It accepts a range of numbers that has only one end.")
                continue
            bands = [
                building.within(low, high) for low, high in zip(found["low"], found["high"], strict=True)
            ]
            points = [Graded(exact(value), tolerance=Fraction(0)) for value in found["exact"]]
            # The exact answer is the key to show, even where it is not in the middle of its range.
            yield from (
                point
                for point in points
                if all(point != replace(band, tolerance=Fraction(0)) for band in bands)
            )
            yield from bands

    def _condition(self, element: Element, feedback: Mapping[str, str]) -> _Condition:
        tests = list(next(element.iterchildren("conditionvar"), ()))
        # Canvas lists alternatives side by side, where the standard means that all must hold.
        responses = {test.get("respident", "") for test in tests}
        are_alternatives = (
            len(responses) == 1
            and not responses & self._several
            and all(test.tag == "varequal" for test in tests)
        )
        setting = element.find("setvar")
        action, amount = "set", None
        if setting is not None and not setting.get("varname", "").lower().endswith("incorrect"):
            action, text = setting.get("action", "Set").lower(), _value(setting)
            amount = (
                Fraction(100)
                if text.endswith(".max")
                else _number(text or "0") * (-1 if action == "subtract" else 1)
            )
        # Canvas leaves `continue` out where it adds up the gaps, though the standard's default is to stop.
        goes_on = element.get("continue", "No" if amount else "Yes").lower() == "yes" or (
            amount is not None and action != "set"
        )
        shown = (feedback.get(each.get("linkrefid", "")) for each in element.iterchildren("displayfeedback"))
        return _Condition(
            element,
            _joined(any if are_alternatives else all, [self._test(test) for test in tests]),
            action,
            amount,
            list(filter(None, shown)),
            not goes_on,
            [test.tag for test in tests] == ["other"],
        )

    def _test(self, test: Element) -> Test:
        kind, response, wanted = test.tag, test.get("respident", ""), _value(test)
        if kind in ("and", "or", "not"):
            inner = _joined(any if kind != "and" else all, [self._test(each) for each in test])
            return (lambda given: not inner(given)) if kind == "not" else inner
        if kind == "other":
            return lambda given: True
        if kind == "unanswered":
            return lambda given: not given.get(response)
        if kind in _COMPARISONS or (kind == "varequal" and response in self._numeric):
            compare = _COMPARISONS.get(str(kind), operator.eq)
            return lambda given: (
                bool(wanted)
                and any(compare(_number(each), _number(wanted)) for each in given.get(response, ()))
            )
        if kind not in ("varequal", "varsubstring"):
            raise Skip(f"Its marking uses “{str(kind)[:40]}”, which cannot be followed here.")
        fold = str if test.get("case", "No").lower() == "yes" else str.lower
        wanted = fold(wanted)
        if kind == "varsubstring":
            return lambda given: any(wanted in fold(each) for each in given.get(response, ()))
        return lambda given: wanted in map(fold, given.get(response, ()))


def _joined(join: Callable[[Iterator[bool]], bool], tests: list[Test]) -> Test:
    return tests[0] if len(tests) == 1 else lambda given: join(test(given) for test in tests)


def _value(element: Element) -> str:
    return (element.text or "").strip()
