"""Formulas in which a bracket has no partner."""

import re
from collections.abc import Iterator

from quizzes.notes.cards import Flag
from quizzes.notes.verbatim import MATHEMATICS, VERBATIM

_NEAR = 30
_MAX_EXAMINED = 30
_BRACKET = re.compile(r"[()\[\]]")
_BRACE = re.compile(r"(?<!\\)[{}]")
# Brackets that are meant to stand alone: quoted, in a smiley, or in an interval written ]0, 1[.
_ALONE = re.compile(
    r"""(["'“‘])[()\[\]]["'”’]|(?<!\S)[:;=]-?[()]+(?![\w(])|(?<=\w)[:;]-?\)"""
    r"|(?<![\w)\]])\][^][,;\n]{1,20}[,;][^][,;\n]{1,20}[][]|\[[^][,;\n]{1,20}[,;][^][,;\n]{1,20}\[(?![\w\[])"
)
_OPERATOR = r"(?:[=+*/^×÷−·]| - )"
_SYMBOL = r"(?:\b[^\W\d]\d?\b|\b\d+[^\W\d]?\b|\b[A-Z]{2,3}\b)"
_ARITHMETIC = rf"(?:{_SYMBOL} ?(?:[+*^×÷−]| - ) ?[\w(]|\w \+ \w|\b[a-z][-/][a-z\d]\b|\) ?[*/^×÷] ?[\w(])"
_BEFORE_OPENING = re.compile(rf"(?:[\w)] ?[=*/^×÷] ?|{_SYMBOL} ?[-+−] ?|= ?\w+|√)[(\[]*$")
_AFTER_OPENING = re.compile(rf"[(\[]*(?:[\w.]+ )?[-\w.]*?{_ARITHMETIC}")
_BEFORE_CLOSING = re.compile(rf"{_ARITHMETIC}[\w.]*[)\]]*$|[+*/^×÷=] ?\(?[^()]*\)+$")
_AFTER_CLOSING = re.compile(r" ?[*/^×÷] ?[\w(]")
_ABOUT_BRACKETS = re.compile(r"bracket|parenthes|\bbraces?\b|syntax|regex|regular expression", re.IGNORECASE)


def unbalanced_brackets(front: str, back: str) -> Iterator[Flag]:
    faults = [fault for side in (front, back) for fault in _faults(side)]
    if not faults or _ABOUT_BRACKETS.search(front):
        return
    blocks, formula = max(faults, key=lambda fault: fault[0])
    if blocks:
        message = f"A bracket in “{formula}” has no partner, so the formula can be read in two ways. Add it."
    else:
        message = f"“{formula}” has a closing bracket too many. Take it out."
    yield Flag("formula_missing_brackets", blocks, message)


def _faults(text: str) -> Iterator[tuple[bool, str]]:
    """For each lone bracket of a formula: whether it leaves the grouping in doubt, and the text around it."""
    if not _BRACKET.search(text) and "$" not in text:
        return
    for part in VERBATIM.findall(text):
        # "\left." and "\right." stand for a bracket that is left out on purpose.
        if MATHEMATICS.fullmatch(part) and len(part) > 4 and not re.search(r"\\(?:left|right)\.", part):
            bare = re.sub(r"\\text\{[^{}]*\}|\\left|\\right|\\\\", _blanked, part)
            for at in (*_lone(bare, _BRACKET), *_lone(bare, _BRACE)):
                yield not _is_surplus(bare, at), _around(part, at)
    prose = VERBATIM.sub(lambda found: "x".ljust(len(found[0])), text)
    for at in _lone(prose, _BRACKET):
        if _is_in_formula(prose, at):
            yield not _is_surplus(prose, at), _around(text, at)


def _lone(text: str, brackets: re.Pattern[str]) -> list[int]:
    """Round and square brackets close each other, as they do in the interval [0, 1)."""
    opened: list[int] = []
    unopened: list[int] = []
    for found in brackets.finditer(_ALONE.sub(_blanked, text)):
        if found[0] in "([{":
            opened.append(found.start())
        elif opened:
            opened.pop()
        else:
            unopened.append(found.start())
    return unopened[:_MAX_EXAMINED] + opened[:_MAX_EXAMINED]


def _is_in_formula(text: str, at: int) -> bool:
    before, after = text[max(0, at - _NEAR) : at].rpartition("\n")[2], text[at + 1 : at + _NEAR]
    if text[at] in "([":
        return bool(_BEFORE_OPENING.search(before) or _AFTER_OPENING.match(after))
    # The label of an item, "b)", follows no operator.
    return bool(_BEFORE_CLOSING.search(before) or (_AFTER_CLOSING.match(after) and " " in before.strip()))


def _is_surplus(text: str, at: int) -> bool:
    """Whether it only doubles the bracket that ends a formula, so that it would group nothing new."""
    return text[at - 1 : at + 1] in ("))", "]]") and not re.match(rf"\)* ?{_OPERATOR}", text[at : at + _NEAR])


def _around(text: str, at: int) -> str:
    start, end = max(0, at - _NEAR), at + _NEAR
    return "…" * (start > 0) + " ".join(text[start:end].split()) + "…" * (end < len(text))


def _blanked(found: re.Match[str]) -> str:
    return " " * len(found[0])
