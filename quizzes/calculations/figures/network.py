"""Fully connected networks, with the inputs on the left."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, product

from quizzes.calculations.figures.drawing import WIDTH, Drawing, Point
from quizzes.calculations.solution import Number
from quizzes.calculations.writing import plain

_MARGIN, _HEADING = 38, 26
_RADIUS = 17
# Lines cross near their middles, so a weight is written nearer to its source.
_LABEL_ALONG = 0.34
_LABEL_HALF_WIDTH, _LABEL_HALF_HEIGHT = 17, 8


@dataclass(frozen=True, slots=True)
class Unit:
    name: str
    # One for each node of the layer before.
    weights: Sequence[Number]
    bias: Number


def layer_diagram(sizes: Sequence[int]) -> str:
    drawing, columns = _frame(sizes, spacing=32)
    for before, after in pairwise(columns):
        for edge in product(before, after):
            drawing.line(edge, width=0.6)
    for column in columns:
        for centre in column:
            drawing.circle(centre, 9, "first")
    counts = ", ".join(map(str, sizes))
    return drawing.markdown(f"Network diagram. The numbers of nodes from input to output layer are {counts}.")


def weighted_diagram(inputs: Sequence[Number], layers: Sequence[Sequence[Unit]]) -> str:
    """Inputs stand in their nodes, weights on their lines, and biases beside their units."""
    drawing, columns = _frame([len(inputs), *map(len, layers)], spacing=92 if len(layers) > 1 else 52)
    for layer, (before, after) in zip(layers, pairwise(columns), strict=True):
        for unit, centre in zip(layer, after, strict=True):
            for source, weight in zip(before, unit.weights, strict=True):
                _weighted_line(drawing, source, centre, weight)
    for value, centre in zip(inputs, columns[0], strict=True):
        drawing.circle(centre, _RADIUS, "first")
        drawing.text(centre, plain(value))

    words = [f"Network diagram. The inputs are {', '.join(map(plain, inputs))}."]
    for layer, column in zip(layers, columns[1:], strict=True):
        for unit, (x, y) in zip(layer, column, strict=True):
            drawing.circle((x, y), _RADIUS, "first")
            drawing.text((x, y), unit.name)
            # On the side that faces away from the lines.
            side = -1 if y < column[-1][1] else 1
            drawing.text((x + 6, y + side * (_RADIUS + 14)), f"bias {plain(unit.bias)}", halo=True)
            weights = ", ".join(map(plain, unit.weights))
            words.append(f"Unit {unit.name} has weights {weights} and bias {plain(unit.bias)}.")
    return drawing.markdown(" ".join(words))


def _weighted_line(drawing: Drawing, start: Point, end: Point, weight: Number) -> None:
    """The line breaks around its weight, and the weight is signed, so that no line passes for a minus."""

    def along(share: float) -> Point:
        return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])

    gap = 1 / max((end[0] - start[0]) / _LABEL_HALF_WIDTH, abs(end[1] - start[1]) / _LABEL_HALF_HEIGHT)
    drawing.line([start, along(_LABEL_ALONG - gap)], width=1)
    drawing.line([along(_LABEL_ALONG + gap), end], width=1)
    drawing.text(along(_LABEL_ALONG), f"{'+' if weight > 0 else ''}{plain(weight)}", "second")


def _frame(sizes: Sequence[int], spacing: int) -> tuple[Drawing, list[list[Point]]]:
    """A drawing with a heading over each layer, and the centres of the layers' nodes."""
    depth = max(sizes) * spacing + 12
    drawing = Drawing(_HEADING + depth)
    columns = []
    headings = ["Input", *["Hidden"] * (len(sizes) - 2), "Output"]
    for place, (size, heading) in enumerate(zip(sizes, headings, strict=True)):
        across = _MARGIN + place * (WIDTH - 2 * _MARGIN) / (len(sizes) - 1)
        drawing.text((across, 12), heading)
        columns.append(
            [(across, _HEADING + (depth + (2 * row + 1 - size) * spacing) / 2) for row in range(size)]
        )
    return drawing, columns
