"""A version as data for the templates. The students' part is made from `shown()` alone."""

import re
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor

from quizzes.exchange.keys import key_rows
from quizzes.exchange.pdf.exam import Item, Version
from quizzes.exchange.pdf.height import lines_in
from quizzes.exchange.pdf.text_tree import TextTrees, printable
from quizzes.kinds import Single
from quizzes.kinds.choice import Choice
from quizzes.kinds.cloze import with_menus
from quizzes.kinds.essay import Essay
from quizzes.kinds.matching import Matching
from quizzes.kinds.number_text import leading_place, readable
from quizzes.kinds.numeric import Numeric
from quizzes.kinds.options import letter
from quizzes.kinds.ordering import Ordering
from quizzes.kinds.parts import Parts
from quizzes.kinds.true_false import TrueFalse
from quizzes.kinds.values import Json

# For each number of columns, the longest option that fits.
_COLUMNS = {5: 8, 4: 13, 3: 20, 2: 34}
_SAYS_TRUE_OR_FALSE = re.compile(r"true or false", re.IGNORECASE)
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


def for_students(version: Version, trees: TextTrees) -> Json:
    return {
        "code": version.code,
        "points": _amount(sum((item.points * item.answer_count for item in version.items), Decimal(0))),
        "items": [_item(number, item, trees) for number, item in version.numbered()],
    }


def for_staff(version: Version, trees: TextTrees) -> Json:
    data = for_students(version, trees)
    for item, printed in zip(version.items, data["items"], strict=True):
        whole = item.question
        questions = [part.question for part in whole.parts] if isinstance(whole, Parts) else [whole]
        for question, each in zip(questions, printed["questions"], strict=True):
            source = question.about.source
            each["key"] = trees("\n".join(key_lines(question, list(item.option_order))))
            each["explanation"] = trees(question.about.explanation)
            each["lines"] += lines_in(each["key"] + each["explanation"]) + 2
            each["source"] = printable(f"{source.file}, {source.unit} {source.line}") if source else ""
    return data


def key_lines(question: Single, order: list[int]) -> list[str]:
    """In the letters of this version."""
    match question:
        case TrueFalse():
            return [f"**{option.text}**" for option in question.options if option.correct]
        case Choice():
            right = [letter(place) for place, index in enumerate(order) if question.options[index].correct]
            return [f"**{(' or ' if question.kind == Choice.kind else ', ').join(right)}**"]
        case Matching():
            pairs = (
                f"({place}) **{letter(order.index(index))}**" for place, index in enumerate(question.key, 1)
            )
            return ["\u2003".join(pairs)]
        case Ordering():
            return [f"**{', '.join(letter(order.index(index)) for index in question.key)}**"]
        case Numeric():
            return [f"**{_signed(question.key_text)}**{_accepted_range(question)}"]
        case Essay():
            return ["Marked by a person."]
    # Accepted answers are what a student writes, so their stars and dollars are no markup.
    return [_PUNCTUATION.sub(r"\\\g<0>", f"{label} {right}".strip()) for label, right in key_rows(question)]


def _accepted_range(question: Numeric) -> str:
    """Its ends are rounded inwards, so that both are accepted."""
    if not (margin := question.margin):
        return ""
    step = Fraction(10) ** (leading_place(margin) - 1)
    ends = (ceil((question.answer - margin) / step), floor((question.answer + margin) / step))
    low, high = (_signed(readable(end * step)) for end in ends)
    return f"\u2003(from {low} to {high})"


def _signed(number: str) -> str:
    return number.replace("-", "−")


def _item(number: int, item: Item, trees: TextTrees) -> Json:
    shown = item.question.shown()
    data = trees(shown["stem"]) if "parts" in shown else None
    return {
        "heading": printable(item.heading),
        "instructions": trees(item.instructions),
        "data": data,
        "lines": lines_in(data or []),
        "questions": [
            _question(number + index, part, item, trees)
            for index, part in enumerate(shown.get("parts", [shown]))
        ],
    }


def _question(number: int, shown: Json, item: Item, trees: TextTrees) -> Json:
    options = [shown["options"][index] for index in item.option_order]
    stem = with_menus(shown) if "gap_count" in shown else shown["stem"]
    question: Json = {
        "number": number,
        "kind": shown["kind"],
        "points": _amount(item.points),
        "stem": trees(stem),
        "says_how": shown["kind"] == TrueFalse.kind and bool(_SAYS_TRUE_OR_FALSE.search(stem)),
        "options": [{"letter": letter(place), "text": trees(text)} for place, text in enumerate(options)],
        "columns": _columns(options) if shown["kind"] == Choice.kind else 1,
        "gap_count": shown.get("gap_count"),
    }
    if prompts := shown.get("prompts"):
        question["prompts"] = [trees(prompt) for prompt in prompts]
        question["shares"] = [min(max(25, *map(len, texts)), 60) for texts in (prompts, options)]
    listed = (node for text in (*options, *(prompts or ())) for node in trees(text))
    question["lines"] = lines_in(question["stem"]) + lines_in(listed, 0.3 if prompts else 0.9) + 1
    return question


def _columns(options: list[str]) -> int:
    longest = max(map(len, options))
    fitting = (count for count, fits in _COLUMNS.items() if longest <= fits and len(options) % count == 0)
    return next(fitting, 1)


def _amount(points: Decimal) -> str:
    return f"{points.normalize():f}"
