"""Cronbach's alpha and the standard error of measurement."""

from dataclasses import dataclass

import numpy as np

from grading.statistics.responses import NO_SPREAD, Ints, Responses, means, numbered, sums


@dataclass(frozen=True)
class Reliability:
    alpha: float
    # Of a student's score, in points.
    standard_error: float


def reliability(responses: Responses, column: Ints | None = None) -> Reliability | None:
    """From the columns' mean variance and mean covariance, which also exist where some answers are missing.

    The columns are the items unless given. None if the scores do not vary, or there is only one column.
    """
    column = responses.item if column is None else column
    lengths = sums(responses.student)
    students, pairs = np.count_nonzero(lengths), (lengths * (lengths - 1)).sum()
    if students < 2 or not pairs:
        return None
    deviation = responses.score - means(column, responses.score)[column]
    squares = (deviation**2).sum()
    covariance = ((sums(responses.student, deviation) ** 2).sum() - squares) / pairs
    length = len(deviation) / students
    total_variance = length * (squares / len(deviation) + (length - 1) * covariance)
    if total_variance < NO_SPREAD:
        return None
    alpha = min(length**2 * covariance / total_variance, 1)
    error_variance = total_variance * (1 - max(alpha, 0)) * students / (students - 1)
    return Reliability(float(alpha), float(np.sqrt(error_variance)))


def columns_by_slot(responses: Responses, slot: Ints) -> Ints:
    """For students who drew different items: a column for each slot's first item, its second, and so on.

    The luck of the draw then counts as error. Items are taken commonest first, so those that everybody had
    line up, in whatever order they were shown.
    """
    rarity = np.argsort(np.argsort(-sums(responses.item), kind="stable"))
    draw = responses.student * (int(slot.max(initial=0)) + 1) + slot
    order = np.argsort(draw * len(rarity) + rarity[responses.item], kind="stable")
    place = np.empty(len(order), np.int64)
    place[order] = np.arange(len(order)) - np.searchsorted(draw[order], draw[order])
    return numbered(slot, place)[1]
