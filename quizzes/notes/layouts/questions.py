"""A question with its answer right after it, on the same line or the next, wherever it stands."""

import re
from collections.abc import Sequence

from quizzes.notes.heading_names import is_aspect
from quizzes.notes.layouts import labelled
from quizzes.notes.reading import Draft, Reading
from quizzes.notes.shapes import (
    MARKDOWN_HEADING,
    ends_sentence,
    is_lead_in,
    is_name,
    is_question,
    is_verbatim,
    term_and_definition,
    without_bullet,
)
from quizzes.notes.text import Line

# An arrow or an address sends the reader on, and defines nothing.
_POINTS = re.compile(r"->|→|://")
_OPTION = re.compile(r"\(?[1-6A-Fa-f][.)]\s")
_ANSWERED = re.compile(r"([^.!?。]{8,200}(?:\?(?=\s)|[？؟]))\s*([^?？؟]{1,300})")


def read(lines: Sequence[Line]) -> Reading:
    reading = Reading()
    at = 0
    while at < len(lines):
        line = lines[at]
        end = _answer_end(lines, at) if is_question(line.text) or _is_term_block(lines, at) else at + 1
        if end > at + 1:
            reading.drafts.append(
                Draft(without_bullet(line.text), labelled.answer(lines[at + 1 : end]), lines[at:end])
            )
        elif sides := answered(line.text) or _lone_definition(lines, at):
            reading.drafts.append(Draft(*sides, [line]))
        else:
            reading.skip_stray(line, "no question with an answer")
        at = end
    return reading


def answered(text: str) -> tuple[str, str] | None:
    found = _ANSWERED.fullmatch(without_bullet(text))
    if found and not is_question(text) and any(map(str.isalnum, found[2])) and not is_verbatim(text):
        return found[1], found[2]
    return None


def fits(lines: Sequence[Line]) -> bool:
    return sum(bool(answered(line.text)) for line in lines) >= max(1, 0.7 * (len(lines) - 1))


def exercise_lines(lines: Sequence[Line]) -> set[int]:
    """The numbers of the lines of each question with options and a bare letter for its key.

    Read as a card, it would have all the options as its answer.
    """
    numbers: set[int] = set()
    for key, line in enumerate(lines):
        if len(line.text) == 1 and line.text in "ABCDE":
            above = range(key - 1, max(key - 8, -1), -1)
            stem = next((at for at in above if not _OPTION.match(lines[at].text)), key)
            if key - stem > 2:
                numbers.update(line.number for line in lines[stem : key + 1])
    return numbers


def _lone_definition(lines: Sequence[Line], at: int) -> tuple[str, str] | None:
    """A "term: definition" that is a short paragraph by itself."""
    text = lines[at].text
    is_alone = (at == 0 or lines[at].blanks_before) and (at + 1 == len(lines) or lines[at + 1].blanks_before)
    sides = term_and_definition(text) if is_alone and len(text) < 200 and text[0].isalpha() else None
    if (
        sides
        and is_name(sides[0], words=3)
        and not (is_aspect(sides[0]) or is_lead_in(text) or _POINTS.search(text))
    ):
        return sides
    return None


def _is_term_block(lines: Sequence[Line], at: int) -> bool:
    """Two lines set apart: a term, and a definition that starts as definitions do."""
    term, following = lines[at], lines[at + 1 : at + 3]
    return (
        term.blanks_before > 0
        and is_name(term.text, words=5)
        and term.text[0].isalpha()
        and not is_lead_in(term.text)
        and bool(following)
        and [line.blanks_before > 0 for line in following] in ([False], [False, True])
        and len(following[0].text) < 200
        and (ends_sentence(following[0].text) or not is_name(following[0].text, words=4))
    )


def _answer_end(lines: Sequence[Line], question: int) -> int:
    end = question + 1
    while end < len(lines) and not (is_question(lines[end].text) or MARKDOWN_HEADING.match(lines[end].text)):
        line = lines[end]
        announced = end == question + 1 or is_lead_in(lines[end - 1].text) or is_verbatim(line.text)
        if line.blanks_before and not announced:
            break
        end += 1
    return end
