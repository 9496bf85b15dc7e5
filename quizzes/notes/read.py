"""A notes file's bytes as checked cards."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePath

from quizzes.notes.cards import PICTURE, Card, Notes, SkippedLine, UnreadableNotes
from quizzes.notes.checks import check_card
from quizzes.notes.files import read_file
from quizzes.notes.files.document import Document, Part
from quizzes.notes.files.pictures import absent
from quizzes.notes.layouts import LAYOUT_LABELS, read_layout
from quizzes.notes.limits import MAX_BYTES, MAX_CARDS, check_card_count, too_large
from quizzes.notes.plain import without_markdown
from quizzes.notes.reading import Reading
from quizzes.notes.text import Line, numbered_lines
from quizzes.notes.topics import topics

__all__ = ["MAX_BYTES", "UnreadableNotes", "read_notes"]

_SAMPLES = 10
_SAMPLE_LINES = 500
_ADVICE = {
    "row": "Put each term or question in one column and its answer in the next.",
    "slide": "Give each slide a term or question as its title, and the answer as its text.",
    "card": "Export a deck whose notes have text or a picture on the front.",
}


def read_notes(data: bytes, name: str, *, layout: str | None = None, swap: bool = False) -> Notes:
    """`name` is the file's base name, or a title for pasted text. `layout` is a name in `Notes.layouts`."""
    if len(data) > MAX_BYTES:
        raise too_large(f"{MAX_BYTES >> 20} MB")
    if layout and layout not in LAYOUT_LABELS:
        raise UnreadableNotes(f"There is no layout of that name. Pick one of: {', '.join(LAYOUT_LABELS)}.")
    document = read_file(data, name)
    cards = [replace(card, file=name, topic=card.topic or PurePath(name).stem) for card in document.cards]
    skipped = list(document.skipped)
    used_layout = ""
    for part in document.parts:
        if lines := numbered_lines(part.text):
            check_card_count(_fewest_cards(lines, layout or part.layout))
            reading = _reading(lines, layout or part.layout)
            check_card_count(len(cards) + len(reading.drafts))
            cards += _cards(reading, part, name)
            skipped += _skipped(reading, part, lines)
            used_layout = used_layout or reading.layout
    if not cards:
        raise _no_cards(document, has_text=bool(skipped), picked=layout)
    texts = (side for card in cards for side in (card.front, card.back) if document.pictures)
    digests = {digest for text in texts for _, digest in PICTURE.findall(text)}
    return Notes(
        tuple(_checked(card, document, swap=swap) for card in cards),
        tuple(sorted(skipped, key=lambda line: line.line)),
        document.unit,
        used_layout,
        LAYOUT_LABELS if document.parts else {},
        {digest: picture for digest, picture in document.pictures.items() if digest in digests},
    )


def _fewest_cards(lines: list[Line], layout: str | None) -> int:
    """A low estimate from samples, so that a file far past the limit is refused quickly."""
    if len(lines) <= MAX_CARDS:
        return 0
    starts = range(0, len(lines) - _SAMPLE_LINES, len(lines) // _SAMPLES)
    try:
        fewest = min(len(read_layout(lines[at : at + _SAMPLE_LINES], layout).drafts) for at in starts)
    except UnreadableNotes:
        return 0
    return int(0.9 * fewest * len(lines) / _SAMPLE_LINES)


def _reading(lines: list[Line], layout: str | None) -> Reading:
    reading = read_layout(lines, layout)
    for draft in reading.drafts:
        if not draft.front:
            reading.skip(draft.lines, "no front")
    reading.drafts = [draft for draft in reading.drafts if draft.front]
    return reading


def _cards(reading: Reading, part: Part, name: str) -> Iterator[Card]:
    reading.title = part.name or reading.title
    for draft, topic in zip(reading.drafts, topics(reading, name), strict=True):
        front, back = without_markdown(draft.front), without_markdown(draft.back)
        yield Card(front, back, name, part.place(draft.lines[0].number), topic, draft.flags)


def _skipped(reading: Reading, part: Part, lines: list[Line]) -> Iterator[SkippedLine]:
    used = {line.number for draft in reading.drafts for line in draft.lines}
    for line in lines:
        if line.number not in used:
            reason = reading.reasons.get(line.number, "not part of a card")
            yield SkippedLine(part.place(line.number), line.text, reason)


def _checked(card: Card, document: Document, *, swap: bool) -> Card:
    def stored_or_absent(found: re.Match[str]) -> str:
        # A reference that was typed into the file names a picture that the file does not hold.
        return found[0] if found[2] in document.pictures else absent(found[1])

    front, back = PICTURE.sub(stored_or_absent, card.front), PICTURE.sub(stored_or_absent, card.back)
    # A card with no back stays as it is, so that it still has a front and its flag says what is missing.
    if swap and back:
        front, back = back, front
    return Card(front, back, card.file, card.line, card.topic, card.flags + check_card(front, back))


def _no_cards(document: Document, *, has_text: bool, picked: str | None) -> UnreadableNotes:
    if not has_text:
        return UnreadableNotes("The file is empty. Check that it was saved, and choose it again.")
    if picked:
        return UnreadableNotes("No cards were found in that layout. Pick another.")
    advice = _ADVICE.get(
        document.unit,
        "Put each term or question on one line and its answer on the next, "
        'or write one card a line as "term: definition".',
    )
    return UnreadableNotes(f"No cards were found. {advice}")
