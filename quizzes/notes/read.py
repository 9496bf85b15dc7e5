"""A notes file's bytes as checked cards."""

from quizzes.notes.cards import Card, Notes, SkippedLine, UnreadableNotes
from quizzes.notes.checks import check_card
from quizzes.notes.layouts import LAYOUT_LABELS, read_layout
from quizzes.notes.limits import MAX_BYTES, check_card_count, too_large
from quizzes.notes.plain import without_markdown
from quizzes.notes.text import read_lines
from quizzes.notes.topics import topics

__all__ = ["MAX_BYTES", "UnreadableNotes", "read_notes"]


def read_notes(data: bytes, name: str, *, layout: str | None = None, swap: bool = False) -> Notes:
    """`name` is the file's base name, or a title for pasted text."""
    if len(data) > MAX_BYTES:
        raise too_large(f"{MAX_BYTES >> 20} MB")
    lines = read_lines(data, name)
    if not lines:
        raise UnreadableNotes("The file is empty. Check that it was saved, and choose it again.")
    reading = read_layout(lines, layout)
    for draft in reading.drafts:
        if not draft.front:
            reading.skip(draft.lines, "no front")
    reading.drafts = [draft for draft in reading.drafts if draft.front]
    if not reading.drafts:
        raise UnreadableNotes(
            "No cards were found. Put each term or question on one line and its answer on the next, "
            'or write one card a line as "term: definition".'
        )
    check_card_count(len(reading.drafts))

    cards = []
    for draft, topic in zip(reading.drafts, topics(reading, name), strict=True):
        front, back = without_markdown(draft.front), without_markdown(draft.back)
        if swap:
            front, back = back, front
        flags = draft.flags + check_card(front, back)
        cards.append(Card(front, back, name, draft.lines[0].number, topic, flags))
    used = {line.number for draft in reading.drafts for line in draft.lines}
    skipped = (
        SkippedLine(line.number, line.text, reading.reasons.get(line.number, "not part of a card"))
        for line in lines
        if line.number not in used
    )
    return Notes(tuple(cards), tuple(skipped), layout=reading.layout, layouts=LAYOUT_LABELS)
