"""A front with its back right below it, and blank lines between the cards."""

from collections.abc import Sequence
from statistics import median

from quizzes.notes.layouts import word_lists
from quizzes.notes.reading import Draft, Reading, with_bare_fronts
from quizzes.notes.shapes import alternates, is_name, is_question, joined, paragraphs
from quizzes.notes.text import Line


def fits(lines: Sequence[Line]) -> bool:
    blocks = paragraphs(lines)
    cards = [block for block in blocks if len(block) > 1]
    if len(cards) < 2 or len(cards) < 0.6 * (len(blocks) - 1) or max(map(len, cards)) > 30:
        return False
    if 2 * sum(block[1].blanks_before > 0 for block in cards) > len(cards):
        return False
    lists = sum(alternates(block) or alternates(block[1:]) for block in cards)
    fronts = sum(
        (_is_front(block[0].text) and len(block[0].text) < 50) or is_question(block[0].text)
        for block in cards
    )
    return _in_pairs(blocks) or 2 * lists < len(cards) < 2 * fronts


def _in_pairs(blocks: Sequence[Sequence[Line]]) -> bool:
    return median([len(block) for block in blocks if len(block) > 1] or [0]) == 2


def read(lines: Sequence[Line]) -> Reading:
    blocks = paragraphs(lines)
    in_pairs = _in_pairs(blocks)
    reading = Reading()
    for block in blocks:
        if len(block) == 1 or (in_pairs and len(block) % 2 and _starts_with_stray(block)):
            reading.skip_stray(block.pop(0), "no partner line")
        size = 2 if in_pairs and len(block) % 2 == 0 and alternates(block) else max(len(block), 1)
        for at in range(0, len(block), size):
            card = block[at : at + size]
            reading.drafts.append(Draft(card[0].text, joined(card[1:]), card))
    reading.drafts = with_bare_fronts(reading.drafts)
    if not in_pairs:
        reading.drafts = word_lists.held_back(reading.drafts)
    return reading


def _is_front(text: str) -> bool:
    return is_name(text) or is_question(text)


def _starts_with_stray(block: Sequence[Line]) -> bool:
    first, second, third = (line.text for line in block[:3])
    return is_question(second) or (
        not is_question(first) and is_name(second, words=4) and len(third) > 2 * len(second)
    )
