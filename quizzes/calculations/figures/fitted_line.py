"""Points on a grid of whole numbers, and a line that predicts them."""

from collections.abc import Sequence

from quizzes.calculations.figures.plot import Axis, Plot


def scatter_with_line(
    labels: tuple[str, str], x: Sequence[int], y: Sequence[int], fitted: Sequence[int] = ()
) -> str:
    """`x` is rising. `fitted` holds the line's height at each `x`; without it, no line is drawn."""
    plot = Plot(Axis(labels[0], range(x[-1] + 2)), Axis(labels[1], range(max(*y, *fitted) + 2)), height=310)
    alternative = f"Scatter plot. Across: {labels[0]}. Up: {labels[1]}. The points are {_pairs(x, y)}."
    if fitted:
        plot.line(map(plot.at, x, fitted), "second", width=2)
        for across, actual, predicted in zip(x, y, fitted, strict=True):
            plot.marker(plot.at(across, predicted), "square", "second", solid=False)
            plot.marker(plot.at(across, actual))
        alternative += f" A straight line has squares at {_pairs(x, fitted)}."
    else:
        for point in map(plot.at, x, y):
            plot.marker(point)
    return plot.markdown(alternative)


def _pairs(x: Sequence[int], y: Sequence[int]) -> str:
    return ", ".join(map(str, zip(x, y, strict=True)))
