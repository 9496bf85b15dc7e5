"""One card a row, in columns: CSV, tab-separated text, and the exports of Anki and Quizlet."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice

from quizzes.notes.cards import UnreadableNotes
from quizzes.notes.cloze import has_gaps
from quizzes.notes.files.pictures import absent
from quizzes.notes.layouts import labelled, tables
from quizzes.notes.layouts.rows import Columns, Row, find_columns, names_sides
from quizzes.notes.reading import Draft, Reading, Span
from quizzes.notes.shapes import (
    BULLET,
    FENCE,
    MARKDOWN_HEADING,
    NUMBER,
    ends_sentence,
    is_name,
    is_question,
    is_verbatim,
    masked,
    splits,
    without_bullet,
)
from quizzes.notes.text import Line

NO_ROW = "not a row of two columns"
DELIMITERS = "\t;|,，"
_PUNCTUATION = ",;"
_NAMED = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_MAYBE_HTML = re.compile(r"[<&]|\[(?:sound:|\$|latex)")
_HTML = re.compile(r"</(?:div|li|p)>|\S<br ?/?>.|&nbsp;|<img |\[sound:")
_ARTICLE = re.compile(r"an? ")
_SAMPLE_ROWS = 300
_MAX_ROW_LINES = 200
_SETTING = re.compile(
    r"#(separator|html|tags|columns|deck|notetype|if matches|\w+ column):(.*)|\"?(sep)=(.)\"?", re.IGNORECASE
)


def is_declared(lines: Sequence[Line]) -> bool:
    return bool(_SETTING.fullmatch(lines[0].raw.strip(" ")))


def declared_delimiter(lines: Sequence[Line]) -> str:
    values = dict(_settings(lines).values())
    declared = values.get("separator") or values.get("sep") or ""
    if declared.startswith('"'):
        raise UnreadableNotes("A quotation mark cannot be the separator. Export the file with tabs.")
    return _NAMED.get(declared.strip().lower(), declared[:1])


def fits(lines: Sequence[Line]) -> bool:
    return is_declared(lines) or any(_fit(lines, delimiter) for delimiter in DELIMITERS)


def spans(lines: Sequence[Line]) -> Iterator[Span]:
    start = 0
    for mark, group in groupby(lines, _sure_delimiter):
        run = list(group)
        if mark and len(run) > 1 + (mark != "\t") and _fit(run, mark):
            yield Span(start, start + len(run))
        start += len(run)


def refuse_single_column(lines: Sequence[Line]) -> None:
    if len(lines) > 2 and any(
        all(line.raw.endswith(mark) and not splits(line.text) for line in lines[1:]) for mark in "\t,;"
    ):
        raise UnreadableNotes("The second column is empty. Put each card's answer or definition in it.")


def read(lines: Sequence[Line]) -> Reading:
    settings = _settings(lines)
    body = [line for line in lines if line.number not in settings]
    values = dict(settings.values())
    delimiter = declared_delimiter(lines) or _likeliest(body)
    reading = Reading(title=values.get("deck", "").rpartition("::")[2])
    reading.skip([line for line in lines if line.number in settings], "export setting")
    try:
        rows = list(_rows(body, delimiter, spaced_is_text=not settings and _is_tight(body, delimiter)))
    except csv.Error as error:
        raise UnreadableNotes(
            "A cell is too long to be a card. Look for an unclosed quotation mark."
        ) from error
    rows = _without_html(rows, values.get("html", "").strip().lower())
    columns = _columns(rows, values, delimiter)
    widths = Counter(len(row.cells) for row in rows[:_SAMPLE_ROWS] if row.filled > 1)
    # Quizlet quotes nothing, so in a file of two columns a further delimiter is a part of the back.
    is_pairs = (columns.front, columns.back) == (0, 1) and delimiter != "\t" and not settings
    is_pairs &= (
        len(rows[columns.header].cells) == 2 if columns.header >= 0 else widths[2] >= widths.total() / 2
    )
    for index, row in enumerate(rows):
        if is_pairs and any(row.cells[2:]):
            row = Row([row.cells[0], delimiter.join(row.cells[1:])], row.lines)
        _add(reading, rows, index, columns.draft(row), columns)
    return reading


def _without_html(rows: list[Row], setting: str) -> list[Row]:
    """Where the file does not say whether its cells are HTML, each shows it by itself."""
    pattern = _MAYBE_HTML if setting == "true" else _HTML
    if setting == "false" or not any(pattern.search(cell) for row in rows for cell in row.cells):
        return rows
    from quizzes.notes.files.anki_fields import field_text
    from quizzes.notes.files.html import Writer

    writer = Writer(lambda description, address: absent(description), plain=True)
    return [
        Row([field_text(cell, writer) if pattern.search(cell) else cell for cell in row.cells], row.lines)
        for row in rows
    ]


def _add(reading: Reading, rows: Sequence[Row], index: int, draft: Draft, columns: Columns) -> None:
    row, before = rows[index], reading.drafts[-1] if reading.drafts else None
    header = rows[columns.header] if columns.header >= 0 else None
    is_cloze = draft.front != row.cell(columns.front)
    if header and row.cells == header.cells:
        reading.skip(row.lines, "column names")
    elif not row.filled:
        reading.skip(row.lines, "empty row")
    elif index < columns.header or (row.filled == 1 and not (before or header or is_cloze)):
        name = next(filter(None, row.cells)) if row.filled == 1 else row.lines[0].text
        reading.skip_stray(replace(row.lines[0], text=name), NO_ROW)
    elif is_cloze or (draft.front and len(row.cells) > 1):
        reading.drafts.append(draft)
    elif before and _is_open(before, rows[index - 1]) and _carries_on(rows, index):
        reading.drafts[-1] = replace(
            before, back=f"{before.back}\n{row.cells[0]}", lines=[*before.lines, *row.lines]
        )
    else:
        reading.skip_stray(row.lines[0], NO_ROW)


def _is_open(card: Draft, last_row: Row) -> bool:
    return card.lines[-1] is last_row.lines[-1] and len(card.lines) < _MAX_ROW_LINES


def _carries_on(rows: Sequence[Row], index: int) -> bool:
    """Whether a line with no delimiter is the rest of a back that has a line break and no quotes."""
    line = rows[index].lines[0]
    text = line.text
    if len(rows[index].cells) > 1 or line.blanks_before or MARKDOWN_HEADING.match(text) or is_question(text):
        return False
    if labelled.is_labelled(text) or len(rows[index - 1].lines) > 1:
        return False
    closes_card = index + 1 < len(rows) and rows[index + 1].lines[0].blanks_before > 0
    return (
        closes_card
        or without_bullet(text) != text
        or not (splits(text) or (is_name(text) and text[0].isupper()))
    )


def _settings(lines: Sequence[Line]) -> dict[int, tuple[str, str]]:
    """The name and value of each setting above the rows, by its line number."""
    settings = {}
    for line in lines:
        if found := _SETTING.fullmatch(line.raw.strip(" ")):
            settings[line.number] = ((found[1] or found[3]).lower(), found[4] or found[2])
        elif settings and line.text.startswith("#") and "\t" not in line.text:
            settings[line.number] = ("comment", line.text)
        else:
            break
    return settings


def _columns(rows: Sequence[Row], settings: dict[str, str], delimiter: str) -> Columns:
    reserved = {
        key: int(value) - 1
        for key, value in settings.items()
        if key.endswith(" column") and re.fullmatch(r"[1-9]\d?", value.strip())
    }
    names = Row(settings.get("columns", "").split(delimiter), [])
    if names_sides(names):
        columns = replace(find_columns([names], reserved.values()), header=-1)
    else:
        columns = find_columns(rows, reserved.values())
    return replace(columns, topic=reserved.get("deck column", columns.topic))


def _rows(lines: Sequence[Line], delimiter: str, *, spaced_is_text: bool = False) -> Iterator[Row]:
    start = 0
    while start < len(lines):
        raw = lines[start].raw if "\n" not in lines[start].text else ""
        if '"' in raw:
            cells, length = quoted_cells(lines, start, delimiter)
        else:
            cells, length = _bare_cells(raw, delimiter, spaced_is_text) or [lines[start].text], 1
        if spaced_is_text and length == 1 and not re.search(rf'(?:^|{delimiter}) ?"', raw):
            cells = _bare_cells(raw, delimiter, spaced_is_text) or cells
        yield Row([cell.strip() for cell in cells], lines[start : start + length])
        start += length


def quoted_cells(lines: Sequence[Line], start: int, delimiter: str) -> tuple[list[str], int]:
    """The cells of a row, and how many lines it takes. A quote that does not close properly is text."""
    texts = (
        "\n" * (at > start and lines[at].blanks_before > 0) + lines[at].raw.rstrip(" ") + "\n"
        for at in range(start, min(start + _MAX_ROW_LINES, len(lines)))
    )
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=delimiter != " ", strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        pass
    # People who type a file put spaces after a closing quote.
    tight = re.sub(rf'" +(?={re.escape(delimiter)})', '"', lines[start].raw.strip(" "))
    try:
        return next(
            csv.reader([tight], delimiter=delimiter, skipinitialspace=delimiter != " ", strict=True)
        ), 1
    except csv.Error:
        return next(csv.reader([lines[start].raw], delimiter=delimiter, quoting=csv.QUOTE_NONE)), 1


def _bare_cells(raw: str, delimiter: str, spaced_is_text: bool) -> list[str]:
    if not raw or delimiter == "\t" or not (spaced_is_text or "$" in raw or "`" in raw):
        return raw.split(delimiter) if raw else []
    text = masked(raw.rstrip())
    marks = [at for at, character in enumerate(text) if character == delimiter]
    tight = [at for at in marks if text[at + 1 : at + 2] != " "] if spaced_is_text else marks
    marks = tight or marks[: 0 if splits(raw) or ends_sentence(raw) else 1]
    return [raw[start + 1 : end] for start, end in zip([-1, *marks], [*marks, len(raw)], strict=True)]


def _is_tight(lines: Sequence[Line], delimiter: str) -> bool:
    """Whether columns are parted by a comma or semicolon with no space after it, unlike a sentence."""
    if delimiter not in _PUNCTUATION:
        return False
    texts = [masked(line.text) for line in lines[:_SAMPLE_ROWS] if delimiter in line.text]
    # The comma in "1,500 m" is a number's own.
    return 2 * sum(bool(re.search(rf"{delimiter}(?! |\d{{3}}[ .,)]|$)", text)) for text in texts) > len(texts)


def _sure_delimiter(line: Line) -> str:
    text = masked(line.text)
    if "\t" in text:
        return "\t"
    found = re.match(r"[^,;|]{1,60}([,;|])(?=[^\s\d])", text)
    return found[1] if found else ""


def _likeliest(lines: Sequence[Line]) -> str:
    sample = lines[:_SAMPLE_ROWS]
    return max(DELIMITERS, key=lambda mark: (_fit(lines, mark), sum(mark in line.text for line in sample)))


def _fit(lines: Sequence[Line], delimiter: str) -> float:
    """How surely the delimiter divides the lines into columns; 0 if it does not."""
    if not any(delimiter in line.text or "{{c" in line.text for line in lines[:_SAMPLE_ROWS]):
        return 0
    is_tight = _is_tight(lines, delimiter)
    try:
        rows = [
            row
            for row in islice(_rows(lines, delimiter, spaced_is_text=is_tight), _SAMPLE_ROWS)
            if row.filled
        ]
    except csv.Error:
        return 0
    if any(_is_markdown(row.lines[0].text) for row in rows):
        return 0
    split = [row for row in rows if _is_split(row)]
    is_named = any(names_sides(row) for row in split[:3])
    others = len(rows) - len(split) - min(2, len(rows) // 3)
    if delimiter == "\t":
        others -= sum(len(row.cells) == 1 and _carries_on(rows, at) for at, row in enumerate(rows) if at) // 2
    if not split or (
        others > 0.43 * len(split) and not (is_named and len(split) > 1 and split[0] is rows[0])
    ):
        return 0
    share = Counter(len(row.cells) for row in split).most_common(1)[0][1] / len(rows)
    if delimiter in _PUNCTUATION + "，" and not is_named and _is_sentences(split, rows, is_tight, share):
        return 0
    # A tab is never punctuation, and a semicolon less often than a comma.
    return (
        len(split) / len(rows) + share + is_named + {"\t": 2, ";": 0.5, "|": 0.5}.get(delimiter, 0) + is_tight
    )


def _is_markdown(text: str) -> bool:
    return is_verbatim(text) or text == "$$" or bool(FENCE.match(text)) or tables.is_drawn(text)


def _is_split(row: Row) -> bool:
    marker = f"{row.cells[0]}\t"
    is_list_item = len(row.cells) == 2 and (BULLET.fullmatch(marker) or NUMBER.fullmatch(marker))
    return (row.filled > 1 and not is_list_item and not labelled.is_labelled(marker)) or any(
        map(has_gaps, row.cells)
    )


def _is_sentences(split: Sequence[Row], rows: Sequence[Row], is_tight: bool, share: float) -> bool:
    """Whether the commas or semicolons are only the punctuation of the lines."""
    bare = [row for row in split if not row.lines[0].text.startswith('"') and not has_gaps(row.cells[0])]
    clauses = sum(bool(re.search(r": | [-–—=] |\t|：|---", row.cells[0])) for row in bare)
    if is_tight:
        return 2 * clauses > len(split)
    if any(row.lines[0].text.endswith('"') and '"' not in row.cells[-1] for row in split):
        return False
    if len(split) < 3 and (len(split) < len(rows) or any(ends_sentence(row.cells[-1]) for row in split)):
        return True
    long_fronts = sum(not (is_name(row.cells[0], words=4) or is_question(row.cells[0])) for row in bare)
    sentences = sum(
        ends_sentence(row.cells[-1]) and row.cell(1)[:1].islower() and not _ARTICLE.match(row.cells[1])
        for row in bare
    )
    return (
        clauses > 0
        or any(ends_sentence(row.cells[0]) or without_bullet(row.cells[0]) != row.cells[0] for row in bare)
        or 3 * max(long_fronts, sentences) > len(split)
        or (share < 0.8 and len(split) < len(rows))
        or any(row.cells[-1].endswith("。") and "，" in row.lines[0].text for row in bare)
    )
