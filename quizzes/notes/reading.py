"""What a layout makes of a file's lines, before topics and flags are added."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from quizzes.notes.cards import Flag
from quizzes.notes.shapes import (
    MARKDOWN_HEADING,
    is_lead_in,
    is_name,
    is_question,
    without_hashes,
    without_number,
)
from quizzes.notes.text import Line

MIXED = "mixed"


@dataclass(frozen=True, slots=True)
class Draft:
    front: str
    back: str
    # The front's line comes first.
    lines: Sequence[Line]
    flags: tuple[Flag, ...] = ()
    # Where the card itself names one, as a row may.
    topic: str = ""


@dataclass(frozen=True, slots=True)
class Span:
    """Lines, by index, that are surely in one layout whatever stands around them."""

    start: int
    end: int
    # Where the back starts, if nothing marks its end and so it may have run into other cards.
    open_back: int | None = None


@dataclass(slots=True)
class Reading:
    drafts: list[Draft] = field(default_factory=list)
    # Why a line is in no card, by its number.
    reasons: dict[int, str] = field(default_factory=dict)
    # The headings that start a section, by their line number.
    sections: dict[int, str] = field(default_factory=dict)
    title: str = ""
    title_line: int = 0
    layout: str = ""

    def skip(self, lines: Sequence[Line], reason: str) -> None:
        self.reasons.update((line.number, reason) for line in lines)

    def skip_stray(self, line: Line, reason: str) -> None:
        """Skip a line that is in no card, keeping it as the title or a section if it looks like one."""
        name = without_hashes(line.text).removeprefix("title: ").removeprefix("name: ").strip('*"')
        announces = is_lead_in(name) and len(name.split()) > 3
        if (
            is_name(name, words=14)
            and not is_question(name)
            and name[0].isalnum()
            and not name.isdigit()
            and not announces
        ):
            if not (self.drafts or self.reasons):
                self.title, self.title_line, reason = name, line.number, "title"
            elif MARKDOWN_HEADING.match(line.text) or (name.isupper() and len(name) > 5):
                self.sections[line.number], reason = name, "heading"
        self.skip([line], reason)

    def add(self, part: "Reading") -> None:
        """Take in the reading of a later part, whose title may be just a section of the whole."""
        is_first = not (self.drafts or self.title or self.sections)
        self.reasons |= part.reasons
        self.sections |= part.sections
        if part.title and is_first:
            self.title, self.title_line = part.title, part.title_line
        elif part.title:
            self.sections[part.title_line], self.reasons[part.title_line] = part.title, "heading"
        if part.drafts:
            self.layout = part.layout if self.layout in ("", part.layout) else MIXED
            self.drafts += part.drafts

    def used(self) -> set[int]:
        return {line.number for draft in self.drafts for line in draft.lines}


def with_bare_fronts(drafts: Sequence[Draft]) -> list[Draft]:
    """A number before most fronts, or a colon after them, is the file's layout and no part of the cards."""
    numbered = 2 * sum(without_number(draft.front) != draft.front for draft in drafts) > len(drafts)
    ending = ":：" if 2 * sum(is_lead_in(draft.front) for draft in drafts) > len(drafts) else ""
    if not (numbered or ending):
        return list(drafts)
    return [
        replace(draft, front=(without_number(draft.front) if numbered else draft.front).rstrip(ending))
        for draft in drafts
    ]
