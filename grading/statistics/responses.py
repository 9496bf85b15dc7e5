"""Marked answers as parallel arrays, so that students need not have had the same items."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]

# A variance below this is rounding error.
NO_SPREAD = 1e-12
_MOST_WAITING = 0.05


@dataclass(frozen=True)
class Responses:
    """One entry for each answer. Students and items are numbered from 0."""

    student: Ints
    item: Ints
    # From 0 to 1.
    credit: Floats
    points: Floats

    @classmethod
    def from_table(cls, credits: Floats, points: Floats | None = None) -> "Responses":
        """A row for each student and a column for each item, with NaN where it was not asked."""
        student, item = np.nonzero(~np.isnan(credits))
        return cls(
            student, item, credits[student, item], np.ones(len(item)) if points is None else points[item]
        )

    @cached_property
    def score(self) -> Floats:
        return self.credit * self.points

    @cached_property
    def rest(self) -> Floats:
        """For each answer, its student's share of the points on their other answers; NaN without any."""
        earned = sums(self.student, self.score)[self.student] - self.score
        # Rounded, so that equal scores tie whatever order they were added in.
        return ratio(earned, sums(self.student, self.points)[self.student] - self.points).round(12)


def sums(group: Ints, values: Floats | Flags | None = None, size: int = 0) -> Floats:
    """For each group, the sum of its values, or without values how many entries it has."""
    return np.bincount(group, values, size).astype(float)


def means(group: Ints, values: Floats, size: int = 0) -> Floats:
    return ratio(sums(group, values, size), sums(group, size=size))


def ratio(top: Floats, bottom: Floats) -> Floats:
    """NaN where there is nothing to divide by."""
    return np.asarray(top / np.where(np.abs(bottom) > NO_SPREAD, bottom, np.nan))


def numbered(*keys: Ints) -> tuple[Ints, Ints]:
    """Numbers the combinations of keys in order. Returns an entry that has each, and each entry's number."""
    combined = np.zeros(len(keys[0]), np.int64)
    for key in keys:
        combined = combined * (int(key.max(initial=0)) + 1) + key
    if (span := int(combined.max(initial=0)) + 1) <= 4 * len(combined):
        # A table of every possible combination saves sorting.
        is_met = np.zeros(span, bool)
        is_met[combined] = True
        numbers = (np.cumsum(is_met) - 1)[combined]
    else:
        numbers = np.unique(combined, return_inverse=True)[1]
    having = np.zeros(numbers.max(initial=-1) + 1, np.int64)
    having[numbers] = np.arange(len(numbers))
    return having, numbers


def known(value: float) -> float | None:
    """For JSON."""
    return None if np.isnan(value) else round(float(value), 6)


def is_marked_enough(item: Ints, waits: Flags) -> Flags:
    """For each answer. Those that wait for a marker are mostly wrong, so without them an item looks easy."""
    return np.asarray(~waits & (means(item, waits.astype(float))[item] <= _MOST_WAITING))
