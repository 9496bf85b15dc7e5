"""An item's declarations and its `responseProcessing`, as a program that can be run."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from lxml.etree import _Element as Element

from quizzes.exchange import building
from quizzes.exchange.qti.probing import Responses
from quizzes.exchange.qti21.declarations import NUMBERS, Declaration, Number, plain, value_of, values_in
from quizzes.exchange.qti21.patterns import as_wildcards
from quizzes.exchange.qti21.rules import (
    DECLARED,
    CannotFollow,
    Rule,
    State,
    ends_of,
    expression,
    follow,
    rules_of,
)
from quizzes.kinds.graded import Graded
from quizzes.kinds.number_text import exact


class Processing:
    def __init__(self, item: Element) -> None:
        self.declared = {
            each.get("identifier", ""): Declaration.of(each)
            for each in item.iterchildren("responseDeclaration")
        }
        self._start: State = {DECLARED: self.declared}
        for each in item.iterchildren("outcomeDeclaration"):
            base_type, cardinality = each.get("baseType", ""), each.get("cardinality", "single")
            usual = ["0"] if base_type in NUMBERS and cardinality == "single" else []
            texts = values_in(each, "defaultValue") or usual
            self._start[each.get("identifier", "")] = value_of(texts, base_type, cardinality)
        self._start |= dict.fromkeys(self.declared)
        self._element = next(item.iterchildren("responseProcessing"), item.makeelement("responseProcessing"))
        self._maps = "match_correct" not in self._element.get("template", "")
        self._rules: Sequence[Rule] = []
        self.is_followed = True
        try:
            self._rules = rules_of(self._element)
        except CannotFollow:
            self.is_followed = False
        self._scores = (
            bool(self._rules) and self._element.find(".//setOutcomeValue[@identifier='SCORE']") is not None
        )

    def run(self, responses: Responses) -> State:
        state = self._start.copy()
        for name, texts in responses.items():
            state[name] = self.declared[name].value(texts)
        try:
            follow(self._rules, state)
        except (AttributeError, TypeError):
            raise ValueError("An operator has operands of the wrong type or number.") from None
        if not self._scores:
            state["SCORE"] = sum(
                each.mapped(state[name])
                if each.mapping and self._maps
                else state[name] is not None and state[name] == each.correct_value
                for name, each in self.declared.items()
            )
        return state

    def texts(self, response: str) -> Iterator[str]:
        """Those that the response is compared with, with * as a wildcard."""
        for test in self._tests_of(response, "stringMatch", "match", "substring", "patternMatch"):
            if test.tag == "patternMatch":
                yield from (as_wildcards(test.get("pattern", "")) or ())[:1]
            for value in test.iterchildren("baseValue"):
                text = plain(value.text).replace("*", r"\*")
                yield f"*{text}*" if test.tag == "substring" or test.get("substring") == "true" else text
        declared = self.declared[response]
        yield from (
            text.replace("*", r"\*")
            for text in (*declared.correct, *(entry[0] for entry in declared.mapping))
        )

    def ranges(self, response: str) -> Iterator[Graded]:
        declared, lows, blank = self.declared[response], [], self.run({})
        found: list[Graded] = []
        for test in self._tests_of(response, "equal", "equalRounded", "gte", "gt", "lte", "lt"):
            other = next(
                (each for each in test if each.tag != "variable" or each.get("identifier") != response), None
            )
            value = None if other is None else expression(other)(blank)
            if not isinstance(value, Number) or isinstance(value, bool):
                continue
            building.check_count(found)
            if test.tag in ("equal", "equalRounded"):
                found.append(building.within(*ends_of(test, value)))
            else:
                lows.append(Fraction(value))
            if len(lows) == 2:
                found.append(building.within(lows.pop(), lows.pop()))
        if lows:
            raise CannotFollow
        listed = (*declared.correct, *(entry[0] for entry in declared.mapping))
        building.check_count(set(listed))
        points = (Graded(exact(building.number(text)), tolerance=Fraction(0)) for text in listed)
        yield from (point for point in points if all(point.text != band.text for band in found))
        yield from found

    def _tests_of(self, response: str, *tags: str) -> Iterator[Element]:
        for test in self._element.iter(*tags) if self.is_followed else ():
            if any(each.get("identifier") == response for each in test.iterchildren("variable")):
                yield test
