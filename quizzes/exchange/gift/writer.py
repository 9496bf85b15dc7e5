from base64 import b64encode
from collections.abc import Iterator

from quizzes.exchange.bank import Skip, name_of
from quizzes.exchange.moodle.categories import path_of
from quizzes.exchange.moodle.grades import grade, matching_rows, option_grades, patterns
from quizzes.exchange.outlet import Outlet, decimal, margin_of
from quizzes.exchange.substitutes import as_matching, drop_down_texts, without_gaps
from quizzes.exchange.to_html import Html
from quizzes.kinds import Content, Single
from quizzes.kinds.choice import Choice
from quizzes.kinds.cloze import Cloze
from quizzes.kinds.graded import ANYTHING
from quizzes.kinds.matching import Matching
from quizzes.kinds.multiple import Multiple
from quizzes.kinds.numeric import Numeric
from quizzes.kinds.ordering import Ordering
from quizzes.kinds.short import Short
from quizzes.kinds.true_false import TrueFalse

_ESCAPES = str.maketrans({sign: f"\\{sign}" for sign in "\\:#={}~"} | {"\n": " ", "\r": " "})


def write(outlet: Outlet) -> Iterator[bytes]:
    writer = _Writer(outlet)
    for group in outlet.groups:
        category = f"$CATEGORY: {path_of(group.levels)}\n\n"
        for index, block in enumerate(outlet.each(group, writer.questions)):
            yield (block if index else category + block).encode(errors="replace")


class _Writer:
    def __init__(self, outlet: Outlet) -> None:
        self.outlet, self.html = outlet, Html(self._data_address)

    def _data_address(self, source: str) -> str | None:
        if (name := self.outlet.file_for(source)) is None:
            return None
        picture = self.outlet.picture(name)
        return f"data:{picture.media_type};base64,{b64encode(picture.content).decode()}"

    def questions(self, _number: int, question: Content) -> str:
        return "".join(self._question(name_of(question), each) for each in self.outlet.apart(question))

    def _question(self, name: str, question: Single) -> str:
        lines = self._answers(question)
        if explanation := question.about.explanation:
            lines.append(f"####{self._text(explanation)}")
        stem = self.html.blocks(question.stem).translate(_ESCAPES)
        key = "".join(f"\n\t{line}" for line in lines) + "\n" if lines[1:] else "".join(lines)
        return (
            f"::{name.translate(_ESCAPES)}::[html]{stem}{{{key.lstrip() if lines[:1] == ['#'] else key}}}\n\n"
        )

    def _text(self, text: str) -> str:
        html = self.html.inline(text).translate(_ESCAPES)
        # It must not be taken for a weight, or for the name of a format.
        return f"[html]{html}" if html.startswith(("%", "[")) else html

    def _feedback(self, text: str) -> str:
        return f"#{self._text(text)}" if text else ""

    def _answers(self, question: Single) -> list[str]:
        outlet = self.outlet
        match question:
            case TrueFalse() if not any(option.weight for option in question.options):
                wrong, right = sorted(question.options, key=lambda option: option.correct)
                feedback = f"#{self._text(wrong.feedback)}{self._feedback(right.feedback)}"
                return [right.text.upper() + feedback * bool(wrong.feedback or right.feedback)]
            case Choice():
                if question.keeps_order:
                    outlet.note(
                        "GIFT cannot say that its options must stay in order. Turn shuffling off for it."
                    )
                marks = (
                    "="
                    if weight == "100" and not isinstance(question, Multiple)
                    else "~"
                    if weight == "0"
                    else f"~%{weight}%"
                    for weight in option_grades(outlet, question)
                )
                return [
                    f"{mark}{self._text(option.text)}{self._feedback(option.feedback)}"
                    for mark, option in zip(marks, question.options, strict=True)
                ]
            case Numeric():
                return ["#", *self._numbers(question)]
            case Short():
                return self._typed(question)
            case Cloze():
                if len(question.gaps) > 1:
                    raise Skip("GIFT has one gap to a question. Use Moodle XML.")
                return self._answers(without_gaps(question))
            case Ordering():
                return self._answers(as_matching(outlet, question))
            case Matching():
                texts = drop_down_texts(outlet, question)
                return [
                    f"={self._text(prompt)} -> {texts[match].translate(_ESCAPES)}"
                    for prompt, match in matching_rows(outlet, question)
                ]
        return []

    def _numbers(self, question: Numeric) -> list[str]:
        lines: list[str] = []
        for rule in question.rules:
            if rule.text == ANYTHING and not rule.credit:
                return [*lines, f"~#{self._text(rule.feedback)}"]
            number = (
                ANYTHING if rule.text == ANYTHING else f"{decimal(rule.value)}:{decimal(margin_of(rule))}"
            )
            lines.append(f"=%{grade(self.outlet, rule.credit)}%{number}{self._feedback(rule.feedback)}")
        return lines

    def _typed(self, question: Short) -> list[str]:
        if question.accepted.letter_case == "counts":
            self.outlet.note("GIFT cannot say that capital letters count.")
        rules = patterns(self.outlet, question.accepted)
        lines = [
            f"%{grade(self.outlet, rule.credit)}%{rule.text.translate(_ESCAPES)}"
            + self._feedback(rule.feedback)
            for rule in rules
        ]
        if not any("->" in line for line in lines):
            return [f"={line}" for line in lines]
        if len(lines) > 1:
            raise Skip("GIFT would take the arrow in an answer for a matching question. Use Moodle XML.")
        return lines
