"""The ways that cards are laid out in text. Each layout answers None to lines that are not in its form."""

from collections.abc import Callable, Sequence

from quizzes.notes.layouts import (
    alternating,
    blocks,
    definition_list,
    delimited,
    headings,
    labelled,
    one_line,
    outline,
    prose,
    ruled,
)
from quizzes.notes.reading import Reading
from quizzes.notes.text import Line

# From the most explicit form to the least.
LAYOUTS: tuple[Callable[[Sequence[Line]], Reading | None], ...] = (
    labelled.read,
    delimited.read,
    definition_list.read,
    one_line.read,
    headings.read,
    ruled.read,
    outline.read,
    blocks.read,
    alternating.read,
    prose.read,
)


def read_layout(lines: Sequence[Line]) -> Reading:
    readings = (read(lines) for read in LAYOUTS)
    return next((reading for reading in readings if reading and reading.drafts), Reading())
