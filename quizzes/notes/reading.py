"""What a layout makes of a file's lines, before topics and flags are added."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from quizzes.notes.cards import Flag
from quizzes.notes.shapes import MARKDOWN_HEADING, is_name, is_question, without_hashes
from quizzes.notes.text import Line


@dataclass(frozen=True, slots=True)
class Draft:
    front: str
    back: str
    # The front's line comes first.
    lines: Sequence[Line]
    flags: tuple[Flag, ...] = ()


@dataclass(slots=True)
class Reading:
    drafts: list[Draft] = field(default_factory=list)
    # Why a line is in no card, by its number.
    reasons: dict[int, str] = field(default_factory=dict)
    # The headings that start a section, by their line number.
    sections: dict[int, str] = field(default_factory=dict)
    title: str = ""
    layout: str = ""

    def skip(self, lines: Sequence[Line], reason: str) -> None:
        self.reasons.update((line.number, reason) for line in lines)

    def skip_stray(self, line: Line, reason: str) -> None:
        """Skip a line that is in no card, keeping it as the title or a section if it looks like one."""
        name = without_hashes(line.text).removeprefix("title: ").removeprefix("name: ").strip('*"')
        if is_name(name, words=14) and not is_question(name) and name[0].isalnum() and not name.isdigit():
            if not (self.drafts or self.reasons):
                self.title, reason = name, "title"
            elif MARKDOWN_HEADING.match(line.text) or (name.isupper() and len(name) > 5):
                self.sections[line.number], reason = name, "heading"
        self.skip([line], reason)
