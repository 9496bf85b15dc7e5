"""Every row of a workbook's visible sheets, or of a web page's tables, as tab-separated text."""

from collections.abc import Iterable, Iterator

from lxml import html

from quizzes.notes.cards import UnreadableNotes
from quizzes.notes.files.archive import Archive
from quizzes.notes.files.document import Block, Document, Part
from quizzes.notes.files.xlsx import open_workbook, sheet_rows, tab_separated
from quizzes.notes.limits import MAX_TABLE_COLUMNS, NOT_A_TABLE, check_table_size

_Rows = Iterable[tuple[int, list[str]]]


def read(content: bytes | str) -> Document:
    sheets = _page_tables(content) if isinstance(content, str) else _sheets(Archive(content))
    return Document("row", [Part.of(_blocks(rows)) for rows in sheets])


def _sheets(archive: Archive) -> Iterator[_Rows]:
    if "xl/workbook.xml" not in archive.names:
        raise UnreadableNotes(NOT_A_TABLE)
    for sheet in open_workbook(archive).worksheets:
        if sheet.sheet_state == "visible":
            yield sheet_rows(sheet, {}, MAX_TABLE_COLUMNS + 1)


def _page_tables(text: str) -> Iterator[_Rows]:
    """Student record systems export a web page, and name it .xls."""
    page = html.document_fromstring(text.encode(), html.HTMLParser(encoding="utf-8"))
    for table in page.xpath("//table[not(.//table)]"):
        rows = (row.xpath("td|th") for row in table.iter("tr"))
        yield enumerate(([" ".join(cell.text_content().split()) for cell in row] for row in rows), start=1)


def _blocks(rows: _Rows) -> Iterator[Block]:
    for count, (number, cells) in enumerate(rows, start=1):
        while cells and not cells[-1]:
            cells.pop()
        check_table_size(count, len(cells))
        yield Block(number, tab_separated(cells))
