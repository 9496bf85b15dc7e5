"""A card's back as paragraphs, lists, tables and code."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from textwrap import dedent, indent

from quizzes.notes.escaping import escaped
from quizzes.notes.list_marks import flattened_marks, opening_mark
from quizzes.notes.verbatim import covered

_LINE = re.compile(r"^(?P<margin>[ \t]*)(?P<text>\S.*)", re.MULTILINE)
_BLOCK = ("```", "~~~", "$$")
_CODE_MARGIN = 4


@dataclass(frozen=True, slots=True)
class _Piece:
    """A line, as its writer meant it."""

    text: str
    margin: int
    after_blank: bool
    is_item: bool = False
    number: int | None = None


@dataclass(frozen=True, slots=True)
class _Level:
    """An open list: its latest item, and how that was written."""

    item: _Piece
    delimiter: str
    inset: int


def structured(back: str) -> str:
    """The back as Markdown that shows every sign of it, with its lists as real lists."""
    lines: list[str] = []
    levels: list[_Level] = []
    in_code = False
    for piece in _pieces(back):
        apart = piece.after_blank or piece.text.startswith(_BLOCK)
        if piece.is_item:
            # Only a list that starts at 1 may follow a line of text directly.
            nested_start = levels and piece.margin > levels[-1].item.margin and piece.number not in (None, 1)
            apart = not levels or bool(nested_start)
            text = _item(piece, levels)
        else:
            was_listing = bool(levels)
            wraps = not apart and piece.text[0].islower()
            while levels and piece.margin <= levels[-1].item.margin and not wraps:
                levels.pop()
            apart |= was_listing and not levels
            in_code = not was_listing and piece.margin >= _CODE_MARGIN and (in_code or piece.after_blank)
            if in_code and not piece.text.startswith(_BLOCK):
                text = " " * piece.margin + piece.text
            else:
                text = indent(escaped(piece.text), " " * (levels[-1].inset if levels else 0))
        lines += ["", text] if apart and lines else [text]
    return "\n".join(lines)


def items_of(back: str) -> tuple[str, ...]:
    """The text of each item of the back's lists, in order, nested ones too."""
    items: list[list[str]] = []
    latest = None
    for piece in _pieces(back):
        if piece.is_item:
            items.append([piece.text])
            latest = piece
        elif latest and (piece.margin > latest.margin or (piece.text[0].islower() and not piece.after_blank)):
            items[-1].append(piece.text)
        else:
            latest = None
    return tuple("\n".join(lines) for lines in items)


def _item(piece: _Piece, levels: list[_Level]) -> str:
    """The item's Markdown. It becomes the last of the open levels."""
    sibling = None
    while levels and piece.margin <= levels[-1].item.margin:
        sibling = levels.pop()
    delimiter = sibling.delimiter if sibling else "."
    # Markdown renumbers a list, and begins a new one where the delimiter changes.
    if sibling and sibling.item.number is not None and piece.number not in (None, 1, sibling.item.number + 1):
        delimiter = ")" if delimiter == "." else "."
    mark = " " * (levels[-1].inset if levels else 0)
    mark += "- " if piece.number is None else f"{piece.number}{delimiter} "
    levels.append(_Level(piece, delimiter, len(mark)))
    return mark + indent(escaped(piece.text), " " * len(mark)).lstrip()


def _pieces(back: str) -> list[_Piece]:
    back = back.strip()
    prose = covered(back)
    lines = list(_LINE.finditer(prose))
    # Where items have lines of their own, a dash inside one is only a dash.
    has_breaks = sum(bool(opening_mark(line["text"])) for line in lines) > 1
    pieces: list[_Piece] = []
    end = 0
    for line in lines:
        text = back[line.start("text") : line.end()].rstrip()
        margin = len(line["margin"].expandtabs(_CODE_MARGIN))
        whole = _Piece(text, margin, after_blank=prose.count("\n", end, line.start()) > 1)
        end = line.end()
        if text.startswith(_BLOCK):
            pieces.append(replace(whole, text=dedent(line["margin"] + text)))
        elif text.startswith("|"):
            pieces.append(whole)
        else:
            pieces += _unflattened(whole, line["text"].rstrip(), has_breaks=has_breaks, alone=len(lines) == 1)
    return pieces


def _unflattened(line: _Piece, prose: str, *, has_breaks: bool, alone: bool) -> Iterator[_Piece]:
    opening = opening_mark(prose)
    marks = [] if has_breaks and opening else flattened_marks(prose)
    # All by itself, "3. Oktober" or "- 40 degrees" is no list.
    if opening and (marks or not alone) and not (marks and marks[0].start == 0):
        marks.insert(0, opening)
    if not marks or marks[0].start:
        yield replace(line, text=line.text[: marks[0].start].rstrip() if marks else line.text)
    depths: dict[str, int] = {}
    for mark, (_, end) in zip(marks, pairwise([*(each.start for each in marks), len(prose)]), strict=True):
        # Each new style of mark opens a list inside the one before.
        margin = line.margin + depths.setdefault(mark.style, len(depths))
        if text := line.text[mark.end : end].strip():
            yield _Piece(text, margin, after_blank=False, is_item=True, number=mark.number)
