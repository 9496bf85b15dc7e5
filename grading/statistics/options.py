"""Who chose each option."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from grading.statistics.responses import Floats, Ints, Responses, means, ratio, sums

GROUPS = 3
# An option earns its place if it draws this share of the students.
_USEFUL = 0.05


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

    def pooled(self, members: Sequence[Sequence[int]]) -> "Choices":
        """A row for each list of rows."""
        rows = np.array([row for its in members for row in its], int)
        into = np.repeat(np.arange(len(members)), [len(its) for its in members])
        by_group = np.zeros((len(members), GROUPS), int)
        np.add.at(by_group, into, self.by_group[rows])
        standing = sums(into, self.by_group[rows].sum(axis=1) * self.standing[rows], len(members))
        return Choices(by_group, standing / np.maximum(by_group.sum(axis=1), 1))


def unused_options(counts: Sequence[int], keys: Collection[int]) -> list[int]:
    """Wrong options that nobody chose, where a useful one, or one as good as its fellows, would have been."""
    wrong = [option for option in range(len(counts)) if option not in keys]
    if len(wrong) < 2:
        return []
    if_useful = (1 - _USEFUL) ** sum(counts)
    if_as_good = (1 - 1 / len(wrong)) ** sum(counts[option] for option in wrong)
    return [option for option in wrong if not counts[option]] if if_useful < 0.05 or if_as_good < 0.01 else []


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
