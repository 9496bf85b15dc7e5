"""A CSV, TSV or xlsx file as numbered rows of text under a header."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from quizzes.normal_form import normalised
from quizzes.notes.cards import UnreadableNotes
from quizzes.notes.files import isolation
from quizzes.notes.files.document import Part
from quizzes.notes.files.recognition import SAVE_AS_NEW, binary_type
from quizzes.notes.layouts.cells import DELIMITERS, declared_delimiter, quoted_cells
from quizzes.notes.layouts.rows import Cells
from quizzes.notes.limits import MAX_BYTES, MAX_TABLE_COLUMNS, NOT_A_TABLE, check_table_size, too_large
from quizzes.notes.text import SAVE_AS_TEXT, Line, decode, numbered_lines

_SAMPLE_ROWS = 100
_TITLE_ROWS = 30
# Decoded text has no such character, so it parts nothing.
_ONE_COLUMN = "\x1f"
_WEB_TABLE = re.compile(r"[^\w<]*<.*?<table[\s>]", re.IGNORECASE | re.DOTALL)
# How exports keep Excel from dropping leading zeros.
_TEXT_FORMULA = re.compile(r'="([^"]*)"')

IsColumn = Callable[[str], object]


class UnreadableTable(Exception):
    """The message names the cause and what to do."""


@dataclass(frozen=True, slots=True)
class Row(Cells):
    """A row that is not empty. `number` is its line in a text file, or its row in a sheet."""

    number: int
    cells: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Table:
    titles: Sequence[Row]
    header: Row
    rows: Sequence[Row]


def read_table(data: bytes, name: str = "", is_column: IsColumn = lambda cell: False) -> Table:
    """The header is the row with most cells that `is_column` knows, or else the first row of full width.

    Of several sheets, the one with the best known header is read, or else the first that holds a table.
    """
    try:
        tables = [_under_header(rows, is_column) for rows in _sheets(data, name, is_column) if rows]
    except UnreadableNotes as error:
        advice = "Save it as .xlsx or CSV."
        raise UnreadableTable(str(error).replace(SAVE_AS_NEW, advice).replace(SAVE_AS_TEXT, advice)) from None
    except csv.Error:
        raise UnreadableTable("A cell is too long. Look for an unclosed quotation mark.") from None
    if not tables:
        raise UnreadableTable("The file is empty. Check that it was saved, and choose it again.")
    return max(
        tables, key=lambda table: (bool(table.rows), _known(table.header, is_column), table.header.filled > 1)
    )


def column_key(name: str) -> str:
    """A column's name without case, accents, spaces or punctuation: "E-mail address" is "emailaddress"."""
    return "".join(filter(str.isalnum, normalised("NFKD", name.casefold())))


def _sheets(data: bytes, name: str, is_column: IsColumn) -> Iterator[list[Row]]:
    if len(data) > MAX_BYTES:
        raise too_large(f"{MAX_BYTES >> 20} MB")
    kind = binary_type(data, name)
    if kind not in (None, "zipped"):
        raise UnreadableNotes(NOT_A_TABLE)
    text = "" if kind else decode(data)
    if kind or _WEB_TABLE.match(text[:100_000]):
        for part in isolation.read("sheets", text or data).parts:
            yield list(_rows(numbered_lines(part.text), "\t", part))
    elif lines := numbered_lines(text):
        declared = declared_delimiter(lines)
        yield list(_rows(lines[bool(declared) :], declared or _likeliest(lines, is_column)))


def _rows(lines: Sequence[Line], delimiter: str, sheet: Part | None = None) -> Iterator[Row]:
    start = count = 0
    while start < len(lines):
        cells, length = quoted_cells(lines, start, delimiter)
        number = sheet.place(lines[start].number) if sheet else lines[start].number
        # A spreadsheet may save thousands of empty cells at the end of each row.
        row = Row(number, tuple(map(_text, cells[:MAX_TABLE_COLUMNS])))
        is_too_wide = any(map(_text, cells[MAX_TABLE_COLUMNS:]))
        if row.filled or is_too_wide:
            count += 1
            check_table_size(count, len(cells) if is_too_wide else len(row.cells))
            yield row
        start += length


def _text(cell: str) -> str:
    cell = cell.strip()
    return found[1] if cell[:1] == "=" and (found := _TEXT_FORMULA.fullmatch(cell)) else cell


def _likeliest(lines: Sequence[Line], is_column: IsColumn) -> str:
    def fit(delimiter: str) -> tuple[int, float]:
        try:
            rows = list(islice(_rows(lines, delimiter), _SAMPLE_ROWS))
        except csv.Error:
            # With the wrong delimiter, a long row is one cell.
            return -1, 0
        if not rows:
            # Nothing but this delimiter: a sheet of empty cells.
            return len(lines), 0
        table = _under_header(rows, is_column)
        width, known = len(table.header.cells), _known(table.header, is_column)
        if delimiter == _ONE_COLUMN:
            return known, 0.3
        if width == 1:
            return 0, 0
        even = sum(1 if len(row.cells) == width else 0.5 * (len(row.cells) > 1) for row in table.rows)
        return known, (1 + even) / len(rows)

    return max(DELIMITERS + _ONE_COLUMN, key=fit)


def _under_header(rows: Sequence[Row], is_column: IsColumn) -> Table:
    widths = Counter(row.filled for row in rows[:_SAMPLE_ROWS])
    usual = max(widths, key=lambda width: (widths[width] * (width > 1), width))

    def fit(at: int) -> tuple[int, bool]:
        # A header may leave the cell above the rows' names empty.
        is_full = rows[at].filled >= usual - (not rows[at].cells[0])
        return _known(rows[at], is_column), is_full

    at = max(range(min(len(rows), _TITLE_ROWS)), key=fit)
    header = rows[at]
    # Printed reports repeat the header on each page.
    repeats = header.cells if _known(header, is_column) else None
    return Table(rows[:at], header, [row for row in rows[at + 1 :] if row.cells != repeats])


def _known(row: Row, is_column: IsColumn) -> int:
    return sum(bool(cell and is_column(cell)) for cell in row.cells)
