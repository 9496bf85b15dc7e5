"""Running text, where only a sentence that defines a term gives a card."""

from collections.abc import Sequence

from quizzes.notes.reading import Draft, Reading
from quizzes.notes.sentences import definitions
from quizzes.notes.shapes import ends_sentence, without_bullet
from quizzes.notes.text import Line

_WRAP_WIDTH = 50


def read(lines: Sequence[Line]) -> Reading:
    passages: list[list[Line]] = []
    for line in lines:
        before = passages[-1][-1].text if passages else ""
        if line.blanks_before or len(before) < _WRAP_WIDTH or ends_sentence(before):
            passages.append([])
        passages[-1].append(line)
    reading = Reading()
    for passage in passages:
        text = without_bullet(" ".join(line.text for line in passage))
        drafts = [Draft(term, back, passage) for term, back in definitions(text)]
        reading.drafts += drafts
        for line in () if drafts else passage:
            reading.skip_stray(line, "defines no term")
    return reading
