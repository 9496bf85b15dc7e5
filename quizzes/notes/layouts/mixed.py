"""A text read section by section. A heading is the front of a card, or the topic of the cards below it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import takewhile

from quizzes.notes.heading_names import is_aspect, is_numbered_part
from quizzes.notes.layouts import headings, labelled, passages, questions, ruled, tables
from quizzes.notes.layouts.headings import Section
from quizzes.notes.layouts.registry import PROSE
from quizzes.notes.reading import Reading
from quizzes.notes.shapes import RULE, is_lead_in, is_name, is_question, is_verbatim, without_bullet
from quizzes.notes.text import Line

_MAX_PROSE_CHARS = 1500
_MAX_OUTLINE_CHARS = 4000
_SHORT_CHARS = 300
_MARKED_LAYOUTS = ("labelled", "definition_list", "table", "columns")


class _Holds(Enum):
    """What a section's body is, judged by itself."""

    TEXT = auto()
    MAYBE_CARDS = auto()
    CARDS = auto()


@dataclass(slots=True)
class _Body:
    reading: Reading
    holds: _Holds


def read(lines: Sequence[Line], *, alone: bool) -> Reading:
    exercises = questions.exercise_lines(lines)
    reading = _read_sections([line for line in lines if line.number not in exercises], alone=alone)
    reading.skip([line for line in lines if line.number in exercises], "multiple-choice exercise")
    return reading


def _read_sections(lines: Sequence[Line], *, alone: bool) -> Reading:
    before, sections = headings.sections(lines)
    if not sections or (
        ruled.has_side_breaks(lines)
        and not any(s.level < headings.BOLD_LEVEL and s.is_parent for s in sections)
    ):
        return passages.read(lines, alone=alone)
    first = sections[0]
    has_title = (
        (not before or first.level == 1)
        and not first.asks
        and all(other.level > first.level for other in sections[1:])
    )
    if has_title and not before and len(sections) == 1 and first.body:
        return _read_single(first, alone=alone)
    reading = passages.read(before, alone=False) if before else Reading()
    bodies = _bodies([section for section in sections if section.body and not section.asks])
    answers = _answers([section for section in sections if section.body and section.asks])
    texts = [
        s for s in sections if s.heading.number in bodies and bodies[s.heading.number].holds is _Holds.TEXT
    ]
    is_book = 4 * sum(map(_is_running_text, texts)) >= max(len(texts), 5)
    mostly_terms = 2 * len(texts) > len(bodies) and not is_book
    question_level = (
        min((s.level for s in sections if s.asks), default=0) if len(answers) > len(bodies) else 0
    )
    prose: set[int] = set()
    for section in sections:
        number, body = section.heading.number, section.body
        is_title = has_title and section is first
        can_be_term = not (is_title or section.level < question_level) and _names_a_term(section)
        if section.asks and answers.get(number):
            reading.add(headings.card(section, body[: answers[number]]))
            reading.add(passages.read(body[answers[number] :], alone=False))
        elif section.asks and not (body or section.is_parent):
            reading.skip([section.heading], "question with no answer")
        elif number not in bodies:
            _add_topic(reading, section, is_title)
            reading.add(passages.read(body, alone=False))
        elif bodies[number].holds is not _Holds.TEXT:
            _add_topic(reading, section, is_title)
            if can_be_term and mostly_terms and (lead := _lead(section, bodies[number].reading)):
                _add_lead(reading, section, lead, bodies[number].reading)
            else:
                reading.add(bodies[number].reading)
        elif can_be_term and _is_definition(section, is_book):
            reading.add(headings.card(section, body))
        else:
            _add_topic(reading, section, is_title)
            reading.add(_without_title(PROSE.read(body)) if is_book or is_title else bodies[number].reading)
            prose.update(line.number for line in body)
    _drop_repeats(reading, prose, only_bold=is_book)
    return reading


def _read_single(section: Section, *, alone: bool) -> Reading:
    """One heading above everything: the title, unless the text below is no more than its definition."""
    body = passages.read(section.body, alone=alone)
    is_one_paragraph = not any(line.blanks_before for line in section.body[1:])
    is_card = not body.drafts or (is_one_paragraph and _judged(section, body) is _Holds.TEXT)
    if is_card and _names_a_term(section) and _size(section) <= _SHORT_CHARS and section.level > 1:
        return headings.card(section, section.body)
    if not body.drafts and len(section.body) == 1:
        return headings.card(section, section.body)
    reading = Reading()
    _add_topic(reading, section, True)
    reading.add(body)
    return reading


def _answers(asking: Sequence[Section]) -> dict[int, int]:
    """How many lines answer each question, by its line number."""
    bodies = [
        list(takewhile(lambda line: not labelled.starts_card(line.text), section.body)) for section in asking
    ]
    lengths = passages.back_lengths(bodies)
    return {section.heading.number: length for section, length in zip(asking, lengths, strict=True)}


def _bodies(sections: Sequence[Section]) -> dict[int, _Body]:
    """Each body read as cards, by its heading's line number. A doubtful one follows the others."""
    readings = [passages.read(section.body, alone=False) for section in sections]
    backs = defaultdict(set)
    for reading in readings:
        for draft in reading.drafts:
            backs[draft.front].add(draft.back)
    bodies = {}
    for section, reading in zip(sections, readings, strict=True):
        # "Dose: ..." under each of several headings is a field of their cards.
        fields = sum(len(backs[draft.front]) > 1 for draft in reading.drafts)
        is_record = reading.layout == "one_line" and 2 * fields > len(reading.drafts)
        holds = _Holds.TEXT if is_record else _judged(section, reading)
        bodies[section.heading.number] = _Body(reading, holds)
    votes = Counter((section.level, bodies[section.heading.number].holds) for section in sections)
    for section in sections:
        body, level = bodies[section.heading.number], section.level
        if body.holds is _Holds.MAYBE_CARDS:
            paired = all(len(draft.lines) > 1 for draft in body.reading.drafts)
            cards = votes[level, _Holds.CARDS] + paired * votes[level, _Holds.MAYBE_CARDS]
            body.holds = _Holds.CARDS if cards > votes[level, _Holds.TEXT] else _Holds.TEXT
    return bodies


def _judged(section: Section, reading: Reading) -> _Holds:
    is_marked = reading.layout in _MARKED_LAYOUTS
    drafts = [draft for draft in reading.drafts if is_marked or not is_lead_in(draft.lines[0].text)]
    name = section.name.lower()
    if reading.layout == PROSE.name:
        is_about_heading = any(d.front.lower() in name or name in d.front.lower() for d in drafts)
        if (
            not drafts
            or is_about_heading
            or _has_list(section)
            or _size(section) > _SHORT_CHARS * 2 * len(drafts)
        ):
            return _Holds.TEXT
        return _Holds.CARDS if len(drafts) > 1 else _Holds.MAYBE_CARDS
    if tables.compares(section.body) and _names_a_term(section):
        return _Holds.TEXT
    if is_marked and (len(drafts) > 1 or (drafts and reading.layout != "columns")):
        return _Holds.CARDS
    bold = sum(without_bullet(draft.lines[0].text).startswith("**") for draft in reading.drafts)
    if bold > 1 and not _is_running_text(section):
        return _Holds.CARDS
    used = {line.number for draft in drafts for line in draft.lines}
    if 2 * len(used) <= sum(not RULE.fullmatch(line.text) for line in section.body) - (len(drafts) > 1):
        return _Holds.CARDS if len(drafts) > 4 and not _is_running_text(section) else _Holds.TEXT
    fronts = sum(is_name(draft.front, words=4) or is_question(draft.front) for draft in drafts)
    is_sure = bold or 2 * fronts > len(drafts) > 1
    return _Holds.CARDS if is_sure and not any(draft.flags for draft in drafts) else _Holds.MAYBE_CARDS


def _names_a_term(section: Section) -> bool:
    return not (is_aspect(section.name) or is_numbered_part(section.name))


def _size(section: Section) -> int:
    return sum(len(line.text) for line in section.body if not is_verbatim(line.text))


def _has_list(section: Section) -> bool:
    return any(without_bullet(line.text) != line.text for line in section.body)


def _is_running_text(section: Section) -> bool:
    return _size(section) > _MAX_PROSE_CHARS and not _has_list(section)


def _is_definition(section: Section, is_book: bool) -> bool:
    if is_book:
        return _size(section) <= _SHORT_CHARS and not any(is_question(line.text) for line in section.body)
    return _size(section) <= (_MAX_OUTLINE_CHARS if _has_list(section) else _MAX_PROSE_CHARS)


def _lead(section: Section, inner: Reading) -> list[Line]:
    """The text between a heading and the first card below it, if it says something by itself."""
    start = inner.drafts[0].lines[0].number
    lead = [line for line in section.body if line.number < start and line.number not in inner.sections]
    lead = list(takewhile(lambda line: inner.reasons.get(line.number) != "column names", lead))
    says_little = sum(len(line.text.split()) for line in lead) <= (
        6 if lead and is_lead_in(lead[0].text) else 3
    )
    return [] if says_little else lead


def _add_lead(reading: Reading, section: Section, lead: Sequence[Line], inner: Reading) -> None:
    reading.add(headings.card(section, section.body if is_lead_in(lead[-1].text) else lead))
    reading.add(_without_title(inner))


def _add_topic(reading: Reading, section: Section, is_title: bool) -> None:
    number = section.heading.number
    reading.skip([section.heading], "title" if is_title else "heading")
    if is_title:
        reading.title, reading.title_line = section.name, number
    else:
        reading.sections[number] = section.parent if is_aspect(section.name) else section.name


def _without_title(reading: Reading) -> Reading:
    if reading.title:
        reading.reasons[reading.title_line], reading.title = "defines no term", ""
    return reading


def _drop_repeats(reading: Reading, prose: set[int], *, only_bold: bool) -> None:
    """Running text adds no term that has a card. Beside a book's glossary, it adds only those in bold."""
    terms = {_term(draft.front) for draft in reading.drafts if draft.lines[0].number not in prose}
    kept = []
    for draft in reading.drafts:
        if draft.lines[0].number in prose and terms:
            is_bold = any(f"**{draft.front}**" in line.text for line in draft.lines)
            if _term(draft.front) in terms or (only_bold and not is_bold):
                reading.skip(draft.lines, "running text")
                continue
        kept.append(draft)
    reading.drafts = kept


def _term(front: str) -> str:
    return front.partition(" (")[0].strip("*").lower().removesuffix("s")
