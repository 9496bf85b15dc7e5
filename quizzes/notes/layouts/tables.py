"""Tables drawn with bars, as in Markdown."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from quizzes.notes.layouts.rows import Row, find_columns, names_sides
from quizzes.notes.reading import Reading, Span
from quizzes.notes.shapes import masked
from quizzes.notes.text import Line

_HEADER_RULE = re.compile(r"(?=.*\|)(?=.*-)[-:|+= \t]+")
_BAR = re.compile(r"(?<!\\)\|")


def is_drawn(text: str) -> bool:
    return (text[0] == "|" == text[-1] and len(text) > 2) or _is_rule(text)


def spans(lines: Sequence[Line]) -> Iterator[Span]:
    start = 0
    for has_bars, group in groupby(lines, lambda line: "|" in line.text and "\n" not in line.text):
        run = list(group)
        if has_bars and (
            all(is_drawn(line.text) for line in run) or any(_is_rule(line.text) for line in run)
        ):
            # A second rule marks the header of another table.
            rules = [at for at, line in enumerate(run) if _is_rule(line.text)]
            cuts = [0, *(at - 1 for at in rules[1:] if run[at - 1].blanks_before), len(run)]
            yield from (Span(start + at, start + end) for at, end in pairwise(cuts))
        start += len(run)


def read(lines: Sequence[Line]) -> Reading:
    reading = Reading()
    reading.skip([line for line in lines if _is_rule(line.text)], "column names")
    rows = [Row(_cells(line.text), [line]) for line in lines if not _is_rule(line.text)]
    is_ruled = len(lines) > 1 and _is_rule(lines[1].text) and not _is_rule(lines[0].text)
    columns = find_columns(rows, header=0 if is_ruled else -1)
    header = rows[columns.header] if columns.header >= 0 else None
    # Where no column is named as the answer, each of the others says something about the front.
    aspects = (
        header if header and header.filled > 2 - (not header.cell(0)) and not names_sides(header) else None
    )
    for index, row in enumerate(rows):
        if index <= columns.header:
            reading.skip(row.lines, "column names")
        elif len(row.cells) < 2 or not row.cell(columns.front):
            reading.skip_stray(row.lines[0], "not a row of two columns")
        elif aspects:
            filled = [
                at for at in range(columns.back, len(row.cells)) if row.cells[at] and at != columns.topic
            ]
            back = "\n".join(f"{aspects.cell(at)}: {row.cells[at]}".removeprefix(": ") for at in filled)
            reading.drafts.append(replace(columns.draft(row), back=back))
        else:
            reading.drafts.append(columns.draft(row))
    return reading


def compares(lines: Sequence[Line]) -> bool:
    """Whether the lines open with a table that has an empty corner, whose rows are no terms by themselves."""
    names = _cells(lines[0].text) if len(lines) > 1 and _is_rule(lines[1].text) else []
    return len(names) > 2 and not names[0] and all(names[1:])


def _is_rule(text: str) -> bool:
    return text[0] in "|-:+" and bool(_HEADER_RULE.fullmatch(text))


def _cells(text: str) -> list[str]:
    bars = [found.start() for found in _BAR.finditer(masked(text))]
    cells = [text[start + 1 : end] for start, end in zip([-1, *bars], [*bars, len(text)], strict=True)]
    cells = cells[not cells[0] : len(cells) - (not cells[-1])]
    return [re.sub(r" ?<br ?/?> ?", "\n", cell.strip().replace(r"\|", "|")) for cell in cells]
