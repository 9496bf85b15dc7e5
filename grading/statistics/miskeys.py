"""Finds the option that behaves like the key.

A right option tends to be popular, and to be chosen by stronger students. Neither is enough alone: a trap
is popular too, and a small class ranks its students poorly. So each option gets the likelihood of both
observations if it were the right one, and a rival must beat the key by a wide margin.
"""

from collections.abc import Collection
from math import log

import numpy as np

from grading.statistics.options import Choices
from grading.statistics.responses import Floats
from quizzes.evidence import FEWEST_RESPONSES

# How many times likelier the answers must be with the rival as the key.
_ODDS = 20
# How far a right option's students stand above the others, in standard deviations, and how much that varies.
_LEAD, _LEAD_SPREAD = 0.65, 0.25
# Wrong options differ too: a near miss draws better students than a wild guess.
_WRONG_SPREAD = 0.15
# A Dirichlet prior of 1 for each option, and this much more for the right one: 57% right, of four options.
_POPULARITY = 3


def better_key(choices: Choices, keys: Collection[int]) -> int | None:
    """`choices` has the options of one item, without those who left it blank."""
    rivals = [option for option in range(len(choices.standing)) if option not in keys]
    if not (rivals and keys) or choices.counts.sum() < FEWEST_RESPONSES:
        return None
    support = _from_popularity(choices) + _from_standing(choices)
    rival = max(rivals, key=lambda option: support[option])
    strongest = choices.by_group[:, -1]
    beats = (support[rival] - support[key] > log(_ODDS) and strongest[rival] > strongest[key] for key in keys)
    return rival if all(beats) else None


def _from_popularity(choices: Choices) -> Floats:
    return np.asarray(np.log(choices.counts[:, None] + np.arange(1, _POPULARITY + 1)).sum(axis=1))


def _from_standing(choices: Choices) -> Floats:
    """For each option, the log likelihood that its students lead the others, against that they do not."""
    # The constant keeps an option that nobody chose at "no evidence" and not at 0/0.
    weight = 1 / (_WRONG_SPREAD**2 + 1 / (choices.counts + 1e-6))
    others = weight.sum() - weight
    lead = choices.standing - ((weight * choices.standing).sum() - weight * choices.standing) / others
    noise = 1 / weight + 1 / others
    return _log_density(lead - _LEAD, noise + _LEAD_SPREAD**2) - _log_density(lead, noise)


def _log_density(deviation: Floats, variance: Floats) -> Floats:
    return np.asarray(-(deviation**2 / variance + np.log(variance)) / 2)
