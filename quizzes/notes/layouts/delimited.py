"""One card a row, in columns: CSV, tab-separated text, Markdown tables and Anki's text export."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from quizzes.notes.cards import UnreadableNotes
from quizzes.notes.plain import without_html
from quizzes.notes.reading import Draft, Reading
from quizzes.notes.shapes import BULLET, NUMBER, ends_sentence
from quizzes.notes.text import Line

_DELIMITERS = "\t;|,"
_SAMPLE_LINES = 300
_SETTING = re.compile(r"#(separator|html|tags|columns|deck|notetype|\w+ column):(.*)|(sep)=(.)")
_FRONT_NAME = re.compile(
    r"front|term|question|word|expression|prompt|concept|(?:\w+ )a|side 1", re.IGNORECASE
)
_BACK_NAME = re.compile(
    r"back|definition|answer|meaning|translation|description|(?:\w+ )b|side 2", re.IGNORECASE
)
_CLOZE = re.compile(r"\{\{c\d+::(.{1,2000}?)(?:::[^{}]*)?\}\}", re.DOTALL)
_TABLE_RULE = re.compile(r":?-{3,}:?")


@dataclass(frozen=True, slots=True)
class _Row:
    cells: list[str]
    lines: Sequence[Line]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def read(lines: Sequence[Line]) -> Reading | None:
    matches = list(takewhile(bool, (_SETTING.fullmatch(line.text) for line in lines)))
    settings = {found[1] or found[3]: found[2] or "" for found in matches if found}
    body = lines[len(matches) :]
    delimiter = max(_DELIMITERS, key=lambda candidate: _fit(body[:_SAMPLE_LINES], candidate, bool(settings)))
    if not _fit(body[:_SAMPLE_LINES], delimiter, bool(settings)):
        if len(body) > 2 and any(all(line.raw.endswith(mark) for line in body[1:]) for mark in "\t,"):
            raise UnreadableNotes("The second column is empty. Put each card's answer or definition in it.")
        return None
    reading = Reading()
    reading.skip(lines[: len(matches)], "export setting")
    try:
        rows = list(_rows(body, delimiter))
    except csv.Error as error:
        raise UnreadableNotes(
            "A cell is too long to be a card. Look for an unclosed quotation mark."
        ) from error
    reserved = {
        int(value) - 1 for key, value in settings.items() if key.endswith(" column") and value.isdecimal()
    }
    header, front, back = _columns(rows, reserved)
    for index, row in enumerate(rows):
        if index == header or _TABLE_RULE.fullmatch(row.cell(front)):
            reading.skip(row.lines, "column names")
        elif not any(row.cells):
            reading.skip(row.lines, "empty row")
        elif (
            index < header or not row.cell(front) or len(row.cells) < 2 or (index == 0 and not row.cell(back))
        ):
            reading.skip_stray(row.lines[0], "not a row of two columns")
        else:
            reading.drafts.append(_draft(row, front, back, html=settings.get("html") == "true"))
    return reading


def _rows(lines: Sequence[Line], delimiter: str) -> Iterator[_Row]:
    start = 0
    while start < len(lines):
        # A quoted cell may run over several lines. A quote that does not close properly is text.
        texts = (lines[at].raw.strip(" ") + "\n" for at in range(start, min(start + 200, len(lines))))
        reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells, length = next(reader), reader.line_num
        except csv.Error:
            cells, length = (
                next(csv.reader([lines[start].raw], delimiter=delimiter, quoting=csv.QUOTE_NONE)),
                1,
            )
        yield _Row([cell.strip() for cell in cells], lines[start : start + length])
        start += length


def _fit(lines: Sequence[Line], delimiter: str, declared: bool) -> float:
    """How surely the delimiter divides the lines into columns; 0 if it does not."""
    try:
        rows = [row for row in _rows(lines, delimiter) if any(row.cells)]
    except csv.Error:
        return 0
    split = [row for row in rows if sum(map(bool, row.cells)) > 1 and not _is_list_item(row)]
    if not split or len(split) < 0.7 * (len(rows) - min(2, len(rows) // 3)):
        return 0
    share = Counter(len(row.cells) for row in split).most_common(1)[0][1] / len(rows)
    if delimiter in ",;" and not declared:
        # In a sentence a space follows the mark. Spaced columns must be regular, and start with no clause.
        spaced = sum(row.lines[0].text.partition(delimiter)[2].startswith(" ") for row in split)
        if 2 * spaced > len(split) and (
            share < 0.8 or len(split) < 3 or any(map(_starts_with_clause, split))
        ):
            return 0
    return len(split) / len(rows) + share + (0.5 if delimiter != "," else 0)


def _is_list_item(row: _Row) -> bool:
    marker = f"{row.cells[0]}\t"
    return len(row.cells) == 2 and bool(BULLET.fullmatch(marker) or NUMBER.fullmatch(marker))


def _starts_with_clause(row: _Row) -> bool:
    return bool(re.search(r": | [-–—=] |\t", row.cells[0])) or ends_sentence(row.cells[0])


def _columns(rows: Sequence[_Row], reserved: set[int]) -> tuple[int, int, int]:
    """The index of the header row, or -1, and the columns of the front and the back."""
    sample = [row for row in rows[:_SAMPLE_LINES] if sum(map(bool, row.cells)) > 1]
    width = min(max((len(row.cells) for row in sample), default=0), 50)
    columns = [
        column
        for column in range(width)
        if column not in reserved and 2 * sum(bool(row.cell(column)) for row in sample) >= len(sample)
    ]
    for index, row in enumerate(rows[:5]):
        front = next((column for column in columns if _FRONT_NAME.fullmatch(row.cell(column))), None)
        back = next((column for column in columns if _BACK_NAME.fullmatch(row.cell(column))), None)
        if front is not None and back is not None:
            return index, front, back
    if len(columns) > 2 and all(row.cell(columns[0]).isdecimal() for row in sample[1:]):
        del columns[0]
    front, back = columns[:2] if len(columns) > 1 else (0, 1)
    ruled = (index - 1 for index, row in enumerate(rows[:5]) if _TABLE_RULE.fullmatch(row.cell(front)))
    return next(ruled, -1), front, back


def _draft(row: _Row, front_column: int, back_column: int, *, html: bool) -> Draft:
    front, back = row.cell(front_column), row.cell(back_column)
    if cloze := next((cell for cell in row.cells if _CLOZE.search(cell)), None):
        front, back = _CLOZE.sub("_____", cloze), "; ".join(gap.strip() for gap in _CLOZE.findall(cloze))
    if html:
        front, back = without_html(front), without_html(back)
    return Draft(front, back, row.lines)
