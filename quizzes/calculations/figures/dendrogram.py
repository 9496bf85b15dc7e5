"""The tree of merges that hierarchical clustering makes."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

from quizzes.calculations.figures.drawing import WIDTH, Drawing
from quizzes.calculations.figures.plot import tick_label

_LEFT, _RIGHT, _TOP, _BASE = 52, WIDTH - 8, 12, 268


class Merge(NamedTuple):
    """Leaves are numbered from the left, and each merge takes the next number."""

    left: int
    right: int
    height: int


def dendrogram(merges: Sequence[Merge], ticks: range, cut: int | None) -> str:
    """`merges` rise in height. A `cut` is drawn as a dashed line."""

    def down(height: int) -> float:
        return _BASE - height / ticks[-1] * (_BASE - _TOP)

    drawing = Drawing(_BASE + 24)
    for tick in ticks:
        drawing.line([(_LEFT, down(tick)), (_RIGHT, down(tick))], "grid", width=1)
        drawing.text((_LEFT - 6, down(tick)), tick_label(tick), anchor="end")
    drawing.line([(_LEFT, _TOP), (_LEFT, _BASE)], width=1)
    drawing.text((9, (_TOP + _BASE) / 2), "Height", upright=False)

    names = list(ascii_uppercase[: len(merges) + 1])
    spacing = (_RIGHT - _LEFT) / len(names)
    tops = [(_LEFT + (place + 0.5) * spacing, down(0)) for place in range(len(names))]
    for name, (across, _) in zip(names, tops, strict=True):
        drawing.text((across, _BASE + 13), name)
    words = [f"Dendrogram with leaves A to {names[-1]}."]
    for left, right, height in merges:
        start, end, bar = tops[left], tops[right], down(height)
        drawing.line([start, (start[0], bar), (end[0], bar), end], "first", width=2)
        tops.append(((start[0] + end[0]) / 2, bar))
        names.append(names[left] + names[right])
        words.append(f"{names[left]} joins {names[right]} at height {height}.")
    if cut is not None:
        drawing.line([(_LEFT, down(cut)), (_RIGHT, down(cut))], "second", width=2, dashed=True)
    return drawing.markdown(" ".join(words))
