"""The ways that cards are laid out in text, and the choice among them."""

from collections.abc import Sequence
from dataclasses import replace

from quizzes.notes.cards import UnreadableNotes
from quizzes.notes.layouts import cells, delimited, delimiters, headings, mixed, separators, word_lists
from quizzes.notes.layouts.passages import unused_runs
from quizzes.notes.layouts.registry import COLUMNS, LAYOUTS, SEPARATORS
from quizzes.notes.reading import MIXED, Reading
from quizzes.notes.source_lines import content_lines, inner_lines, unfenced
from quizzes.notes.text import Line

_BY_NAME = {layout.name: layout for layout in LAYOUTS}
LAYOUT_LABELS = {
    MIXED: "Several layouts, found part by part",
    headings.NAME: "A heading for each card",
    **{layout.name: layout.label for layout in LAYOUTS},
}


def read_layout(lines: Sequence[Line], layout: str | None = None) -> Reading:
    """The cards in the lines: in the layout that was picked, or else in whichever each part is in."""
    if layout and layout not in LAYOUT_LABELS:
        raise UnreadableNotes(f'There is no layout "{layout}". Pick one of: {", ".join(LAYOUT_LABELS)}.')
    if not lines:
        return Reading()
    lines = unfenced(lines)
    # In an export, what looks like Markdown is the text of a cell.
    if layout in (COLUMNS.name, SEPARATORS.name):
        reading = _BY_NAME[layout].read(lines)
        return replace(reading, drafts=word_lists.as_picked(reading.drafts))
    if layout in (None, MIXED):
        if not cells.is_declared(lines) and separators.parts_cards(lines):
            return SEPARATORS.read(lines)
        if delimiters.fits(lines):
            return _read_export(lines)
        delimiters.refuse_single_column(lines)
    return _read_text(lines, layout)


def _read_export(lines: Sequence[Line]) -> Reading:
    reading = COLUMNS.read(lines)
    strays = [line for line in lines if reading.reasons.get(line.number) in (delimited.NO_ROW, "heading")]
    for run in unused_runs(lines, {line.number for line in lines} - {line.number for line in strays}):
        part = _read_text(run, None, alone=False)
        if part.drafts:
            reading.add(part)
    reading.drafts.sort(key=lambda draft: draft.lines[0].number)
    return reading


def _read_text(lines: Sequence[Line], layout: str | None, *, alone: bool = True) -> Reading:
    reading = Reading()
    content = content_lines(lines, reading)
    if not content:
        return reading
    if layout in (None, MIXED):
        reading.add(mixed.read(content, alone=alone))
    elif layout == headings.NAME:
        reading.add(headings.read(content))
    else:
        reading.add(_BY_NAME[layout].read(content))
        reading.drafts = word_lists.as_picked(reading.drafts)
    reading.layout = layout or reading.layout
    if blocks := inner_lines(lines, content):
        reading.drafts = [
            replace(draft, lines=[inner for line in draft.lines for inner in blocks.get(line.number, [line])])
            for draft in reading.drafts
        ]
        for number, block in blocks.items():
            reading.skip(block, reading.reasons.get(number, "not part of a card"))
    return reading
