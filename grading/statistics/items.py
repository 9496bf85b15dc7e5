"""Each item's difficulty and discrimination."""

from dataclasses import dataclass

import numpy as np

from grading.statistics.responses import Flags, Floats, Ints, Responses, means, ratio, sums
from quizzes.evidence import FEWEST_RESPONSES

# One-sided, 1 in 200.
_SURELY_NEGATIVE = -2.58


@dataclass(frozen=True)
class ItemStatistics:
    responses: Floats
    # The mean credit: the share right.
    difficulty: Floats
    # The correlation of credit with the rest of the score; NaN where either does not vary.
    discrimination: Floats

    @property
    def works_backwards(self) -> Flags:
        """Where strong students do worse than weak ones, by more than chance explains."""
        fisher = np.arctanh(self.discrimination.clip(-0.999, 0.999))
        z = fisher * np.sqrt(np.maximum(self.responses - 3, 0))
        return np.asarray((self.responses >= FEWEST_RESPONSES) & (z < _SURELY_NEGATIVE))


def item_statistics(responses: Responses, item: Ints | None = None, size: int = 0) -> ItemStatistics:
    """`item` pools the answers in another way, such as by slot."""
    item = responses.item if item is None else item
    counts = sums(item, size=size)
    usable = ~np.isnan(responses.rest)
    correlations = _correlations(item[usable], responses.credit[usable], responses.rest[usable], len(counts))
    return ItemStatistics(counts, means(item, responses.credit, size), correlations)


def _correlations(group: Ints, x: Floats, y: Floats, size: int) -> Floats:
    x, y = x - means(group, x)[group], y - means(group, y)[group]
    spread = np.sqrt(sums(group, x * x, size) * sums(group, y * y, size))
    return ratio(sums(group, x * y, size), spread).clip(-1, 1)
