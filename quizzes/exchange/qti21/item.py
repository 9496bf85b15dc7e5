"""One question as an item, with the rules that score it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil

from quizzes.exchange.bank import Skip, opening_of
from quizzes.exchange.from_html import GAP_MARK
from quizzes.exchange.outlet import Outlet, decimal, margin_of
from quizzes.exchange.qti21.mathml import mathml
from quizzes.exchange.qti21.patterns import as_expression
from quizzes.exchange.substitutes import asked_by
from quizzes.exchange.to_html import Html, plain_text
from quizzes.exchange.xml import document, leaf, tag
from quizzes.kinds import Single
from quizzes.kinds.choice import Choice
from quizzes.kinds.cloze import GAP, Cloze
from quizzes.kinds.graded import ANYTHING, Graded, pieces_of
from quizzes.kinds.matching import Matching
from quizzes.kinds.multiple import Multiple
from quizzes.kinds.numeric import Numeric
from quizzes.kinds.options import letter
from quizzes.kinds.ordering import Ordering
from quizzes.kinds.short import Short
from quizzes.kinds.true_false import TrueFalse
from quizzes.kinds.typed import Accepted

NAMESPACE = "http://www.imsglobal.org/xsd/imsqti_v2p1"
_TEMPLATES = "http://www.imsglobal.org/question/qti_v2p1/rptemplates/"
_RESPONSE = "RESPONSE"
_ONE = Fraction(1)


@dataclass
class Item:
    outlet: Outlet
    files: dict[str, None] = field(default_factory=dict)
    declarations: list[str] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    feedback: list[str] = field(default_factory=list)
    # The standard processing that says the same as `rules`, which more systems understand.
    template: str = ""

    def __post_init__(self) -> None:
        self.html = Html(self._address, mathml)

    def _address(self, source: str) -> str | None:
        if (name := self.outlet.file_for(source)) is None:
            return None
        self.files[f"items/pictures/{name}"] = None
        return f"pictures/{name}"

    def _text(self, text: str, *, inline: bool = False) -> str:
        html = self.html.inline(text) if inline else self.html.blocks(text)
        if "<ol start" in html:
            self.outlet.note("A numbered list in it will start from 1.")
        # QTI's lists have no start, and its tables must have a body.
        html = re.sub(r'<ol start="\d+">', "<ol>", html)
        return re.sub(r"<thead>((?:(?!</?thead>).)*)</thead></table>", r"<tbody>\1</tbody></table>", html)

    def written(self, name: str, question: Single) -> bytes:
        body = (
            self._gaps(question)
            if isinstance(question, Cloze)
            else self._text(question.stem) + self._interaction(question)
        )
        self.rules += self._show(question.about.explanation)
        outcomes = [
            tag(
                "outcomeDeclaration",
                tag("defaultValue", leaf("value", value)),
                identifier=outcome,
                cardinality="single",
                baseType="float",
            )
            for outcome, value in (("SCORE", "0"), ("MAXSCORE", "1"))
        ]
        if self.feedback:
            outcomes.append(
                tag(
                    "outcomeDeclaration", identifier="FEEDBACK", cardinality="multiple", baseType="identifier"
                )
            )
        if self.template and not self.feedback:
            processing = tag("responseProcessing", template=_TEMPLATES + self.template)
        else:
            processing = tag("responseProcessing", *self.rules) if self.rules else ""
        parts = (*self.declarations, *outcomes, tag("itemBody", body), processing, *self.feedback)
        # Students may see the title, so it is not the concept's name.
        attributes = {
            "identifier": name,
            "title": opening_of(question.stem),
            "adaptive": "false",
            "timeDependent": "false",
        }
        return document(tag("assessmentItem", *parts, xmlns=NAMESPACE, **attributes))

    def _show(self, text: str) -> list[str]:
        if not text:
            return []
        name = f"feedback{len(self.feedback) + 1}"
        self.feedback.append(self._feedback(name, text))
        return [_showing(_value(name, "identifier"))]

    def _feedback(self, name: str, text: str) -> str:
        return tag(
            "modalFeedback", self._text(text), outcomeIdentifier="FEEDBACK", identifier=name, showHide="show"
        )

    def _declare(
        self,
        name: str,
        base_type: str,
        correct: Iterable[str],
        points: Iterable[str] = (),
        cardinality: str = "single",
    ) -> None:
        values, entries = [leaf("value", each) for each in correct], list(points)
        parts = [
            tag("correctResponse", *values) if values else "",
            tag("mapping", *entries, lowerBound="0", upperBound="1", defaultValue="0") if entries else "",
        ]
        self.declarations.append(
            tag("responseDeclaration", *parts, identifier=name, cardinality=cardinality, baseType=base_type)
        )

    def _score(self, name: str, *, by_mapping: bool) -> None:
        self.template = "map_response" if by_mapping else "match_correct"
        is_right = tag("match", _variable(name), tag("correct", identifier=name))
        self.rules.append(
            _add(tag("mapResponse", identifier=name))
            if by_mapping
            else _first_of([(is_right, [_add(_value("1"))])])
        )

    def _interaction(self, question: Single) -> str:
        match question:
            case Choice():
                return self._choice(question, _RESPONSE, _ONE, is_gap=False)
            case Numeric():
                return tag("p", self._numeric(question, _RESPONSE, _ONE))
            case Short():
                return tag("p", self._typed(question.accepted, _RESPONSE, _ONE))
            case Matching():
                return self._matching(question)
            case Ordering():
                if not question.all_or_nothing:
                    self.outlet.note("Only the whole right order will earn credit.")
                self._declare(_RESPONSE, "identifier", map(_name, question.key), cardinality="ordered")
                self._score(_RESPONSE, by_mapping=False)
                return tag(
                    "orderInteraction",
                    *self._options("simpleChoice", question.options),
                    responseIdentifier=_RESPONSE,
                    shuffle="true",
                )
        self._declare(_RESPONSE, "string", ())
        return tag("extendedTextInteraction", responseIdentifier=_RESPONSE)

    def _options(self, kind: str, texts: Iterable[str], start: int = 0, **attributes: str) -> list[str]:
        return [
            tag(kind, self._text(text, inline=True), identifier=_name(at), **attributes)
            for at, text in enumerate(texts, start)
        ]

    def _choice(self, question: Choice, name: str, worth: Fraction, *, is_gap: bool) -> str:
        is_multiple, weights = isinstance(question, Multiple), question.weights
        right = [_name(at) for at, option in enumerate(question.options) if option.correct]
        by_mapping = (
            not question.all_or_nothing
            if isinstance(question, Multiple)
            else sum(weights) * worth != 1 or is_gap
        )
        points = [_entry(_name(at), weight * worth) for at, weight in enumerate(weights) if by_mapping]
        self._declare(
            name,
            "identifier",
            right if is_multiple else right[:1],
            points,
            "multiple" if is_multiple else "single",
        )
        self._score(name, by_mapping=by_mapping)
        if not is_gap and any(option.feedback for option in question.options):
            # The usual way: each option's feedback has the option's name.
            told = ((_name(at), each.feedback) for at, each in enumerate(question.options) if each.feedback)
            self.feedback += (self._feedback(*each) for each in told)
            self.rules.append(_showing(_variable(name)))
        for at, option in enumerate(question.options if is_gap else ()):
            if shown := self._show(option.feedback):
                is_picked = tag("match", _value(_name(at), "identifier"), _variable(name))
                self.rules.append(_first_of([(is_picked, shown)]))
        shuffle = str(not (question.keeps_order or isinstance(question, TrueFalse))).lower()
        texts = [option.text for option in question.options]
        if is_gap:
            options = (
                leaf("inlineChoice", plain_text(text), identifier=_name(at)) for at, text in enumerate(texts)
            )
            return tag("inlineChoiceInteraction", *options, responseIdentifier=name, shuffle=shuffle)
        return tag(
            "choiceInteraction",
            *self._options("simpleChoice", texts),
            responseIdentifier=name,
            shuffle=shuffle,
            maxChoices="0" if is_multiple else "1",
        )

    def _by_rules(self, name: str, tests: Iterable[tuple[str, Graded]], worth: Fraction) -> str:
        branches = [
            (test, [_add(_value(_points(rule.credit * worth))), *self._show(rule.feedback)])
            for test, rule in tests
        ]
        self.rules.append(_first_of(branches))
        return tag("textEntryInteraction", responseIdentifier=name, expectedLength="20")

    def _numeric(self, question: Numeric, name: str, worth: Fraction) -> str:
        def test(rule: Graded) -> str:
            if rule.text == ANYTHING:
                return _is_answered(name)
            margin = decimal(margin_of(rule))
            mode = (
                {"toleranceMode": "exact"}
                if margin == "0"
                else {"toleranceMode": "absolute", "tolerance": f"{margin} {margin}"}
            )
            return tag("equal", _variable(name), _value(decimal(rule.value)), **mode)

        self._declare(name, "float", [decimal(question.answer)])
        return self._by_rules(name, ((test(rule), rule) for rule in question.rules), worth)

    def _typed(self, accepted: Accepted, name: str, worth: Fraction) -> str:
        counts, tests = accepted.letter_case == "counts", []
        points: dict[str, tuple[Fraction, str]] = {}
        for rule in self.outlet.typed_rules(accepted):
            text, *others = pieces_of(rule.text) if accepted.wildcards else [rule.text]
            if others:
                expression = as_expression(rule.text, case_counts=counts)
                tests.append(
                    (
                        _is_answered(name)
                        if rule.text == ANYTHING
                        else tag("patternMatch", _variable(name), pattern=expression),
                        rule,
                    )
                )
            else:
                tests.append(
                    (
                        tag(
                            "stringMatch",
                            _variable(name),
                            _value(text, "string"),
                            caseSensitive=str(counts).lower(),
                        ),
                        rule,
                    )
                )
                points.setdefault(
                    text, (rule.credit, _entry(text, rule.credit * worth, caseSensitive=str(counts).lower()))
                )
        right = [text for text, (credit, _mapped) in points.items() if credit == 1]
        self._declare(name, "string", right[:1], (entry for _credit, entry in points.values()))
        self.template = "map_response" if len(points) == len(tests) else ""
        return self._by_rules(name, tests, worth)

    def _gaps(self, question: Cloze) -> str:
        total, fields = sum(gap.weight for gap in question.gaps), []
        for number, gap in enumerate(question.gaps, 1):
            name, worth, asked = f"{_RESPONSE}{number}", gap.weight / total, asked_by(gap)
            if isinstance(asked, Choice):
                fields.append(self._choice(asked, name, worth, is_gap=True))
            else:
                fields.append(
                    self._numeric(asked, name, worth)
                    if isinstance(asked, Numeric)
                    else self._typed(gap, name, worth)
                )
        self.template = ""
        first, *others = self._text(GAP.sub(GAP_MARK, question.stem)).split(GAP_MARK)
        if len(others) != len(fields):
            raise Skip("QTI cannot have a gap inside a formula.")
        return first + "".join(gap + text for gap, text in zip(fields, others, strict=True))

    def _matching(self, question: Matching) -> str:
        size = len(question.pairs)
        pairs = [f"{_name(at)} {_name(size + match)}" for at, match in enumerate(question.key)]
        points = [_entry(pair, Fraction(1, size)) for pair in pairs if not question.all_or_nothing]
        self._declare(_RESPONSE, "directedPair", pairs, points, "multiple")
        self._score(_RESPONSE, by_mapping=bool(points))
        prompts = self._options(
            "simpleAssociableChoice", (prompt for prompt, _match in question.pairs), matchMax="1"
        )
        matches = self._options("simpleAssociableChoice", question.options, size, matchMax=str(size))
        sets = (tag("simpleMatchSet", *prompts), tag("simpleMatchSet", *matches))
        return tag(
            "matchInteraction", *sets, responseIdentifier=_RESPONSE, shuffle="true", maxAssociations=str(size)
        )


def _name(index: int) -> str:
    return f"option{letter(index)}"


def _points(share: Fraction) -> str:
    """Rounded up, so that thirds come to the whole."""
    return decimal(Fraction(ceil(share * 10**12), 10**12))


def _entry(key: str, share: Fraction, **attributes: str) -> str:
    return tag("mapEntry", mapKey=key, mappedValue=_points(share), **attributes)


def _value(text: str, base_type: str = "float") -> str:
    return leaf("baseValue", text, baseType=base_type)


def _variable(name: str) -> str:
    return tag("variable", identifier=name)


def _is_answered(name: str) -> str:
    return tag("not", tag("isNull", _variable(name)))


def _add(points: str) -> str:
    return tag("setOutcomeValue", tag("sum", _variable("SCORE"), points), identifier="SCORE")


def _showing(names: str) -> str:
    return tag("setOutcomeValue", tag("multiple", _variable("FEEDBACK"), names), identifier="FEEDBACK")


def _first_of(branches: Sequence[tuple[str, Sequence[str]]]) -> str:
    parts = (
        tag("responseElseIf" if at else "responseIf", test, *rules)
        for at, (test, rules) in enumerate(branches)
    )
    return tag("responseCondition", *parts)
