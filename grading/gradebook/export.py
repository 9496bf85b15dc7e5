"""The gradebook as a spreadsheet."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from django.http.response import HttpResponseBase
from django.utils.text import slugify

from grading.gradebook.book import Gradebook, Row
from grading.gradebook.scheme import Column, Scheme
from quizzes.views.spreadsheets import csv_response, xlsx_response
from quizzes.workbook import Sheet, Value

FORMATS = ("csv", "xlsx")
_WHO = ("username", "name", "student_number", "group", "status")
_WIDTHS = (24, 24, 16)


def spreadsheet(book: Gradebook, rows: Sequence[Row], file_format: str) -> HttpResponseBase:
    name = f"scores-{slugify(book.course.title)[:60] or book.course.pk}.{file_format}"
    table = _scores(book.scheme, rows)
    if file_format == "csv":
        return csv_response(name, table)
    return xlsx_response(
        name, Sheet("Scores", table, _WIDTHS), Sheet("Quizzes", _quizzes(book.scheme), _WIDTHS)
    )


def _scores(scheme: Scheme, rows: Iterable[Row]) -> Iterator[list[Value]]:
    """Scripts read these column names, so they are not translated."""
    totals = [*(f"{each.title} (%)" for each in scheme.categories), "total (%)", "letter"]
    yield [*_WHO, *_titles(scheme.columns), *totals]
    for row in rows:
        student = row.student
        yield [
            *(text or None for text in (student.known_as, student.name, student.number, student.group)),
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
