"""Tables sent as files, while their rows are still being made."""

import csv
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import islice

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from quizzes.workbook import Sheet, Value, workbook

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def csv_response(filename: str, rows: Iterable[Iterable[Value]]) -> StreamingHttpResponse:
    return _download(filename, "text/csv; charset=utf-8", _csv(iter(rows)))


def xlsx_response(filename: str, *sheets: Sheet) -> StreamingHttpResponse:
    return _download(filename, XLSX, workbook(sheets))


def _download(filename: str, media_type: str, pieces: Iterable[str | bytes]) -> StreamingHttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, filename)}
    return StreamingHttpResponse(pieces, content_type=media_type, headers=headers)


def _csv(rows: Iterator[Iterable[Value]]) -> Iterator[str]:
    # The byte-order mark keeps Excel from garbling accented names.
    yield "\ufeff"
    while some := list(islice(rows, 200)):
        text = StringIO()
        csv.writer(text).writerows(map(_in_csv, row) for row in some)
        yield text.getvalue()


def _in_csv(value: Value) -> str:
    if not isinstance(value, str):
        return "" if value is None else f"{value:.12g}"
    # A spreadsheet would run a cell that starts like a formula.
    return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
