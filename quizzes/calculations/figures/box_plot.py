"""A horizontal box plot over a labelled grid."""

from collections.abc import Sequence

from quizzes.calculations.figures.drawing import WIDTH, Drawing
from quizzes.calculations.figures.plot import Axis, tick_label
from quizzes.calculations.solution import Number

_MARGIN, _TOP, _MIDDLE, _BASE, _HEIGHT = 18, 10, 48, 86, 130
_HALF_BOX, _HALF_CAP = 20, 10


def box_plot(axis: Axis, five_numbers: Sequence[Number]) -> str:
    """`five_numbers` rise from the minimum to the maximum."""

    def across(value: Number) -> float:
        return _MARGIN + axis.share(value) * (WIDTH - 2 * _MARGIN)

    drawing = Drawing(_HEIGHT)
    least, lower, middle, upper, most = map(across, five_numbers)
    for tick in axis.ticks:
        drawing.line([(across(tick), _TOP), (across(tick), _BASE)], "grid", width=1)
        drawing.text((across(tick), _BASE + 13), tick_label(tick))
    drawing.line([(_MARGIN, _BASE), (WIDTH - _MARGIN, _BASE)], width=1)
    drawing.text((WIDTH / 2, _HEIGHT - 11), axis.label)
    drawing.line([(least, _MIDDLE), (most, _MIDDLE)], "first")
    drawing.box((lower, _MIDDLE - _HALF_BOX), upper - lower, 2 * _HALF_BOX, "first")
    for place, reach, width in ((least, _HALF_CAP, 1.5), (middle, _HALF_BOX, 3), (most, _HALF_CAP, 1.5)):
        drawing.line([(place, _MIDDLE - reach), (place, _MIDDLE + reach)], "first", width=width)
    return drawing.markdown(
        "Box plot. {label}: the whiskers end at {0} and {4}, the box runs from {1} to {3}, "
        "and the line inside it is at {2}.".format(*map(tick_label, five_numbers), label=axis.label)
    )
