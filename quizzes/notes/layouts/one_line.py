"""One card a line, its sides parted by a colon, a dash, an arrow or an equals sign, or its term in bold."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from quizzes.notes.heading_names import is_about_the_notes
from quizzes.notes.reading import Draft, Reading, Span
from quizzes.notes.shapes import (
    MARKDOWN_HEADING,
    ends_sentence,
    is_lead_in,
    is_name,
    is_question,
    is_remark,
    is_verbatim,
    joined,
    splits,
    without_bullet,
)
from quizzes.notes.text import Line

Splits = dict[str, tuple[str, str]]

_BOLD = "**"
# A verb after the term makes a sentence, which is for the prose layout.
_BOLD_TERM = re.compile(
    r"(\*\*[^*\n]{1,120}\*\*|__[^_\n]{1,120}__)\.? +(?!(?:is|are|was|were|and|or|refers?|means) )(\w.*)"
)
# No sentence holds these, so whatever stands before one is a front.
_SURE_MARKS = ("::", "\t")
_LONG_RUN = 4


def fits(lines: Sequence[Line]) -> bool:
    candidates = _all_candidates(lines)
    entries = _entries(lines, candidates)
    cards = [start for start, _ in entries if candidates[start]]
    # A title is no evidence either way.
    titled = not candidates[0] and len(lines) >= 3 and not is_question(lines[0].text)
    wraps = sum(end - start - 1 for start, end in entries if end - start > 1 and _wraps(lines, start + 1))
    # One more line to each card is a back under its front; many more are running text.
    if not cards or 0.9 * len(cards) <= wraps <= len(cards) or wraps > 3 * len(cards):
        return False
    fronts = [_front(candidates[at]) for at in cards]
    if len(cards) < len(entries) - titled and 2 * len(set(fronts)) <= len(fronts):
        return False
    return len(cards) >= 0.7 * (len(entries) - titled) and not all(map(is_remark, fronts))


def spans(lines: Sequence[Line]) -> Iterator[Span]:
    candidates = _all_candidates(lines)
    runs: list[list[tuple[int, int]]] = []
    for start, end in _entries(lines, candidates):
        if not candidates[start]:
            continue
        if not (
            runs and runs[-1][-1][1] == start and _is_item(lines[start]) == _is_item(lines[runs[-1][0][0]])
        ):
            runs.append([])
        runs[-1].append((start, end))
    runs = [run for run in runs if _is_glossary(lines, run, [candidates[start] for start, _ in run])]
    fronts = [_front(candidates[start]) for run in runs for start, _ in run]
    # The same few labels after each of several names are the fields of their cards.
    if len(runs) > 1 and 2 * len(set(fronts)) <= len(fronts):
        return
    # In a long text, a few lines in a row hold a colon by chance.
    is_usual = 7 * sum(run[-1][1] - run[0][0] for run in runs) >= len(lines)
    for run in runs:
        if is_usual or len(run) >= _LONG_RUN or lines[run[0][0]].text.startswith(_BOLD):
            yield Span(run[0][0], run[-1][1])


def read(lines: Sequence[Line]) -> Reading:
    candidates = _all_candidates(lines)
    marks = Counter(next(iter(found)) for found in candidates if found)
    usual = max(marks, key=marks.__getitem__, default="")
    reading = Reading()
    for start, end in _entries(lines, candidates):
        line, found = lines[start], candidates[start]
        # A title may hold a separator too, but seldom the usual one.
        is_title = (
            start == 0 and usual not in found and marks[usual] > 2 and marks[next(iter(found), "")] == 1
        )
        if found and not is_title:
            front, back = _sides(found, usual)
            reading.drafts.append(Draft(front, _back(back, lines[start:end]), lines[start:end]))
        else:
            reading.skip_stray(line, "no separator")
    return reading


def _sides(found: Splits, usual: str) -> tuple[str, str]:
    first = next(iter(found.values()))
    return first if first[0].endswith(_BOLD) else found.get(usual, first)


def _back(first: str, entry: Sequence[Line]) -> str:
    at = 1
    while at < len(entry) and _wraps(entry, at):
        at += 1
    return f"{' '.join([first, *(line.text for line in entry[1:at])])}\n{joined(entry[at:])}".strip()


def _all_candidates(lines: Sequence[Line]) -> list[Splits]:
    """The ways to split each line; none for a line that says more about the card above it."""
    candidates = [_candidates(line.text) for line in lines]
    remarks = Counter(_front(found) for found in candidates if _is_remark(found))
    card: int | None = None
    for at, (line, found) in enumerate(zip(lines, candidates, strict=True)):
        if card is None or not found:
            card = at if found else card
            continue
        is_lesser = _front(candidates[card]).startswith(_BOLD) and not _front(found).startswith(_BOLD)
        # Once, and written like the other cards, "Note" is a term like them.
        is_aside = _is_remark(found) and (
            is_lesser or remarks[_front(found)] > 1 or ":" not in candidates[card]
        )
        is_below = not _is_item(line) and line.indent > lines[card].indent + 1
        if is_aside or is_below or (is_lesser and is_lead_in(lines[at - 1].text) and not _is_item(line)):
            candidates[at] = {}
        else:
            card = at
    return candidates


def _is_remark(found: Splits) -> bool:
    return ":" in found and is_remark(found[":"][0]) and not found[":"][0].islower()


def _candidates(text: str) -> Splits:
    if MARKDOWN_HEADING.match(text) or text.startswith(("![", "[![", "[[", "<")):
        return {}
    text = without_bullet(text)
    found = {
        mark: sides for mark, sides in splits(text).items() if _is_front(sides[0]) or mark in _SURE_MARKS
    }
    bold = _BOLD_TERM.fullmatch(text)
    if bold and not (found and _front(found).rstrip(")").endswith(_BOLD)):
        return {_BOLD: (bold[1].replace(".**", _BOLD), bold[2])}
    return found


def _front(found: Splits) -> str:
    return next(iter(found.values()))[0]


def _is_front(text: str) -> bool:
    return (is_name(text, words=14) or is_question(text)) and text.count(_BOLD) % 2 == 0


def _is_item(line: Line) -> bool:
    return without_bullet(line.text) != line.text


def _entries(lines: Sequence[Line], candidates: Sequence[Splits]) -> list[tuple[int, int]]:
    """The bounds of each card with the lines that carry it on, and of each line that is in none."""
    entries: list[tuple[int, int]] = []
    for at, line in enumerate(lines):
        start = entries[-1][0] if entries else at
        is_open = start < at and candidates[start] and not candidates[at]
        if is_open and (_is_under(line, lines[start], lines[at - 1]) or _wraps(lines, at)):
            entries[-1] = (start, at + 1)
        else:
            entries.append((at, at + 1))
    return entries


def _is_under(line: Line, card: Line, before: Line) -> bool:
    if is_verbatim(line.text) or line.text.startswith("![") or line.indent > card.indent:
        return True
    if _is_remark(_candidates(line.text)):
        return True
    if _is_item(line):
        return not _is_item(card) and (not line.blanks_before or is_lead_in(before.text))
    return is_lead_in(before.text)


def _wraps(lines: Sequence[Line], at: int) -> bool:
    line, before = lines[at], lines[at - 1]
    if line.blanks_before or _is_item(line) or is_verbatim(line.text) or is_verbatim(before.text):
        return False
    if line.indent > before.indent or (line.indent == before.indent > lines[0].indent):
        return True
    return len(before.text) > 55 and line.text[0].islower() and not ends_sentence(before.text)


def _is_value(front: str, back: str) -> bool:
    return front[0].isdigit() and not any(map(str.isalpha, back))


def _is_glossary(lines: Sequence[Line], run: Sequence[tuple[int, int]], found: Sequence[Splits]) -> bool:
    start, end = run[0][0], run[-1][1]
    terms = sum(
        (is_name(front, words=5) or is_question(front) or front.startswith(_BOLD))
        and not is_remark(front)
        and not _is_value(front, back)
        for front, back in (next(iter(marks.values())) for marks in found)
    )
    is_caption = len(run) < _LONG_RUN and any(is_about_the_notes(_front(marks)) for marks in found)
    if is_caption or len(run) < 2 or 2 * terms <= len(run):
        return False
    before = lines[start - 1] if start else None
    if before and is_question(before.text):
        return False
    # Bullets with others beside them, or with a name above, are part of an outline.
    is_bold = all(_front(marks).startswith(_BOLD) for marks in found)
    return (
        is_bold
        or not _is_item(lines[start])
        or not (
            (before and (_is_item(before) or is_name(before.text, words=10)))
            or (end < len(lines) and _is_item(lines[end]) and not lines[end].blanks_before)
        )
    )
