"""Cards parted by horizontal rules."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from quizzes.notes.reading import Draft, Reading, Span
from quizzes.notes.shapes import (
    MARKDOWN_HEADING,
    RULE,
    alternates,
    is_question,
    joined,
    paragraphs,
    term_and_definition,
    without_bullet,
    without_hashes,
)
from quizzes.notes.text import Line

_SIDE_BREAK = re.compile(r"\. \. \.|[%?]|\?\?")
_MAX_CARD_LINES = 25


def has_side_breaks(lines: Sequence[Line]) -> bool:
    """Whether most parts mark where their back starts, so that all else in them is the card's own text."""
    parts = _parts(lines)
    return len(parts) > 1 and 2 * sum(bool(_side_break(lines[p.start : p.end])) for p in parts) > len(parts)


def spans(lines: Sequence[Line]) -> Iterator[Span]:
    parts = [(part, lines[part.start : part.end]) for part in _parts(lines)]
    cards = sum(_is_card(text) for _, text in parts)
    is_usual = cards >= max(2, 0.5 * len(parts))
    for part, text in parts:
        if _side_break(text):
            yield from _broken(part, text)
        elif _is_card(text) and (is_usual or (0 < part.start < part.end < len(lines) and len(text) == 2)):
            start = part.start + (part.start == 0 and _has_title(text))
            yield Span(start, part.end, start + 1)


def read(lines: Sequence[Line]) -> Reading:
    reading = Reading()
    for part in _parts(lines):
        card = lines[part.start : part.end]
        if at := _side_break(card):
            reading.drafts.append(Draft(without_hashes(joined(card[:at])), joined(card[at + 1 :]), card))
        elif len(card) == 1:
            reading.skip_stray(card[0], "no partner line")
        else:
            reading.drafts.append(Draft(without_hashes(card[0].text), joined(card[1:]), card))
    reading.skip([line for line in lines if RULE.fullmatch(line.text)], "rule")
    return reading


def _parts(lines: Sequence[Line]) -> list[Span]:
    parts = []
    start = 0
    for is_rule, group in groupby(lines, lambda line: bool(RULE.fullmatch(line.text))):
        end = start + len(list(group))
        if not is_rule:
            parts.append(Span(start, end))
        start = end
    return parts


def _broken(part: Span, text: Sequence[Line]) -> Iterator[Span]:
    """A part with several side breaks has blank lines, not rules, between its cards."""
    if sum(bool(_SIDE_BREAK.fullmatch(line.text)) for line in text) == 1:
        yield Span(part.start + (len(text) > 3 and _is_heading(text[0], text[1])), part.end)
        return
    start = part.start
    for paragraph in paragraphs(text):
        if _side_break(paragraph):
            yield Span(start, start + len(paragraph))
        start += len(paragraph)


def _is_heading(line: Line, following: Line) -> bool:
    return bool(MARKDOWN_HEADING.match(line.text)) and not _SIDE_BREAK.fullmatch(following.text)


def _is_card(part: Sequence[Line]) -> bool:
    """Whether the part is one card, rather than a section with several."""
    if not 1 < len(part) <= _MAX_CARD_LINES or alternates(part) or alternates(part[1:]):
        return False
    if is_question(part[0].text):
        return True
    glossed = sum(bool(term_and_definition(without_bullet(line.text))) for line in part)
    is_table = sum(line.text.startswith(("|", ": ")) or "\t" in line.text for line in part) > 1
    return not (is_table or (glossed > 1 and 2 * glossed > len(part)))


def _has_title(part: Sequence[Line]) -> bool:
    return len(part) > 2 and part[1].blanks_before > part[2].blanks_before and not is_question(part[0].text)


def _side_break(card: Sequence[Line]) -> int | None:
    return next((at for at, line in enumerate(card[:-1]) if _SIDE_BREAK.fullmatch(line.text)), None)
