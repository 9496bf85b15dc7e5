"""Tables sent as CSV files."""

import csv
from collections.abc import Iterable

from django.http import HttpResponse


def csv_response(filename: str, rows: Iterable[Iterable[object]]) -> HttpResponse:
    """Pass users' text through `as_text`."""
    headers = {"Content-Disposition": f'attachment; filename="{filename}"'}
    # The byte-order mark keeps Excel from garbling accented names.
    response = HttpResponse("\ufeff", content_type="text/csv; charset=utf-8", headers=headers)
    csv.writer(response).writerows(rows)
    return response


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
