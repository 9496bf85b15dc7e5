"""A drawing with two labelled axes and a grid."""

from collections.abc import Sequence
from dataclasses import dataclass

from quizzes.calculations.figures.drawing import Drawing, Point
from quizzes.calculations.solution import Number

_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 14, 14, 44


@dataclass(frozen=True, slots=True)
class Axis:
    label: str
    # Rising. The first and the last are the axis's ends, and each has a grid line.
    ticks: Sequence[Number]
    labelled_every: int = 1

    def share(self, value: Number) -> float:
        return (float(value) - float(self.ticks[0])) / float(self.ticks[-1] - self.ticks[0])


class Plot(Drawing):
    def __init__(self, x: Axis, y: Axis, height: int = 260) -> None:
        super().__init__(height)
        self.x, self.y = x, y
        (left, bottom), (right, top) = self.at(x.ticks[0], y.ticks[0]), self.at(x.ticks[-1], y.ticks[-1])
        for index, tick in enumerate(x.ticks):
            across = self.at(tick, y.ticks[0])[0]
            self.line([(across, top), (across, bottom)], "grid", width=1)
            if index % x.labelled_every == 0:
                self.text((across, bottom + 13), tick_label(tick))
        for index, tick in enumerate(y.ticks):
            down = self.at(x.ticks[0], tick)[1]
            self.line([(left, down), (right, down)], "grid", width=1)
            if index % y.labelled_every == 0:
                self.text((left - 6, down), tick_label(tick), anchor="end")
        self.line([(left, top), (left, bottom), (right, bottom)], width=1)
        self.text(((left + right) / 2, height - 11), x.label)
        self.text((9, (top + bottom) / 2), y.label, upright=False)

    def at(self, x: Number, y: Number) -> Point:
        """Where these values lie in the drawing."""
        return (
            _LEFT + self.x.share(x) * (self.width - _LEFT - _RIGHT),
            self.height - _BOTTOM - self.y.share(y) * (self.height - _TOP - _BOTTOM),
        )


def tick_label(value: Number) -> str:
    return f"{float(value):g}".replace("-", "−")
