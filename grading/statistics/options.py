"""Who chose each option."""

from dataclasses import dataclass
from math import ceil, log

import numpy as np

from grading.statistics.responses import Floats, Ints, Responses, means, ratio, sums

GROUPS = 3
# An option is of no use if it draws fewer than 5%. Nobody in this many shows that, 19 times in 20.
FEWEST_FOR_UNUSED_OPTION = ceil(log(0.05) / log(1 - 0.05))


@dataclass(frozen=True)
class Choices:
    """A row for each option."""

    # How many chose it among the weakest, the middle and the strongest third.
    by_group: Ints
    # The mean standing of those who chose it, in standard deviations; 0 if nobody did.
    standing: Floats

    @property
    def counts(self) -> Ints:
        return np.asarray(self.by_group.sum(axis=1))

    def of(self, options: slice) -> "Choices":
        return Choices(self.by_group[options], self.standing[options])


def choices(responses: Responses, option: Ints, size: int) -> Choices:
    """`option` is what each answer chose, numbered through all the items.

    Students are ranked among those who had the item, by their other answers: its own key may be wrong.
    """
    item, rest = responses.item, np.nan_to_num(responses.rest)
    deviation = rest - means(item, rest)[item]
    standing = np.nan_to_num(ratio(deviation, np.sqrt(means(item, deviation**2))[item]))
    by_group = np.bincount(option * GROUPS + _thirds(item, rest), minlength=size * GROUPS)
    return Choices(by_group.reshape(size, GROUPS), np.nan_to_num(means(option, standing, size)))


def _thirds(item: Ints, rest: Floats) -> Ints:
    """Students with equal scores stay together, in the third that their middle rank falls in."""
    span = np.ptp(rest) + 1 if len(rest) else 1
    _values, tie, sizes = np.unique(item * span + rest, return_inverse=True, return_counts=True)
    counts = sums(item)
    rank = (np.cumsum(sizes) - sizes / 2)[tie] - (np.cumsum(counts) - counts)[item]
    return np.asarray(GROUPS * rank / counts[item]).astype(np.int64)
