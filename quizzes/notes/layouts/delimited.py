"""One card a row, in columns: CSV, tab-separated text, and the exports of Anki and Quizlet."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from quizzes.notes.cards import UnreadableNotes
from quizzes.notes.files.pictures import absent
from quizzes.notes.layouts.cells import (
    MAX_ROW_LINES,
    carries_on,
    declared_delimiter,
    has_tight_marks,
    rows_of,
    settings_of,
)
from quizzes.notes.layouts.delimiters import likeliest
from quizzes.notes.layouts.rows import SAMPLE_ROWS, Columns, Row, find_columns, names_sides
from quizzes.notes.reading import Draft, Reading
from quizzes.notes.text import Line

NO_ROW = "not a row of two columns"
_MAYBE_HTML = re.compile(r"[<&]|\[(?:sound:|\$|latex)")
_HTML = re.compile(r"</(?:div|li|p)>|\S<br ?/?>.|&nbsp;|<img |\[sound:")


def read(lines: Sequence[Line]) -> Reading:
    settings = settings_of(lines)
    body = [line for line in lines if line.number not in settings]
    values = dict(settings.values())
    delimiter = declared_delimiter(lines) or likeliest(body)
    reading = Reading(title=values.get("deck", "").rpartition("::")[2])
    reading.skip([line for line in lines if line.number in settings], "export setting")
    try:
        rows = list(
            rows_of(body, delimiter, spaced_is_text=not settings and has_tight_marks(body, delimiter))
        )
    except csv.Error as error:
        raise UnreadableNotes(
            "A cell is too long to be a card. Look for an unclosed quotation mark."
        ) from error
    rows = _without_html(rows, values.get("html", "").strip().lower())
    columns = _columns(rows, values, delimiter)
    widths = Counter(len(row.cells) for row in rows[:SAMPLE_ROWS] if row.filled > 1)
    # Quizlet quotes nothing, so in a file of two columns a further delimiter is a part of the back.
    is_pairs = (columns.front, columns.back) == (0, 1) and delimiter != "\t" and not settings
    is_pairs &= (
        len(rows[columns.header].cells) == 2 if columns.header >= 0 else widths[2] >= widths.total() / 2
    )
    for index, row in enumerate(rows):
        if is_pairs and any(row.cells[2:]):
            row = Row([row.cells[0], delimiter.join(row.cells[1:])], row.lines)
        _add(reading, rows, index, columns.draft(row), columns)
    return reading


def _without_html(rows: list[Row], setting: str) -> list[Row]:
    """Where the file does not say whether its cells are HTML, each shows it by itself."""
    pattern = _MAYBE_HTML if setting == "true" else _HTML
    if setting == "false" or not any(pattern.search(cell) for row in rows for cell in row.cells):
        return rows
    from quizzes.notes.files.anki_fields import field_text
    from quizzes.notes.files.html import Writer

    writer = Writer(lambda description, address: absent(description), plain=True)
    return [
        Row([field_text(cell, writer) if pattern.search(cell) else cell for cell in row.cells], row.lines)
        for row in rows
    ]


def _add(reading: Reading, rows: Sequence[Row], index: int, draft: Draft, columns: Columns) -> None:
    row, before = rows[index], reading.drafts[-1] if reading.drafts else None
    header = rows[columns.header] if columns.header >= 0 else None
    is_cloze = draft.front != row.cell(columns.front)
    if header and row.cells == header.cells:
        reading.skip(row.lines, "column names")
    elif not row.filled:
        reading.skip(row.lines, "empty row")
    elif index < columns.header or (row.filled == 1 and not (before or header or is_cloze)):
        name = next(filter(None, row.cells)) if row.filled == 1 else row.lines[0].text
        reading.skip_stray(replace(row.lines[0], text=name), NO_ROW)
    elif is_cloze or (draft.front and len(row.cells) > 1):
        reading.drafts.append(draft)
    elif before and _is_open(before, rows[index - 1]) and carries_on(rows, index):
        reading.drafts[-1] = replace(
            before, back=f"{before.back}\n{row.cells[0]}", lines=[*before.lines, *row.lines]
        )
    else:
        reading.skip_stray(row.lines[0], NO_ROW)


def _is_open(card: Draft, last_row: Row) -> bool:
    return card.lines[-1] is last_row.lines[-1] and len(card.lines) < MAX_ROW_LINES


def _columns(rows: Sequence[Row], settings: dict[str, str], delimiter: str) -> Columns:
    reserved = {
        key: int(value) - 1
        for key, value in settings.items()
        if key.endswith(" column") and re.fullmatch(r"[1-9]\d?", value.strip())
    }
    names = Row(settings.get("columns", "").split(delimiter), [])
    if names_sides(names):
        columns = replace(find_columns([names], reserved.values()), header=-1)
    else:
        columns = find_columns(rows, reserved.values())
    return replace(columns, topic=reserved.get("deck column", columns.topic))
