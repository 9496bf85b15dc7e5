"""An xlsx file in pieces, as its rows come. openpyxl gives no byte before it has the last row."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice, product
from string import ascii_uppercase
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

from quizzes.zipping import Member, zipped

Value = str | float | None

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN, _RELATIONS = f"{_SCHEMAS}/spreadsheetml/2006/main", f"{_SCHEMAS}/officeDocument/2006/relationships"
_MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.{}+xml"
_RELS = '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
# Format 49 is text: neither a formula, a number nor a date, even after someone has edited the cell.
_TEXT, _HEADING = 1, 2
_STYLES = (
    f'<styleSheet xmlns="{_MAIN}"><fonts><font><sz val="11"/><name val="Calibri"/></font>'
    '<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>'
    '<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>'
    "</fills><borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs>"
    '<cellXfs><xf xfId="0"/><xf xfId="0" numFmtId="49" applyNumberFormat="1"/>'
    '<xf xfId="0" numFmtId="49" applyNumberFormat="1" fontId="1" applyFont="1"/></cellXfs>'
    '<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>'
)


class Sheet(NamedTuple):
    title: str
    # The first has the headings, and no other is longer.
    rows: Iterable[Sequence[Value]]
    # Of the first columns. The last is for all the rest too.
    widths: Sequence[int]
    # So many columns stay in view.
    frozen: int = 1
    # What is typed into its empty cells stays text, or Excel would make a date of 2/3.
    is_form: bool = False


def workbook(sheets: Sequence[Sheet]) -> Iterator[bytes]:
    frame = _frame([sheet.title for sheet in sheets])
    members: list[Member] = [(name, [xml.encode()]) for name, xml in frame.items()]
    for number, sheet in enumerate(sheets, 1):
        members.append((f"xl/worksheets/sheet{number}.xml", map(str.encode, _worksheet(sheet))))
    return filter(None, zipped(members, level=3))


def _frame(titles: Sequence[str]) -> dict[str, str]:
    """Every part but the worksheets."""
    parts = [("worksheet", f"worksheets/sheet{number}.xml") for number in range(1, len(titles) + 1)]
    parts.append(("styles", "styles.xml"))
    types = "".join(
        f'<Override PartName="/xl/{name}" ContentType="{_MEDIA_TYPE.format(kind)}"/>'
        for kind, name in [("sheet.main", "workbook.xml"), *parts]
    )
    sheets = "".join(
        f'<sheet name={quoteattr(title)} sheetId="{number}" r:id="rId{number}"/>'
        for number, title in enumerate(titles, 1)
    )
    return {
        "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">{_RELS}{types}</Types>',
        "_rels/.rels": _relationships([("officeDocument", "xl/workbook.xml")]),
        "xl/workbook.xml": f'<workbook xmlns="{_MAIN}" xmlns:r="{_RELATIONS}">'
        f"<bookViews><workbookView/></bookViews><sheets>{sheets}</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": _relationships(parts),
        "xl/styles.xml": _STYLES,
    }


def _relationships(parts: Iterable[tuple[str, str]]) -> str:
    each = "".join(
        f'<Relationship Id="rId{number}" Type="{_RELATIONS}/{kind}" Target="{name}"/>'
        for number, (kind, name) in enumerate(parts, 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{each}</Relationships>'


def _worksheet(sheet: Sheet) -> Iterator[str]:
    rows = iter(sheet.rows)
    headings = next(rows)
    names = ("".join(letters) for length in count(1) for letters in product(ascii_uppercase, repeat=length))
    columns = list(islice(names, len(headings) + 1))
    widths = [*sheet.widths, *[sheet.widths[-1]] * len(headings)][: len(headings)]
    styled = "".join(
        f'<col min="{at}" max="{at}" width="{width}" customWidth="1" style="{_TEXT * sheet.is_form}"/>'
        for at, width in enumerate(widths, 1)
    )
    yield (
        f'<worksheet xmlns="{_MAIN}"><sheetViews><sheetView workbookViewId="0"><pane xSplit="{sheet.frozen}" '
        f'ySplit="1" topLeftCell="{columns[sheet.frozen]}2" activePane="bottomRight" state="frozen"/>'
        f"</sheetView></sheetViews><cols>{styled}</cols><sheetData>{_row(1, columns, headings, _HEADING)}"
    )
    for number, row in enumerate(rows, 2):
        yield _row(number, columns, row, _TEXT)
    yield "</sheetData></worksheet>"


def _row(number: int, columns: Sequence[str], values: Sequence[Value], style: int) -> str:
    cells = (
        f'<c r="{column}{number}" s="{style}" t="inlineStr"><is>{_text(value)}</is></c>'
        if isinstance(value, str)
        else f'<c r="{column}{number}"><v>{value}</v></c>'
        for column, value in zip(columns, values, strict=False)
        if value is not None and value != ""
    )
    return f'<row r="{number}">{"".join(cells)}</row>'


def _text(value: str) -> str:
    text = escape(_NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", value))
    return f'<t xml:space="preserve">{text}</t>'
