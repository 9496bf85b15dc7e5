"""A plain list of words, which would pass for fronts and backs in turn."""

from collections.abc import Sequence
from dataclasses import replace

from quizzes.notes import sides
from quizzes.notes.cards import Flag
from quizzes.notes.reading import Draft
from quizzes.notes.shapes import is_name, is_question, without_bullet

WORD_LIST = Flag(
    "uncertain_pairing",
    True,
    "The lines all look alike, so they may be a plain list with no answers. If they are fronts and backs, "
    "pick their layout. If not, add the answers.",
)


def held_back(drafts: Sequence[Draft]) -> list[Draft]:
    """The cards, blocked if nothing tells their fronts from their backs."""
    texts = [line.text for draft in drafts for line in draft.lines]
    names = sum(is_name(text) and not is_question(text) and without_bullet(text) == text for text in texts)
    if names <= 0.8 * len(texts) or sides.differ([(draft.lines[0], draft.lines[-1]) for draft in drafts]):
        return list(drafts)
    return [replace(draft, flags=draft.flags or (WORD_LIST,)) for draft in drafts]


def as_picked(drafts: Sequence[Draft]) -> list[Draft]:
    """Whoever picks the layout has said that the lines are cards."""
    return [replace(draft, flags=()) if WORD_LIST in draft.flags else draft for draft in drafts]
