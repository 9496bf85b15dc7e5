"""An Excel workbook as tab-separated rows, a sheet at a time."""

import csv
import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from io import BytesIO, StringIO
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from quizzes.notes.cards import SkippedLine, UnreadableNotes
from quizzes.notes.files.archive import Archive
from quizzes.notes.files.document import Block, Document, Part
from quizzes.notes.files.office import XmlPart
from quizzes.notes.files.pictures import Pictures
from quizzes.notes.layouts.rows import is_column_name
from quizzes.notes.limits import check_card_count

_Rows = list[tuple[int, list[str]]]

_MAX_COLUMNS = 50
# Beside a table, a sheet with no more rows than this and no columns is a cover or a remark.
_COVER_ROWS = 5
# Rows that may be titles or column names, and so are not counted against the limit on cards.
_HEADER_ROWS = 10
_DEFAULT_NAME = re.compile(
    r"(?:sheet|tabelle|feuil(?:le)?|hoja|foglio|planilha|blad|лист|シート|工作表) ?\d*", re.IGNORECASE
)
_DIGITS = re.compile(r"([^#0]*)([#0,]+)(?:\.([#0]+))?([^#0]*)")
_DECORATION = re.compile(r'\[\$([^\[\]-]*+)[^\[\]]*\]|\[[^\[\]]*\]|[_*].|["\\]')


def read(archive: Archive) -> Document:
    workbook = open_workbook(archive)
    (book,) = XmlPart(archive).linked("officeDocument")
    sources = {entry.get("name"): book.follow(entry) for entry in book.root.iter("{*}sheet")}
    pictures = Pictures()
    sheets: dict[str, _Rows] = {}
    skipped, count = [], 0
    for sheet in workbook.worksheets:
        if sheet.sheet_state != "visible":
            skipped.append(SkippedLine(1, sheet.title, "hidden sheet"))
            continue
        rows = []
        for number, cells in sheet_rows(sheet, dict(_pictures(sources[sheet.title], pictures))):
            rows.append((number, cells))
            count += _pairs(rows[-1:])
            check_card_count(count - _HEADER_ROWS * (len(sheets) + 1))
        if rows:
            sheets[sheet.title] = rows
    has_table = any(_pairs(rows) > 1 for rows in sheets.values())
    parts = []
    for name, rows in sheets.items():
        if has_table and _pairs(rows) < 2 and len(rows) <= _COVER_ROWS:
            skipped += (
                SkippedLine(number, " ".join(cells), f"sheet “{name}” is no table") for number, cells in rows
            )
        else:
            parts.append(_part(rows, "" if _DEFAULT_NAME.fullmatch(name) else name))
    return Document("row", parts, skipped=skipped, pictures=pictures.by_digest)


def open_workbook(archive: Archive) -> Any:
    return load_workbook(BytesIO(archive.data), read_only=True, data_only=True, keep_links=False)


def _pairs(rows: _Rows) -> int:
    return sum(sum(map(bool, cells)) > 1 for _, cells in rows)


def sheet_rows(
    sheet: Any, pictures: dict[tuple[int, int], str], columns: int = _MAX_COLUMNS
) -> Iterator[tuple[int, list[str]]]:
    # Some programs declare the wrong size for a sheet.
    sheet.reset_dimensions()
    for number, row in enumerate(sheet.iter_rows(), start=1):
        cells = [
            "" if cell.value is None else _shown(cell.value, cell.number_format) for cell in row[:columns]
        ]
        for column in range(columns if pictures and cells else 0):
            if picture := pictures.get((number, column)):
                cells += [""] * (column + 1 - len(cells))
                cells[column] = f"{cells[column]} {picture}".strip()
        if any(cells):
            yield number, cells


def _pictures(sheet: XmlPart | None, pictures: Pictures) -> Iterator[tuple[tuple[int, int], str]]:
    """Each picture, by the row number and column index of its top left corner."""
    for drawing in sheet.linked("drawing") if sheet else ():
        for anchor in drawing.root.iterfind("*[{*}pic][{*}from]"):
            row, column = (int(anchor.findtext(f"{{*}}from/{{*}}{axis}") or 0) for axis in ("row", "col"))
            yield (row + 1, column), drawing.picture(anchor, pictures)


def _part(rows: _Rows, name: str) -> Part:
    used = sorted({column for _, cells in rows for column, cell in enumerate(cells) if cell})
    filled = {column for _, cells in rows[1:] for column, cell in enumerate(cells) if cell}
    if len(filled) == 1 and len(rows) > 2 and any(map(is_column_name, rows[0][1])):
        raise UnreadableNotes("A sheet has only one column of text. Put fronts and backs side by side.")
    blocks = []
    previous = 0
    for number, cells in rows:
        cells = [cells[column] if column < len(cells) else "" for column in used]
        if number > previous + 1:
            blocks.append(Block(number, ""))
        blocks.append(Block(number, tab_separated(cells) if len(used) > 1 else cells[0]))
        previous = number
    return Part.of(blocks, name, "columns" if len(used) > 1 else None)


def tab_separated(cells: list[str]) -> str:
    row = StringIO()
    csv.writer(row, delimiter="\t").writerow(cells)
    return row.getvalue().removesuffix("\r\n")


def _shown(value: object, number_format: str | None) -> str:
    match value:
        case bool():
            return str(value).upper()
        case int() | float():
            return _number(value, _DECORATION.sub(r"\1", (number_format or "").partition(";")[0]))
        case datetime() if value.time() != time():
            return f"{value:%Y-%m-%d} {_shown(value.time(), None)}"
        case date():
            return f"{value:%Y-%m-%d}"
        case time():
            return f"{value.hour}:{value:%M:%S}".removesuffix(":00")
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return re.sub(r"\r\n?", "\n", unescape(str(value))).strip()


def _number(value: float, number_format: str) -> str:
    """A number as its cell shows it: 0.21 may stand for 21%, and 5 for $5.00."""
    exact = f"{value:.15g}"
    if "?/" in number_format:
        return str(Fraction(value).limit_denominator(1000))
    found = _DIGITS.fullmatch(number_format)
    if not found or abs(value) >= 1e15:
        return exact
    before, whole, decimals, after = found.groups("")
    number = abs(Decimal(exact)) * (100 if "%" in before + after else 1)
    number = number.quantize(Decimal(10) ** -min(len(decimals), 10), ROUND_HALF_UP)
    digits, _, fraction = (f"{number:,f}" if "," in whole else f"{number:f}").partition(".")
    fraction = fraction.rstrip("0").ljust(decimals.count("0"), "0")
    shown = f"{digits.zfill(whole.count('0'))}.{fraction}".removesuffix(".")
    return f"{'-' * (value < 0)}{before}{shown}{after}".strip()
