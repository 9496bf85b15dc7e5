"""The layouts that a passage, which is text with no headings in it, can be in."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from quizzes.notes.layouts import (
    alternating,
    answer_key,
    blocks,
    definition_list,
    delimited,
    delimiters,
    labelled,
    one_line,
    outline,
    prose,
    questions,
    ruled,
    separators,
    tables,
)
from quizzes.notes.reading import Reading, Span
from quizzes.notes.text import Line


@dataclass(frozen=True, slots=True)
class Layout:
    name: str
    label: str
    # Does its best with any lines.
    reader: Callable[[Sequence[Line]], Reading]
    # Whether a whole passage is in this layout.
    fits: Callable[[Sequence[Line]], bool] | None = None
    # The parts of a passage that are.
    spans: Callable[[Sequence[Line]], Iterable[Span]] | None = None
    # So little marks the sides that a line or two of any text would pass for a card.
    is_weak: bool = False

    def read(self, lines: Sequence[Line]) -> Reading:
        reading = self.reader(lines)
        reading.layout = self.name
        return reading


COLUMNS = Layout("columns", "Columns (CSV, tabs, Anki)", delimited.read, delimiters.fits, delimiters.spans)
SEPARATORS = Layout(
    "separators", "Custom separators (Quizlet)", separators.read, separators.fits, is_weak=True
)
QUESTIONS = Layout("questions", "A question, with its answer after it", questions.read, questions.fits)
ANSWER_KEY = Layout("answer_key", "Numbered questions, then their answers", answer_key.read)
PROSE = Layout("prose", "Definitions in running text", prose.read)

# From the most explicit form to the least.
LAYOUTS = (
    ANSWER_KEY,
    Layout("labelled", "Labelled sides (Q: and A:)", labelled.read, spans=labelled.spans),
    Layout("ruled", "Cards between rules", ruled.read, spans=ruled.spans),
    Layout("table", "Table", tables.read, spans=tables.spans),
    COLUMNS,
    Layout(
        "definition_list",
        "Term, with its definition indented",
        definition_list.read,
        definition_list.fits,
        definition_list.spans,
    ),
    Layout("one_line", "One card a line (term: definition)", one_line.read, one_line.fits, one_line.spans),
    QUESTIONS,
    SEPARATORS,
    Layout("outline", "Bullet outline", outline.read, outline.fits),
    Layout("blocks", "Blank lines between cards", blocks.read, blocks.fits, is_weak=True),
    Layout(
        "alternating", "Front and back on alternate lines", alternating.read, alternating.fits, is_weak=True
    ),
    PROSE,
)
