"""Delimited lines as rows of cells, and the settings that an export has above them."""

import csv
import re
from collections.abc import Iterator, Sequence

from quizzes.notes.cards import UnreadableNotes
from quizzes.notes.layouts import labelled
from quizzes.notes.layouts.rows import SAMPLE_ROWS, Row
from quizzes.notes.shapes import (
    MARKDOWN_HEADING,
    ends_sentence,
    is_name,
    is_question,
    masked,
    splits,
    without_bullet,
)
from quizzes.notes.text import Line

DELIMITERS = "\t;|,，"
PUNCTUATION = ",;"
_NAMED = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
MAX_ROW_LINES = 200
_SETTING = re.compile(
    r"#(separator|html|tags|columns|deck|notetype|if matches|\w+ column):(.*)|\"?(sep)=(.)\"?", re.IGNORECASE
)


def is_declared(lines: Sequence[Line]) -> bool:
    return bool(_SETTING.fullmatch(lines[0].raw.strip(" ")))


def declared_delimiter(lines: Sequence[Line]) -> str:
    values = dict(settings_of(lines).values())
    declared = values.get("separator") or values.get("sep") or ""
    if declared.startswith('"'):
        raise UnreadableNotes("A quotation mark cannot be the separator. Export the file with tabs.")
    return _NAMED.get(declared.strip().lower(), declared[:1])


def settings_of(lines: Sequence[Line]) -> dict[int, tuple[str, str]]:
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


def rows_of(lines: Sequence[Line], delimiter: str, *, spaced_is_text: bool = False) -> Iterator[Row]:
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
        for at in range(start, min(start + MAX_ROW_LINES, len(lines)))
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


def has_tight_marks(lines: Sequence[Line], delimiter: str) -> bool:
    """Whether columns are parted by a comma or semicolon with no space after it, unlike a sentence."""
    if delimiter not in PUNCTUATION:
        return False
    texts = [masked(line.text) for line in lines[:SAMPLE_ROWS] if delimiter in line.text]
    # The comma in "1,500 m" is a number's own.
    return 2 * sum(bool(re.search(rf"{delimiter}(?! |\d{{3}}[ .,)]|$)", text)) for text in texts) > len(texts)


def carries_on(rows: Sequence[Row], index: int) -> bool:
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
