"""A term on its own line, with its definition indented or after a colon on the lines below."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from quizzes.notes.reading import Draft, Reading, Span
from quizzes.notes.shapes import (
    BULLET,
    is_name,
    is_question,
    joined,
    splits,
    term_and_definition,
    without_bullet,
)
from quizzes.notes.text import Line

_MARKER = re.compile(r":[ \t]+")


def fits(lines: Sequence[Line]) -> bool:
    entries = _entries(lines)
    return sum(map(_is_card, entries)) >= max(2, 0.4 * len(entries))


def spans(lines: Sequence[Line]) -> Iterator[Span]:
    """Entries marked by a colon, and runs of indented ones."""
    start = 0
    for is_card, group in groupby(_entries(lines), _is_card):
        entries = list(group)
        end = start + sum(map(len, entries))
        # Indented under "term: definition" is the rest of that definition.
        indented = sum(not splits(entry[0].text) for entry in entries)
        if is_card and (indented > 1 or any(_MARKER.match(entry[1].text) for entry in entries)):
            yield Span(start, end)
        start = end


def read(lines: Sequence[Line]) -> Reading:
    reading = Reading()
    for entry in _entries(lines):
        term, *body = entry
        if _is_card(entry):
            reading.drafts.append(Draft(term.text.removesuffix(":"), _definition(body), entry))
        else:
            reading.skip_stray(term, "no definition below it")
    return reading


def _entries(lines: Sequence[Line]) -> list[list[Line]]:
    margin = min((line.indent for line in lines), default=0)
    entries: list[list[Line]] = []
    for line in lines:
        if entries and (line.indent >= margin + 2 or _MARKER.match(line.text)):
            entries[-1].append(line)
        else:
            entries.append([line])
    return entries


def _definition(body: Sequence[Line]) -> str:
    # With spaces for its colon, a definition's first line is in line with the others.
    return joined(
        [
            replace(line, raw=line.raw.replace(found[0][0], " ", 1), text=line.text[found.end() :])
            if (found := _MARKER.match(line.text))
            else line
            for line in body
        ]
    )


def _is_card(entry: Sequence[Line]) -> bool:
    term = entry[0].text
    return (
        len(entry) > 1
        and (is_name(term) or is_question(term) or bool(_MARKER.match(entry[1].text)))
        and not (term_and_definition(term) and len(term) > 55 and not _MARKER.match(entry[1].text))
        and term[0] not in ".<#"
        and without_bullet(term) == term
        and not BULLET.match(entry[1].text)
    )
