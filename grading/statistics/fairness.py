"""Whether the luck of the draw mattered: variants harder than their siblings, and students' whole draws."""

from dataclasses import dataclass
from math import exp, lgamma

import numpy as np

from grading.statistics.rasch import chance
from grading.statistics.responses import Flags, Floats, Ints, Responses, numbered, ratio, sums

FEWEST_FOR_HARDER_VARIANT = 5
MUCH_HARDER = 0.25
# The chance that any of the variants compared is pointed out when all are alike.
_FALSE_ALARMS = 0.02
HARDER_DRAW = 0.05
FEWEST_FOR_DRAWS = 10


@dataclass(frozen=True)
class HarderVariant:
    variant: int
    family: int
    responses: int
    share_right: float
    siblings_share_right: float


def harder_variants(credit: Floats, variant: Ints, family: Ints) -> list[HarderVariant]:
    """For each answer, its variant and that variant's family. The widest gap comes first.

    Variants are dealt at random, so their students are comparable and Fisher's exact test applies.
    """
    counts, right = sums(variant), sums(variant, credit)
    family_of = np.zeros(len(counts), np.int64)
    family_of[variant] = family
    others, others_right = sums(family)[family_of] - counts, sums(family, credit)[family_of] - right
    own, siblings = ratio(right, counts), ratio(others_right, others)
    compared = np.minimum(counts, others) >= FEWEST_FOR_HARDER_VARIANT
    found = [
        HarderVariant(
            int(each), int(family_of[each]), int(counts[each]), float(own[each]), float(siblings[each])
        )
        for each in np.flatnonzero(compared & (siblings - own >= MUCH_HARDER))
        if chance_of_so_few(*(round(side[each]) for side in (right, counts, others_right, others)))
        < _FALSE_ALARMS / compared.sum()
    ]
    return sorted(found, key=lambda each: each.share_right - each.siblings_share_right)


def chance_of_so_few(right: int, count: int, others_right: int, others: int) -> float:
    """The lower tail of the hypergeometric distribution."""
    all_right = right + others_right
    ways = _log_choose(count + others, all_right)
    return sum(
        exp(_log_choose(count, few) + _log_choose(others, all_right - few) - ways)
        for few in range(max(0, all_right - others), right + 1)
    )


def _log_choose(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)


@dataclass(frozen=True)
class Draws:
    """For each student, as shares of the quiz's points."""

    # What a student of average ability would score on their items.
    expected: Floats
    # How far that lies below the class's mean.
    handicap: Floats
    error: Floats

    @property
    def is_harder(self) -> Flags:
        return (self.handicap >= HARDER_DRAW) & (self.handicap > 2 * self.error)


def draws(responses: Responses, difficulty: Floats, error: Floats) -> Draws:
    """Given each item's Rasch difficulty and its standard error."""
    student, item = responses.student, responses.item
    right = chance(-difficulty)
    weight = np.nan_to_num(ratio(responses.points, sums(student, responses.points)[student]))
    expected = sums(student, weight * right[item])
    # Doubt about an item cancels as far as the rest of the class had it too.
    doubt = (error * right * (1 - right)) ** 2
    usual = sums(item, weight, len(doubt)) / len(expected)
    first, pair = numbered(student, item)
    own, had = sums(pair, weight), item[first]
    variance = sums(student[first], own * (own - 2 * usual[had]) * doubt[had]) + (usual**2 * doubt).sum()
    return Draws(expected, expected.mean() - expected, np.sqrt(variance.clip(0)))
