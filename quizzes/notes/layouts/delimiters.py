"""Whether lines are in columns, and which mark parts them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from quizzes.notes.cards import UnreadableNotes
from quizzes.notes.cloze import has_gaps
from quizzes.notes.layouts import labelled, tables
from quizzes.notes.layouts.cells import (
    DELIMITERS,
    PUNCTUATION,
    carries_on,
    has_tight_marks,
    is_declared,
    rows_of,
)
from quizzes.notes.layouts.rows import SAMPLE_ROWS, Row, names_sides
from quizzes.notes.reading import Span
from quizzes.notes.shapes import (
    BULLET,
    FENCE,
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

_ARTICLE = re.compile(r"an? ")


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


def _sure_delimiter(line: Line) -> str:
    text = masked(line.text)
    if "\t" in text:
        return "\t"
    found = re.match(r"[^,;|]{1,60}([,;|])(?=[^\s\d])", text)
    return found[1] if found else ""


def likeliest(lines: Sequence[Line]) -> str:
    sample = lines[:SAMPLE_ROWS]
    return max(DELIMITERS, key=lambda mark: (_fit(lines, mark), sum(mark in line.text for line in sample)))


def _fit(lines: Sequence[Line], delimiter: str) -> float:
    """How surely the delimiter divides the lines into columns; 0 if it does not."""
    if not any(delimiter in line.text or "{{c" in line.text for line in lines[:SAMPLE_ROWS]):
        return 0
    is_tight = has_tight_marks(lines, delimiter)
    try:
        rows = [
            row
            for row in islice(rows_of(lines, delimiter, spaced_is_text=is_tight), SAMPLE_ROWS)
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
        others -= sum(len(row.cells) == 1 and carries_on(rows, at) for at, row in enumerate(rows) if at) // 2
    if not split or (
        others > 0.43 * len(split) and not (is_named and len(split) > 1 and split[0] is rows[0])
    ):
        return 0
    share = Counter(len(row.cells) for row in split).most_common(1)[0][1] / len(rows)
    if delimiter in PUNCTUATION + "，" and not is_named and _is_sentences(split, rows, is_tight, share):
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
