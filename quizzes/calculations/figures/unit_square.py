"""Rising curves of one share against another: the ROC curve and the reliability diagram."""

from collections.abc import Sequence
from fractions import Fraction

from quizzes.calculations.figures.plot import Axis, Plot, tick_label

Shares = tuple[Fraction, Fraction]

_TICKS = tuple(tenths / 10 for tenths in range(11))
_HEIGHT = 300
# Further right than this, a label would run off the plot.
_LAST_LABELLED_RIGHT = Fraction(7, 10)


def roc_curve(corners: Sequence[Shares]) -> str:
    """The corners lie between (0, 0) and (1, 1), which are added."""
    ends = [(Fraction(end), Fraction(end)) for end in (0, 1)]
    line = [ends[0], *corners, ends[1]]
    return _curve("ROC curve", "False positive rate", "True positive rate", line, corners)


def reliability_diagram(points: Sequence[Shares]) -> str:
    return _curve("Reliability diagram", "Mean predicted probability", "Observed frequency", points, points)


def _curve(title: str, across: str, up: str, line: Sequence[Shares], marked: Sequence[Shares]) -> str:
    plot = Plot(Axis(across, _TICKS, labelled_every=2), Axis(up, _TICKS, labelled_every=2), _HEIGHT)
    plot.line([plot.at(0, 0), plot.at(1, 1)], width=0.75, dashed=True)
    plot.line([plot.at(*point) for point in line], "first", width=2.5)
    for point in marked:
        x, y = plot.at(*point)
        plot.marker((x, y))
        # A rising line leaves a point's lower right and upper left free.
        if point[0] <= _LAST_LABELLED_RIGHT:
            plot.text((x + 5, y + 11), _label(point), anchor="start", halo=True)
        else:
            plot.text((x - 5, y - 11), _label(point), anchor="end", halo=True)
    points = ", ".join(map(_label, line))
    return plot.markdown(f"{title}. Its points, as ({across.lower()}, {up.lower()}), are {points}.")


def _label(point: Shares) -> str:
    return f"({tick_label(point[0])}, {tick_label(point[1])})"
