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
LAYOUTS: dict[str, tuple[str, Callable[[Sequence[Line]], Reading | None]]] = {
    "labelled": ("Labelled sides (Q: and A:)", labelled.read),
    "columns": ("Columns or a table", delimited.read),
    "definition_list": ("Term, with its definition indented", definition_list.read),
    "one_line": ("One card a line", one_line.read),
    "headings": ("A heading for each card", headings.read),
    "ruled": ("Cards between rules", ruled.read),
    "outline": ("Bullet outline", outline.read),
    "blocks": ("Blank lines between cards", blocks.read),
    "alternating": ("Front and back on alternate lines", alternating.read),
    "prose": ("Definitions in running text", prose.read),
}
LAYOUT_LABELS = {name: label for name, (label, _) in LAYOUTS.items()}


def read_layout(lines: Sequence[Line], layout: str | None = None) -> Reading:
    for name in [layout] if layout else LAYOUTS:
        reading = LAYOUTS[name][1](lines)
        if reading and reading.drafts:
            reading.layout = name
            return reading
    return Reading()
