"""A Markdown heading, or a line in bold, as each card's front."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from quizzes.notes.layouts import labelled
from quizzes.notes.reading import Draft, Reading
from quizzes.notes.shapes import (
    MARKDOWN_HEADING,
    RULE,
    is_lead_in,
    is_name,
    is_prompt,
    is_question,
    joined,
    without_bullet,
    without_hashes,
)
from quizzes.notes.text import Line

NAME = "headings"
BOLD_LEVEL = 7
_BOLD_LINE = re.compile(r"(\d{1,3}[.)] )?\*\*((?:[^*\n]++|\*[^*\n]++\*){1,100})\*\*([^\w\n]{0,8})")
_TRAILING_EMOJI = re.compile(
    r"(?<=[\w?？)]) [ \u200d\ufe0f\u2b50\u2b55\u2705\u274c\U0001f300-\U0001faff]{1,12}$"
)
_PLACEHOLDER = re.compile(
    r"\W*(?:(?:your )?answer(?: goes)? here|to ?do|tb[ad]|coming soon)\W*", re.IGNORECASE
)
_ANCHOR = re.compile(r" \{#[\w-]+\}$")


@dataclass(slots=True)
class Section:
    heading: Line
    name: str
    level: int
    body: list[Line] = field(default_factory=list)
    is_parent: bool = False
    # The name of the nearest heading of a higher level.
    parent: str = ""

    @property
    def asks(self) -> bool:
        return is_prompt(self.name) or (self.level == BOLD_LEVEL and "? " in self.name)


def read(lines: Sequence[Line]) -> Reading:
    before, found = sections(lines)
    reading = Reading(layout=NAME)
    for line in before:
        reading.skip_stray(line, "before the first heading")
    for section in found:
        if section.body:
            reading.add(card(section, section.body))
        else:
            reading.skip_stray(section.heading, "nothing below it")
    return reading


def card(section: Section, back: Sequence[Line]) -> Reading:
    text = [line for line in back if not RULE.fullmatch(line.text)]
    reading = Reading(layout=NAME, sections={section.heading.number: section.parent})
    reading.skip(back, "rule")
    start = labelled.answer_start(text)
    front = f"{without_bullet(section.name)}\n\n{joined(text[:start])}".strip()
    answer = labelled.chosen(labelled.answer(text[start:]), text[:start])
    reading.drafts.append(Draft(front, answer, [section.heading, *text]))
    return reading


def sections(lines: Sequence[Line]) -> tuple[list[Line], list[Section]]:
    """The lines before the first heading, and each heading with the lines up to the next."""
    before: list[Line] = []
    found: list[Section] = []
    parents: list[Section] = []
    has_headings = bool(lines and MARKDOWN_HEADING.match(lines[0].text)) or any(
        _is_sure_heading(line.text) for line in lines
    )
    in_labelled_card = False
    for at, line in enumerate(lines):
        is_defined = at + 1 < len(lines) and lines[at + 1].text.startswith(": ")
        in_series = bool(found) and found[-1].heading.text[0].isdigit() and not line.indent
        section = None if is_defined else _section(line, doubted=not has_headings, in_series=in_series)
        in_labelled_card |= labelled.is_labelled(line.text)
        is_text = section is None or (
            section.level == BOLD_LEVEL and in_labelled_card and not (line.blanks_before and section.asks)
        )
        if section is None or is_text or (found and _is_in_answer(section, found[-1])):
            (found[-1].body if found else before).append(line)
            continue
        in_labelled_card = False
        while parents and parents[-1].level >= section.level:
            parents.pop()
        if parents:
            parents[-1].is_parent, section.parent = True, parents[-1].name
        parents.append(section)
        found.append(section)
    for section in found:
        if all(RULE.fullmatch(line.text) or _PLACEHOLDER.fullmatch(line.text[:40]) for line in section.body):
            section.body = []
    return before, found


def _is_sure_heading(text: str) -> bool:
    # In plain text, "# of cells" is a number of cells.
    return bool(MARKDOWN_HEADING.match(text)) and (text[1] == "#" or not text[2].islower())


def _section(line: Line, *, doubted: bool, in_series: bool) -> Section | None:
    if line.text[0] not in "#*0123456789" or labelled.is_labelled(line.text):
        return None
    if hashes := MARKDOWN_HEADING.match(line.text):
        name, level = _ANCHOR.sub("", without_hashes(line.text)), len(hashes[1])
        if not _is_sure_heading(line.text) and not is_question(name) and (doubted or not is_name(name)):
            return None
    elif (bold := _BOLD_LINE.fullmatch(line.text)) and (in_series or not bold[1] or "?" in line.text):
        name, level = bold[2] + "?" * bold[3].startswith("?"), BOLD_LEVEL
    else:
        return None
    if name.count("**") == 2 and name.startswith("**") and name.endswith("**"):
        name = name[2:-2]
    name = _TRAILING_EMOJI.sub("", name.strip(" :"))
    return Section(line, name, level) if name else None


def _is_in_answer(section: Section, open_section: Section) -> bool:
    """Whether a heading only parts the answer to the question above it."""
    if section.asks or not open_section.asks:
        return False
    if section.level == open_section.level == BOLD_LEVEL:
        return not open_section.body or is_lead_in(section.heading.text)
    return section.level > open_section.level
