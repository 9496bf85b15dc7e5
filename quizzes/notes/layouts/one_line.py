"""One card a line, its sides parted by a colon, a dash, an arrow or an equals sign."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from quizzes.notes.reading import Draft, Reading
from quizzes.notes.shapes import (
    MARKDOWN_HEADING,
    RULE,
    ends_sentence,
    is_name,
    is_question,
    splits,
    term_and_definition,
    without_bullet,
)
from quizzes.notes.text import Line


def read(lines: Sequence[Line]) -> Reading | None:
    texts = [without_bullet(line.text) for line in lines]
    candidates = [
        {}
        if MARKDOWN_HEADING.match(text)
        else {mark: sides for mark, sides in splits(text).items() if _is_front(sides[0])}
        for text in texts
    ]
    # Headings that ask something are fronts themselves; other headings and a title are no evidence.
    content = sum(
        is_question(text) or not (MARKDOWN_HEADING.match(text) or RULE.fullmatch(text)) for text in texts[1:]
    ) + (bool(candidates[0]) or len(lines) < 3 or is_question(texts[0]))
    cards = sum(map(bool, candidates))
    wraps = sum(_continues(lines, at) for at, found in enumerate(candidates) if not found)
    # One more line to each card is a back under its front; many more are running text.
    if 0.9 * cards <= wraps <= cards or wraps > 3 * cards or cards < 0.7 * (content - wraps):
        return None
    usual = Counter(next(iter(found)) for found in candidates if found).most_common(1)[0][0]
    reading = Reading()
    for at, (line, text, found) in enumerate(zip(lines, texts, candidates, strict=True)):
        if sides := found.get(usual) or (term_and_definition(text) if found and at else None):
            reading.drafts.append(Draft(*sides, [line]))
        elif reading.drafts and reading.drafts[-1].lines[-1] is lines[at - 1] and _continues(lines, at):
            card = reading.drafts[-1]
            reading.drafts[-1] = replace(card, back=f"{card.back} {text}", lines=[*card.lines, line])
        else:
            reading.skip_stray(line, "no separator")
    return reading


def _is_front(text: str) -> bool:
    return is_name(text, words=14) or is_question(text)


def _continues(lines: Sequence[Line], at: int) -> bool:
    line, before = lines[at], lines[at - 1]
    if at == 0 or line.blanks_before or ends_sentence(before.text):
        return False
    return line.indent > before.indent or (len(before.text) > 55 and line.text[0].islower())
