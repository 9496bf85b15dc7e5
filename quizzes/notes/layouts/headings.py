"""Markdown with a heading, or a line in bold, as each card's front."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from quizzes.notes.heading_names import is_aspect
from quizzes.notes.reading import Draft, Reading
from quizzes.notes.shapes import (
    MARKDOWN_HEADING,
    RULE,
    alternates,
    is_question,
    joined,
    term_and_definition,
    without_bullet,
    without_hashes,
)
from quizzes.notes.text import Line

_MAX_DEFINITION_CHARS = 1500
_BOLD_LEVEL = 7
_BOLD_LINE = re.compile(r"\*\*([^*]+)\*\*\W{0,8}")
_ONLY_MARKUP = re.compile(r"<!--.*-->|</?(?:br|div|p|details)\b[^<>]*>")


@dataclass(slots=True)
class _Section:
    heading: Line
    name: str
    level: int
    body: list[Line] = field(default_factory=list)


def read(lines: Sequence[Line]) -> Reading | None:
    sections = _sections(lines)
    filled = [section for section in sections if section.body]
    if not filled or 2 * sum(map(_holds_cards, filled)) > len(filled):
        return None
    before = sum(line.number < sections[0].heading.number for line in lines)
    if before > 10 + len(filled) or (len(filled) == 1 and (before or len(filled[0].body) > 1)):
        return None
    mostly_questions = 2 * sum(is_question(section.name) for section in filled) > len(filled)
    card_level = min((section.level for section in filled if is_question(section.name)), default=0)
    reading = Reading()
    for line in lines[:before]:
        reading.skip_stray(line, "before the first heading")
    parents: list[_Section] = []
    for section, following in zip(sections, [*sections[1:], None], strict=True):
        is_parent = following is not None and following.level > section.level
        parents = [parent for parent in parents if parent.level < section.level] + [section] * is_parent
        reading.sections[section.heading.number] = parents[-1].name if parents else ""
        back = joined(section.body)
        if is_question(section.name):
            is_card = bool(back) or not is_parent
        elif mostly_questions and section.level < card_level:
            is_card = False
        else:
            is_title = is_parent and section is sections[0]
            is_card = 0 < len(back) <= _MAX_DEFINITION_CHARS and not (is_title or is_aspect(section.name))
        if is_card:
            reading.drafts.append(Draft(without_bullet(section.name), back, [section.heading, *section.body]))
        elif is_parent:
            reading.skip_stray(section.heading, "heading")
            reading.skip(section.body, "introduces a section")
        else:
            reading.skip([section.heading, *section.body], "not a term with a short definition")
    reading.skip([line for line in lines if _is_markup(line)], "markup")
    return reading


def _sections(lines: Sequence[Line]) -> list[_Section]:
    sections: list[_Section] = []
    in_code = False
    for line in lines:
        in_code ^= line.text.startswith("```") and line.text.count("```") == 1
        bold = _BOLD_LINE.fullmatch(line.text)
        # Under a question that is a heading, a bold line is a part of the answer.
        in_answer = (
            bool(sections)
            and sections[-1].level < _BOLD_LEVEL
            and is_question(sections[-1].name)
            and not (bold and "?" in bold[1])
        )
        if not in_code and (hashes := MARKDOWN_HEADING.match(line.text)):
            sections.append(_Section(line, without_hashes(line.text), len(hashes[1])))
        elif not in_code and bold and not in_answer:
            sections.append(_Section(line, bold[1].strip(" :"), _BOLD_LEVEL))
        elif sections and (in_code or not _is_markup(line)):
            sections[-1].body.append(line)
    return sections


def _is_markup(line: Line) -> bool:
    return bool(_ONLY_MARKUP.fullmatch(line.text) or RULE.fullmatch(line.text))


def _holds_cards(section: _Section) -> bool:
    defined = sum(bool(term_and_definition(without_bullet(line.text))) for line in section.body)
    return not is_question(section.name) and (alternates(section.body) or 2 * defined > len(section.body) > 1)
