"""A table of responses from elsewhere: a row for each student, a column for each item."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress

import numpy as np

from grading.statistics.responses import Floats
from quizzes.normal_form import normalised
from quizzes.tables import Row, Table, UnreadableTable, column_key, read_table

MAX_CELLS = 5_000_000

_ITEM = re.compile(r"(q|item|question|frage|pregunta)\d+")
_NOT_AN_ITEM = re.compile(
    r"(student|candidate|person|respondent|participant|examinee|user|sis|sisuser|sislogin|roll)"
    r"(id|no|number|name)?|id(number)?|no|nr|row|index|(first|last|full|sur|given|family)?name|email(address)?"
    r"|group|section|class|gender|sex|age|date|timestamp|started(on)?|completed|submitted|stat(e|us)|attempt"
    r"|time(taken)?|duration|rank|remarks?|comments?|notes?"
    r"|(total|sum|raw|final)?(total|sum|score|grade|marks?|points|percent(age)?)"
)
_SUMMARY_ROW = re.compile(r"(overall|class|group)?(totals?|sum|mean|average|avg|median)")
_KEY_ROW = re.compile(r"(answer|correct)?keys?|correctanswers?")
_OUT_OF_ROW = re.compile(r"pointspossible|outof|maximum|max(imum)?(points|score|marks)")
_OUT_OF = re.compile(r".*\s/\s*(\d+(?:[.,]\d+)?)")
_NUMBER = re.compile(r"([-+]?(?:\d{1,15}(?:[.,]\d*)?|[.,]\d+)(?:E[-+]?0?\d)?)\s*(%?)")
_TOO_FEW_STUDENTS = "The file needs a header row, and under it a row for each of two or more students."
_BLANKS = {"", "-", "–", "—", ".", "NA", "N/A", "#N/A", "NAN", "NULL"}
_SCORE_WORDS = {
    **dict.fromkeys(("TRUE", "YES", "RIGHT", "CORRECT", "WAHR", "VRAI", "VERDADERO"), 1.0),
    **dict.fromkeys(("FALSE", "NO", "WRONG", "INCORRECT", "FALSCH", "FAUX", "FALSO"), 0.0),
}


@dataclass(frozen=True)
class Column:
    name: str
    # In capitals, with whole numbers written one way. A blank is "".
    cells: list[str]
    key: frozenset[str] = frozenset()
    out_of: float | None = None


@dataclass
class ResponseFile:
    lines: list[int]
    items: list[Column] = field(default_factory=list)
    # What was assumed or left out.
    remarks: list[str] = field(default_factory=list)

    def marks(self) -> tuple[Floats, Floats]:
        """Each cell's credit, NaN for a blank, and each item's points."""
        if self.items[0].key:
            right = [[cell in item.key if cell else np.nan for cell in item.cells] for item in self.items]
            return np.array(right, float).T, np.ones(len(self.items))
        scores = np.array([self._scores(item) for item in self.items]).T
        highest = np.nan_to_num(scores).max(axis=0).clip(1)
        if any(top > 1 and not item.out_of for item, top in zip(self.items, highest, strict=True)):
            self.remarks.append(
                "Some scores are above 1, so each item is taken to be out of its highest score; "
                "--out-of sets another maximum. If the cells are the options chosen, give --key."
            )
        points = np.array([item.out_of or top for item, top in zip(self.items, highest, strict=True)])
        return scores / points, points

    def _scores(self, item: Column) -> list[float]:
        values = {"": np.nan}
        for cell in dict.fromkeys(filter(None, item.cells)):
            score = _score(cell, item.out_of)
            if score is None:
                problem = "is not a score. If the cells are the options chosen, give --key"
            elif score < 0 or score > (item.out_of or score):
                problem = "is above the item's maximum" if score > 0 else "is below 0"
            else:
                values[cell] = score
                continue
            line = self.lines[item.cells.index(cell)]
            raise UnreadableTable(
                f'Line {line}, {item.name}: "{cell[:40]}" {problem}. '
                "If it stands for no answer, give --omitted."
            )
        return [values[cell] for cell in item.cells]


def read_responses(
    data: bytes,
    name: str,
    *,
    key: str = "",
    omitted: Collection[str] = (),
    ignore: Collection[str] = (),
    out_of: float | None = None,
) -> ResponseFile:
    table = read_table(data, name, lambda cell: _is_label(cell) or _ITEM.fullmatch(column_key(cell)))
    remarks: list[str] = []
    header, rows = _header_and_rows(table, remarks)
    rows, key_row, out_of_row = _without_other_rows(header, rows, remarks)
    if len(rows) < 2:
        raise UnreadableTable(_TOO_FEW_STUDENTS)
    if len(rows) * len(header) > MAX_CELLS:
        raise UnreadableTable(f"The file has more than {MAX_CELLS:,} cells. Split it into smaller files.")
    if unknown := [each for each in ignore if column_key(each) not in map(column_key, header)]:
        raise UnreadableTable(f"There is no column named {unknown[0]}. The columns are {_some(header)}.")
    blanks = _BLANKS | set(map(_plain, omitted))
    columns = []
    for at, title in enumerate(header):
        cells = [row.cell(at) for row in rows]
        plain = {cell: "" if _plain(cell) in blanks else _plain(cell) for cell in set(cells)}
        stated = _OUT_OF.fullmatch(title)
        most = out_of or _score(stated[1] if stated else out_of_row.cell(at))
        columns.append(Column(title, [plain[cell] for cell in cells], _options(key_row.cell(at)), most))
    items = _items(columns, ignore, remarks, are_options=bool(key or key_row.filled))
    answered = [any(cells) for cells in zip(*(item.cells for item in items), strict=True)]
    if sum(answered) < 2:
        raise UnreadableTable(_TOO_FEW_STUDENTS)
    if not all(answered):
        remarks.append(f"Rows with no answers at all, left out: {answered.count(False)}.")
    items = [replace(item, cells=list(compress(item.cells, answered))) for item in items]
    if key or key_row.filled:
        items = _keyed(items, key)
    return ResponseFile([row.number for row in compress(rows, answered)], items, remarks)


def _header_and_rows(table: Table, remarks: list[str]) -> tuple[list[str], Sequence[Row]]:
    header, rows = list(table.header.cells), table.rows
    below = {cell for row in rows for cell in row.cells}
    repeated = len(set(filter(None, header))) < table.header.filled
    if repeated and sum(cell not in below for cell in header) <= 1:
        remarks.append("There is no header row, so the items are numbered.")
        rows = [*(row for row in table.titles if row.filled > 1), table.header, *rows]
        return [str(at + 1) for at in range(max(len(row.cells) for row in rows))], rows
    if rows and all(len(row.cells) == len(header) + 1 and row.cells[-1] for row in rows):
        # R writes no heading above the rows' names.
        header.insert(0, "")
    for row in rows:
        if any(row.cells[len(header) :]):
            raise UnreadableTable(f"Line {row.number} has more cells than the header has names.")
    return header, rows


def _without_other_rows(
    header: list[str], rows: Sequence[Row], remarks: list[str]
) -> tuple[list[Row], Row, Row]:
    """The students' rows, the one that holds the key, and the one that holds each item's maximum."""
    students, key_row, out_of_row = [], Row(0, ()), Row(0, ())
    for row in rows:
        label = column_key(next(filter(None, row.cells)))
        is_remark = row.filled == 1 < len(header) and len(row.cell(0)) > 2 and _score(row.cell(0)) is None
        if _KEY_ROW.fullmatch(label) and not key_row.filled:
            key_row = row
        elif _OUT_OF_ROW.fullmatch(label):
            out_of_row = row
        elif _SUMMARY_ROW.fullmatch(label) or (is_remark and _plain(row.cell(0)) not in _BLANKS):
            remarks.append(f"Line {row.number} holds no student's answers, and is left out.")
        else:
            students.append(row)
    return students, key_row, out_of_row


def _is_label(name: str) -> bool:
    return bool(_NOT_AN_ITEM.fullmatch(column_key(name.partition("/")[0])))


def _items(
    columns: list[Column], ignore: Collection[str], remarks: list[str], are_options: bool
) -> list[Column]:
    ignored = set(map(column_key, ignore))

    def is_item(column: Column) -> bool:
        name, distinct = column_key(column.name), set(column.cells) - {""}
        if not column.name or _is_label(column.name) or name in ignored:
            return False
        if _ITEM.fullmatch(name):
            return True
        if not distinct and not are_options:
            return False
        is_whole_or_text = all(cell.isdigit() or _score(cell) is None for cell in distinct)
        tells_students_apart = len(distinct) == len(column.cells) > 5 and is_whole_or_text
        return not (tells_students_apart and (are_options or column is columns[0]))

    items = list(filter(is_item, columns))
    if items and not are_options:
        items = _with_scores(items)
    kept = set(map(id, items))
    if left_out := [each.name or "(no name)" for each in columns if id(each) not in kept and any(each.cells)]:
        remarks.append(f"Columns that are not items, left out: {_some(left_out)}.")
    if len(items) < 2:
        raise UnreadableTable("The file needs a header row, and a column for each of two or more items.")
    return items


def _with_scores(columns: list[Column]) -> list[Column]:
    """Without a few columns of text, and without one that adds up the others."""
    scores = [{cell: _score(cell) for cell in set(column.cells)} for column in columns]
    numeric = [set(each.values()) != {None} or set(each) == {""} for each in scores]
    if 2 * sum(numeric) < len(columns):
        return columns
    table = np.array(
        [[score[cell] or 0 for cell in column.cells] for column, score in zip(columns, scores, strict=True)]
    )
    is_total = np.isclose(2 * table, table.sum(axis=0)).all(axis=1) & (table.max(axis=1, initial=0) > 1)
    return list(compress(columns, numeric & ~(is_total & (len(columns) > 2))))


def _keyed(items: list[Column], key: str) -> list[Column]:
    if key:
        entries = re.split(r"\s*[,;]\s*" if re.search("[,;]", key) else r"\s+", key.strip(" \t\r\n,;"))
        entries = list(entries[0]) if len(entries) == 1 and entries[0].isalnum() else entries
        if len(entries) != len(items):
            raise UnreadableTable(
                f"The key has {len(entries)} entries, and the file has {len(items)} items: "
                f"{_some([item.name for item in items])}. --ignore leaves a column out."
            )
        items = [replace(item, key=_options(entry)) for item, entry in zip(items, entries, strict=True)]
    if bare := [item.name for item in items if not item.key]:
        raise UnreadableTable(f"The key has no entry for {_some(bare)}. --ignore leaves a column out.")
    seen = set().union(*(item.cells for item in items))
    if 2 * sum(item.key <= seen for item in items) < len(items):
        raise UnreadableTable(
            f"The key does not match the cells, which hold {_some(sorted(seen - {''}))}. "
            "Write the options as the file does, or leave --key out if these are scores."
        )
    return items


def _options(entry: str) -> frozenset[str]:
    return frozenset(filter(None, map(_plain, entry.split("|"))))


def _plain(cell: str) -> str:
    cell = normalised("NFKC", cell).strip().upper().replace("−", "-")
    whole = re.fullmatch(r"(\d++)(?:[.,]0*)?", cell)
    return (whole[1].lstrip("0") or "0") if whole else cell


def _score(cell: str, out_of: float | None = None) -> float | None:
    if not (found := _NUMBER.fullmatch(cell)):
        return _SCORE_WORDS.get(cell)
    return float(found[1].replace(",", ".")) * ((out_of or 1) / 100 if found[2] else 1)


def _some(names: Sequence[str]) -> str:
    return ", ".join(names if len(names) <= 8 else [*names[:5], "…", *names[-2:]])
