"""The gradebook as a spreadsheet."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO, StringIO
from itertools import islice

from django.http import HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from grading.gradebook.book import Gradebook, Row
from grading.gradebook.scheme import Column, Scheme
from quizzes.views.spreadsheets import XLSX, as_text

FORMATS = ("csv", "xlsx")
_WHO = ("username", "name", "student_number", "group", "status")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

Value = str | float | None


def spreadsheet(book: Gradebook, rows: Sequence[Row], file_format: str) -> HttpResponseBase:
    name = f"scores-{slugify(book.course.title)[:60] or book.course.pk}.{file_format}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    table = _scores(book.scheme, rows)
    if file_format == "csv":
        return StreamingHttpResponse(_csv(table), content_type="text/csv; charset=utf-8", headers=headers)
    return HttpResponse(_xlsx(table, _quizzes(book.scheme)), content_type=XLSX, headers=headers)


def _scores(scheme: Scheme, rows: Iterable[Row]) -> Iterator[list[Value]]:
    """Scripts read these column names, so they are not translated."""
    totals = [*(f"{each.title} (%)" for each in scheme.categories), "total (%)", "letter"]
    yield [*_WHO, *_titles(scheme.columns), *totals]
    for row in rows:
        student = row.student
        yield [
            *(text or None for text in (student.username, student.name, student.number, student.group)),
            "enrolled" if student.is_enrolled else "left",
            *(_score(row, column) for column in scheme.columns),
            *row.grade.parts[: len(scheme.categories)],
            row.grade.total,
            row.letter or None,
        ]


def _quizzes(scheme: Scheme) -> Iterator[list[Value]]:
    yield ["quiz", "points", "counted", "category", "weight", "lowest dropped"]
    for title, column in zip(_titles(scheme.columns), scheme.columns, strict=True):
        line: list[Value] = [title, column.points, "yes" if column.is_counted else "no"]
        category = column.category
        yield [*line, category.title, float(category.weight), category.drop_lowest] if category else line


def _titles(columns: Sequence[Column]) -> list[str]:
    """No two columns have one name."""
    used = Counter([*_WHO, "letter", *(column.quiz.title for column in columns)])
    quizzes = (column.quiz for column in columns)
    return [quiz.title if used[quiz.title] == 1 else f"{quiz.title} ({quiz.pk})" for quiz in quizzes]


def _score(row: Row, column: Column) -> Value:
    pk = column.quiz.pk
    if pk in row.excused:
        return "excused"
    if pk in row.shares:
        return round(row.shares[pk] * column.points, 4)
    return "missing" if pk in row.missing else None


def _csv(table: Iterator[list[Value]]) -> Iterator[str]:
    # The byte-order mark keeps Excel from garbling accented names.
    yield "\ufeff"
    while some := list(islice(table, 200)):
        text = StringIO()
        csv.writer(text).writerows(map(_in_csv, line) for line in some)
        yield text.getvalue()


def _in_csv(value: Value) -> str:
    return "" if value is None else as_text(value) if isinstance(value, str) else f"{value:.12g}"


def _xlsx(scores: Iterable[list[Value]], quizzes: Iterable[list[Value]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font

    def text(value: str, is_heading: bool) -> object:
        cell = WriteOnlyCell(sheet, _NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", value))
        # Neither a formula nor a number, even after someone has edited the cell.
        cell.data_type, cell.number_format = "s", "@"
        if is_heading:
            cell.font = Font(name="Calibri", size=11, bold=True)
        return cell

    workbook = Workbook(write_only=True)
    for title, table in (("Scores", scores), ("Quizzes", quizzes)):
        sheet = workbook.create_sheet(title)
        sheet.freeze_panes = "B2"
        sheet.sheet_format.defaultColWidth = 16
        sheet.column_dimensions["A"].width = sheet.column_dimensions["B"].width = 24
        for number, line in enumerate(table):
            sheet.append([text(each, not number) if isinstance(each, str) else each for each in line])
    workbook.save(file := BytesIO())
    return file.getvalue()
