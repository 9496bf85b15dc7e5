"""What the reader of a file type gives."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from quizzes.notes.cards import Card, Picture, SkippedLine, Unit
from quizzes.notes.limits import MAX_LINES, check_text_size, too_large


class Block(NamedTuple):
    """Some lines of Markdown, or a blank one, and the line, page, slide or row where they start."""

    place: int
    text: str


@dataclass(frozen=True, slots=True)
class Part:
    """Text whose layout is chosen on its own: a whole document, or one sheet."""

    text: str
    # The place of each line. Empty where the text's lines are the file's own.
    places: Sequence[int] = ()
    name: str = ""
    # The layout that the file's own structure shows.
    layout: str | None = None

    @classmethod
    def of(cls, blocks: Iterable[Block], name: str = "", layout: str | None = None) -> Self:
        texts: list[str] = []
        places: list[int] = []
        size = 0
        for place, text in blocks:
            if not text.strip() and not (texts and texts[-1].strip()):
                continue
            texts.append(text)
            places += [place] * (text.count("\n") + 1)
            size += len(text)
            if len(places) > MAX_LINES:
                raise too_large(f"{MAX_LINES:,} lines")
            check_text_size(size)
        return cls("\n".join(texts), places, name, layout)

    def place(self, line: int) -> int:
        return self.places[line - 1] if self.places else line


@dataclass(frozen=True, slots=True)
class Document:
    unit: Unit
    parts: Sequence[Part] = ()
    # From a file that holds cards as such, and so needs no layout.
    cards: Sequence[Card] = ()
    skipped: Sequence[SkippedLine] = ()
    pictures: Mapping[str, Picture] = field(default_factory=dict)
