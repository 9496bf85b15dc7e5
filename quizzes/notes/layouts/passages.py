"""Text with no headings in it, read run by run, each run in its own layout."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from quizzes.notes.heading_names import is_about_the_notes, is_numbered_part
from quizzes.notes.layouts.registry import LAYOUTS, PROSE, QUESTIONS, Layout
from quizzes.notes.reading import Draft, Reading, Span
from quizzes.notes.shapes import BULLET, RULE, is_lead_in, is_name, is_question, is_verbatim, without_bullet
from quizzes.notes.text import Line

_FINDERS = tuple(layout for layout in LAYOUTS if layout.spans)
# No answer is searched further than this for the place where other cards start.
_MAX_ANSWER_LINES = 12


def read(lines: Sequence[Line], *, alone: bool, finders: Sequence[Layout] = _FINDERS) -> Reading:
    """A passage that is `alone` in its file is known to hold the cards, and gets the benefit of the doubt."""
    for at, layout in enumerate(finders):
        spans = list(layout.spans(lines)) if layout.spans else []
        if not spans:
            continue
        reading, done = Reading(), 0
        for span in _closed(spans, lines):
            if done < span.start:
                reading.add(read(lines[done : span.start], alone=False, finders=finders[at + 1 :]))
            reading.add(layout.read(lines[span.start : span.end]))
            done = span.end
        if done < len(lines):
            reading.add(read(lines[done:], alone=False, finders=finders[at + 1 :]))
        return reading
    return _read_unmarked(lines, alone=alone)


def back_lengths(backs: Sequence[Sequence[Line]]) -> list[int]:
    """How much of each run of lines is a back, the rest being other cards.

    Where backs often have several paragraphs, one more paragraph is not taken for cards.
    """
    ends = [_first_paragraph_end(back) for back in backs]
    holds_cards = [end < len(back) and _is_cards(back[end:]) for back, end in zip(backs, ends, strict=True)]
    long = sum(end < len(back) for back, end in zip(backs, ends, strict=True)) - sum(holds_cards)
    return [
        end if cards and long <= 1 + len(backs) / 50 else len(back)
        for back, end, cards in zip(backs, ends, holds_cards, strict=True)
    ]


def unused_runs(lines: Sequence[Line], used: set[int]) -> Iterator[list[Line]]:
    return (list(run) for is_used, run in groupby(lines, lambda line: line.number in used) if not is_used)


def _closed(spans: Sequence[Span], lines: Sequence[Line]) -> list[Span]:
    if all(span.open_back is None for span in spans):
        return list(spans)
    starts = [span.end if span.open_back is None else span.open_back for span in spans]
    lengths = back_lengths([lines[start : span.end] for start, span in zip(starts, spans, strict=True)])
    return [Span(span.start, at + length) for span, at, length in zip(spans, starts, lengths, strict=True)]


def _first_paragraph_end(back: Sequence[Line]) -> int:
    for at in range(1, min(len(back), _MAX_ANSWER_LINES)):
        line = back[at]
        if is_lead_in(back[at - 1].text) or is_verbatim(line.text) or line.indent > back[0].indent:
            continue
        if line.blanks_before or (
            without_bullet(line.text) == line.text and _starts_cards(back[at : at + 3])
        ):
            return at
    return len(back)


def _starts_cards(lines: Sequence[Line]) -> bool:
    return any(span.start == 0 for layout in _FINDERS if layout.spans for span in layout.spans(lines))


def _is_cards(lines: Sequence[Line]) -> bool:
    # A list right after an answer's first paragraph is the rest of that answer.
    if without_bullet(lines[0].text) != lines[0].text and "**" not in lines[0].text:
        return False
    reading = read(lines, alone=False)
    drafts = [draft for draft in reading.drafts if not draft.flags and not is_lead_in(draft.lines[0].text)]
    used = {line.number for draft in drafts for line in draft.lines}
    marked = reading.layout in ("definition_list", "table") or any(is_question(d.front) for d in drafts)
    return (
        reading.layout != PROSE.name
        and len(drafts) >= 2 - marked
        and 2 * len(used) >= len(lines) - 1
        and any(line.number in used for line in lines[:4])
    )


def _read_unmarked(lines: Sequence[Line], *, alone: bool) -> Reading:
    reading = Reading()
    content = _without_rules(lines)
    for layout in LAYOUTS if content else ():
        if not (layout.fits and layout.fits(content)):
            continue
        part = layout.read(content)
        if part.drafts and (alone or not layout.is_weak or _is_convincing(part.drafts, content)):
            reading.add(part if layout.is_weak else _with_leftovers(part, content))
            break
    else:
        reading.add(_read_loose(content))
    if not alone and len(reading.drafts) <= 3:
        for draft in filter(_is_caption, reading.drafts[:]):
            reading.drafts.remove(draft)
            reading.add(_as_title(draft.lines[0]))
    reading.skip([line for line in lines if RULE.fullmatch(line.text)], "rule")
    return reading


def _is_caption(draft: Draft) -> bool:
    """Whether a lone "card" such as "Week 2: Tides" or "Date: 3 May" only labels the notes around it."""
    if len(draft.lines) > 1 or is_question(draft.front) or not is_name(draft.back):
        return False
    is_title = draft.lines[0].number == 1 and not draft.back[0].islower()
    return is_title or is_numbered_part(draft.front) or is_about_the_notes(draft.front)


def _as_title(line: Line) -> Reading:
    reading = Reading()
    reading.skip([line], "about the notes")
    if not is_about_the_notes(line.text.partition(":")[0]):
        reading.title, reading.title_line, reading.reasons[line.number] = line.text, line.number, "title"
    return reading


def _without_rules(lines: Sequence[Line]) -> list[Line]:
    is_rule = [bool(RULE.fullmatch(line.text)) for line in lines]
    return [
        replace(line, blanks_before=1) if at and is_rule[at - 1] and not line.blanks_before else line
        for at, line in enumerate(lines)
        if not is_rule[at]
    ]


def _is_convincing(drafts: Sequence[Draft], lines: Sequence[Line]) -> bool:
    """Whether lines in a weak layout are cards rather than, say, a title and a remark."""
    sound = sum(
        (is_question(draft.front) or (is_name(draft.front) and not is_lead_in(draft.front)))
        and not is_question(draft.back)
        and not draft.front.startswith(("![", "<", "["))
        and not BULLET.match(draft.front)
        for draft in drafts
    )
    used = sum(len(draft.lines) for draft in drafts)
    return sound >= max(2, 0.7 * len(drafts)) and used >= 0.7 * len(lines)


def _with_leftovers(reading: Reading, lines: Sequence[Line]) -> Reading:
    for run in unused_runs(lines, reading.used()):
        plain = [line for line in run if without_bullet(line.text) == line.text]
        part = _read_loose(plain)
        part.title, part.reasons, part.sections = "", {}, {}
        reading.add(part)
    reading.drafts.sort(key=lambda draft: draft.lines[0].number)
    return reading


def _read_loose(lines: Sequence[Line]) -> Reading:
    """The cards that show themselves one by one, among lines that are mostly something else."""
    answered = QUESTIONS.read(lines)
    reading = Reading()
    for run in unused_runs(lines, answered.used()):
        reading.add(PROSE.read(run))
    answered.reasons = {}
    reading.add(answered)
    reading.drafts.sort(key=lambda draft: draft.lines[0].number)
    # A short line that ends the text heads whatever comes next.
    last = lines[-1] if len(lines) > 1 else None
    if last and _is_plain_heading(last) and last.number not in reading.used():
        reading.sections[last.number], reading.reasons[last.number] = last.text, "heading"
    return reading


def _is_plain_heading(line: Line) -> bool:
    text = line.text
    return line.blanks_before > 0 and is_name(text, words=5) and text[0].isupper() and not is_question(text)
