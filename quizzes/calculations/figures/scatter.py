"""Groups of points on a square grid, with centroids or a new case marked."""

from collections.abc import Sequence
from dataclasses import dataclass

from quizzes.calculations.data.coordinates import Coordinates, written
from quizzes.calculations.figures.drawing import Colour, Marker
from quizzes.calculations.figures.plot import Axis, Plot

_TICKS = range(11)
# Makes the cells square, so that what looks nearer is nearer.
_HEIGHT = 312
_COLOURS: dict[Marker, Colour] = {"circle": "first", "square": "second", "triangle": "third", "cross": "ink"}


@dataclass(frozen=True, slots=True)
class Group:
    name: str
    points: Sequence[Coordinates]
    shape: Marker
    # Written beside the points, one each.
    labels: Sequence[str] = ()

    @property
    def in_words(self) -> str:
        places = [written(point) for point in self.points]
        if self.labels:
            places = [f"{label} at {place}" for label, place in zip(self.labels, places, strict=True)]
        return f"{self.name}: {', '.join(places)}."


def scatter(axes: Sequence[str], groups: Sequence[Group]) -> str:
    across, up = axes
    plot = Plot(Axis(across, _TICKS), Axis(up, _TICKS), _HEIGHT)
    for group in groups:
        for point, label in zip(group.points, group.labels, strict=False):
            x, y = plot.at(*point)
            plot.text((x + 12, y - 12), label, _COLOURS[group.shape], halo=True)
    for group in groups:
        for point in group.points:
            plot.marker(plot.at(*point), group.shape, _COLOURS[group.shape])
    return plot.markdown(f"Scatter plot of ({across}, {up}). {' '.join(group.in_words for group in groups)}")
