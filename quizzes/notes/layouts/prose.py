"""Running text, where only a sentence that defines a term gives a card."""

from collections.abc import Sequence

from quizzes.notes.plain import without_markdown
from quizzes.notes.reading import Draft, Reading
from quizzes.notes.sentences import definitions
from quizzes.notes.shapes import ends_sentence, is_verbatim, without_bullet
from quizzes.notes.text import Line

_WRAP_WIDTH = 50


def read(lines: Sequence[Line]) -> Reading:
    passages: list[list[Line]] = []
    for line in lines:
        before = passages[-1][-1].text if passages else ""
        stands_apart = line.blanks_before or is_verbatim(line.text) or without_bullet(line.text) != line.text
        if stands_apart or len(before) < _WRAP_WIDTH or ends_sentence(before) or is_verbatim(before):
            passages.append([])
        passages[-1].append(line)
    reading = Reading()
    for passage in passages:
        text = without_markdown(without_bullet(" ".join(line.text for line in passage)))
        found = () if is_verbatim(text) or text.startswith("![") else definitions(text)
        drafts = [Draft(term, back, passage) for term, back in found]
        reading.drafts += drafts
        for line in () if drafts else passage:
            reading.skip_stray(line, "defines no term")
    return reading
