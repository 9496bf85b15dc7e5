"""Tables sent as files."""

import csv
from collections.abc import Iterable
from io import BytesIO

from django.http import HttpResponse

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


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


def xlsx_response(filename: str, rows: Iterable[Iterable[str]], *, frozen: int) -> HttpResponse:
    """A form to fill in, with `frozen` columns that name each row.

    Every cell is text, or Excel would make a date of 2/3.
    """
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    workbook, file = Workbook(), BytesIO()
    sheet = workbook.worksheets[0]
    for down, row in enumerate(rows, 1):
        for across, text in enumerate(row, 1):
            if text:
                cell = sheet.cell(down, across, ILLEGAL_CHARACTERS_RE.sub("", text))
                cell.data_type, cell.number_format = "s", "@"
    for across, heading in enumerate(sheet[1], 1):
        heading.font = Font(bold=True)
        column = sheet.column_dimensions[get_column_letter(across)]
        column.width, column.number_format = 20 if across <= frozen else 10, "@"
    sheet.freeze_panes = f"{get_column_letter(frozen + 1)}2"
    workbook.save(file)
    headers = {"Content-Disposition": f'attachment; filename="{filename}"'}
    return HttpResponse(file.getvalue(), content_type=XLSX, headers=headers)
