"""One question as an item, in the shapes that Canvas writes itself, since it recognises no others."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import count

from quizzes.exchange.bank import Skip
from quizzes.exchange.outlet import Outlet, decimal, margin_of
from quizzes.exchange.qti12.reader import WEIGHTS
from quizzes.exchange.substitutes import as_matching, drop_down_texts, without_gaps
from quizzes.exchange.to_html import Html
from quizzes.exchange.xml import leaf, tag
from quizzes.kinds import Single
from quizzes.kinds.choice import Choice
from quizzes.kinds.cloze import GAP, Cloze
from quizzes.kinds.graded import ANYTHING, Graded, pieces_of
from quizzes.kinds.matching import Matching
from quizzes.kinds.multiple import Multiple
from quizzes.kinds.number_text import exact, rounded
from quizzes.kinds.numeric import Numeric
from quizzes.kinds.ordering import Ordering
from quizzes.kinds.short import Short
from quizzes.kinds.true_false import TrueFalse
from quizzes.kinds.typed import Accepted

_RESPONSE = "response1"
_OUTCOMES = tag("outcomes", tag("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal"))
_NO_PARTIAL_CREDIT = (
    "Canvas gives an answer full credit or none, so those that earned a part will earn nothing."
)


@dataclass
class Item:
    outlet: Outlet
    html: Html
    metadata: dict[str, str] = field(default_factory=dict)
    responses: list[str] = field(default_factory=list)
    # Those that only show feedback come first, since scoring stops the rest.
    conditions: list[str] = field(default_factory=list)
    scoring: list[str] = field(default_factory=list)
    feedback: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._ids = map(str, count(1001))

    def written(self, name: str, title: str, question: Single) -> str:
        if isinstance(question, Cloze) and len(question.gaps) == 1:
            question = without_gaps(question)
        self._show(tag("other"), "general_fb", question.about.explanation)
        kind, stem = self._key(question), question.stem
        if isinstance(question, Cloze):
            numbers = count(1)
            stem = GAP.sub(lambda gap: f"[gap{next(numbers)}]", stem)
        fields = {"question_type": f"{kind}_question", "points_possible": "1.0", **self.metadata}
        metadata = (
            tag("qtimetadatafield", leaf("fieldlabel", label), leaf("fieldentry", entry))
            for label, entry in fields.items()
        )
        return (
            tag(
                "item",
                tag("itemmetadata", tag("qtimetadata", *metadata)),
                tag("presentation", _html(self.html.blocks(stem)), *self.responses),
                tag("resprocessing", _OUTCOMES, *self.conditions, *self.scoring),
                *self.feedback,
                ident=name,
                title=title,
            )
            + "\n"
        )

    def _key(self, question: Single) -> str:
        """Fills the item in, and returns Canvas's name for its kind."""
        match question:
            case Choice():
                return self._choice(question)
            case Numeric():
                return self._numeric(question)
            case Short():
                return self._short(question.accepted)
            case Cloze():
                return self._gaps(question.gaps)
            case Ordering():
                return self._key(as_matching(self.outlet, question))
            case Matching():
                return self._matching(question)
        self._field()
        self.scoring.append(_condition(tag("other"), continue_="No"))
        return "essay"

    def _link(self, name: str, text: str) -> list[str]:
        if not text:
            return []
        self.feedback.append(tag("itemfeedback", tag("flow_mat", _html(self.html.blocks(text))), ident=name))
        return [tag("displayfeedback", feedbacktype="Response", linkrefid=name)]

    def _show(self, test: str, name: str, text: str) -> None:
        if text:
            self.conditions.append(_condition(test, *self._link(name, text), continue_="Yes"))

    def _right_if(self, test: str, *links: str) -> None:
        self.scoring.append(
            _condition(test, leaf("setvar", "100", action="Set", varname="SCORE"), *links, continue_="No")
        )

    def _add_if(self, test: str, share: Fraction) -> None:
        self.scoring.append(
            _condition(test, leaf("setvar", rounded(share * 100, 2), action="Add", varname="SCORE"))
        )

    def _field(self, **attributes: str) -> None:
        blank = tag("render_fib", tag("response_label", ident="answer1"), **attributes)
        self.responses.append(tag("response_str", blank, ident=_RESPONSE, rcardinality="Single"))

    def _list(
        self, name: str, prompt: str, labels: Iterable[tuple[str, str]], cardinality: str = "Single"
    ) -> None:
        options = tag(
            "render_choice", *(tag("response_label", material, ident=value) for value, material in labels)
        )
        self.responses.append(tag("response_lid", prompt, options, ident=name, rcardinality=cardinality))

    def _choice(self, question: Choice) -> str:
        options = {next(self._ids): option for option in question.options}
        is_multiple, weights = isinstance(question, Multiple), question.weights
        is_true_false = isinstance(question, TrueFalse)
        labels = (
            (value, _plain(each.text) if is_true_false else _html(self.html.inline(each.text)))
            for value, each in options.items()
        )
        self._list(_RESPONSE, "", labels, "Multiple" if is_multiple else "Single")
        for value, option in options.items():
            self._show(_equal(value), f"{value}_fb", option.feedback)
        right = [value for value, option in options.items() if option.correct]
        if isinstance(question, Multiple):
            self._right_if(
                tag(
                    "and",
                    *(_equal(value) if value in right else tag("not", _equal(value)) for value in options),
                )
            )
            usual = [Fraction(1 if value in right else -1, len(right)) for value in options]
            if question.all_or_nothing:
                self.metadata["scoring_algorithm"] = "AllOrNothing"
            if question.all_or_nothing or weights != usual:
                self.outlet.note(
                    "Canvas will give partial credit by its own rule: a wrong tick cancels a right one."
                )
        else:
            for value in right:
                self._right_if(_equal(value))
            usual = [Fraction(value in right) for value in options]
            if weights != usual:
                self.outlet.note(_NO_PARTIAL_CREDIT)
        if weights != usual:
            self.metadata[WEIGHTS] = " ".join(map(exact, weights))
        return "multiple_answers" if is_multiple else "true_false" if is_true_false else "multiple_choice"

    def _wrong_answers(self, rules: Sequence[Graded]) -> None:
        """Canvas takes every answer that an item lists for a right one, so their feedback goes together."""
        if any(0 < rule.credit < 1 for rule in rules):
            self.outlet.note(_NO_PARTIAL_CREDIT)
        told = [rule for rule in rules if rule.credit < 1 and rule.feedback]
        if any(rule.text != ANYTHING for rule in told):
            self.outlet.note(
                "The feedback for particular wrong answers will all be shown for any wrong answer."
            )
        texts = (
            rule.feedback if rule.text == ANYTHING else f"If you answered {_named(rule)}: {rule.feedback}"
            for rule in told
        )
        if told:
            self.scoring.append(
                _condition(
                    tag("other"), *self._link("general_incorrect_fb", "\n\n".join(texts)), continue_="Yes"
                )
            )

    def _numeric(self, question: Numeric) -> str:
        self._field(fibtype="Decimal")
        for rule in question.rules:
            if rule.credit == 1 and rule.text != ANYTHING:
                value, margin = Fraction(decimal(rule.value)), Fraction(decimal(margin_of(rule)))
                ends = (
                    leaf(name, decimal(end), respident=_RESPONSE)
                    for name, end in (("vargte", value - margin), ("varlte", value + margin))
                )
                self._right_if(
                    tag("or", _equal(decimal(value)), tag("and", *ends)),
                    *self._link(f"{next(self._ids)}_fb", rule.feedback),
                )
        self._wrong_answers(question.rules)
        return "numerical"

    def _right_texts(self, accepted: Accepted) -> list[Graded]:
        rules = [rule for rule in self.outlet.typed_rules(accepted) if rule.credit == 1]
        if accepted.wildcards:
            if any(len(pieces_of(rule.text)) > 1 for rule in rules):
                raise Skip("Canvas has no wildcards, and would mark right answers wrong.")
            rules = [replace(rule, text=pieces_of(rule.text)[0]) for rule in rules]
        if accepted.letter_case == "counts":
            self.outlet.note("Canvas will ignore capital letters.")
        return rules

    def _short(self, accepted: Accepted) -> str:
        self._field()
        rules = self._right_texts(accepted)
        case = {"case": "Yes"} if accepted.letter_case == "counts" else {}
        tests = [leaf("varequal", rule.text, respident=_RESPONSE, **case) for rule in rules]
        for test, rule in zip(tests, rules, strict=True):
            self._show(test, f"{next(self._ids)}_fb", rule.feedback)
        self._right_if("".join(tests))
        self._wrong_answers(accepted.rules)
        return "short_answer"

    def _gaps(self, gaps: Sequence[Accepted]) -> str:
        are_menus = all(gap.menu and len(gap.answers) == 1 for gap in gaps)
        if any(gap.is_numeric for gap in gaps):
            raise Skip("Canvas has no gaps for numbers with a tolerance. Use Moodle XML or QTI 2.1.")
        if not are_menus and any(gap.menu for gap in gaps):
            self.outlet.note("Its drop-downs became gaps to type in: Canvas has one sort or the other.")
        if len({gap.weight for gap in gaps}) > 1:
            self.outlet.note("Canvas will count its gaps equally.")
        if any(
            rule.credit < 1 and (rule.credit or (rule.feedback and not are_menus))
            for gap in gaps
            for rule in gap.rules
        ):
            self.outlet.note("Canvas has no partial credit within a gap, nor feedback for a wrong text.")
        total = sum(gap.weight for gap in gaps)
        for number, gap in enumerate(gaps, 1):
            known = {rule.text: rule for rule in reversed(gap.rules)}
            rules = (
                [known.get(text, Graded(text, Fraction(0))) for text in sorted(gap.menu)]
                if are_menus
                else self._right_texts(gap)
            )
            name, listed = f"response_gap{number}", {next(self._ids): rule for rule in rules}
            self._list(
                name, _plain(f"gap{number}"), ((value, _plain(rule.text)) for value, rule in listed.items())
            )
            for value, rule in listed.items():
                self._show(_equal(value, name), f"{value}_fb", rule.feedback)
            self._add_if(
                _equal(next(value for value, rule in listed.items() if rule.credit == 1), name),
                gap.weight / total,
            )
        return "multiple_dropdowns" if are_menus else "fill_in_multiple_blanks"

    def _matching(self, question: Matching) -> str:
        texts = drop_down_texts(self.outlet, question)
        values = {option: next(self._ids) for option in texts}
        if question.all_or_nothing:
            self.metadata["scoring_algorithm"] = "AllOrNothing"
            self.outlet.note("Each right pair will earn part of the credit.")
        for prompt, match in question.pairs:
            name = f"response_{next(self._ids)}"
            self._list(
                name,
                _html(self.html.inline(prompt)),
                ((values[option], _plain(text)) for option, text in texts.items()),
            )
            self._add_if(_equal(values[match], name), Fraction(1, len(question.pairs)))
        return "matching"


def _named(rule: Graded) -> str:
    return f"`{rule.text}`" if rule.tolerance is None else f"{float(rule.value):.6g}"


def _html(html: str) -> str:
    return tag("material", leaf("mattext", html, texttype="text/html"))


def _plain(text: str) -> str:
    return tag("material", leaf("mattext", text, texttype="text/plain"))


def _equal(value: str, response: str = _RESPONSE) -> str:
    return leaf("varequal", value, respident=response)


def _condition(test: str, *actions: str, **attributes: str) -> str:
    return tag("respcondition", tag("conditionvar", test), *actions, **attributes)
