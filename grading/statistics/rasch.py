"""The Rasch model: the log-odds of a right answer are the student's ability less the item's difficulty.

Abilities are normal around 0 and are integrated out, each under a normal approximation of its posterior
(variational EM). That avoids the bias of estimating them jointly, and a round costs one pass over the answers
however sparse they are. Difficulties are drawn towards their mean, so an item that everybody got right has a
finite one.
"""

from dataclasses import dataclass

import numpy as np

from grading.statistics.responses import Floats, Responses, sums

_MOST_ROUNDS = 300
_SETTLED = 1e-4
# Gauss-Hermite points and weights for a standard normal.
_NODES = ((-(3**0.5), 1 / 6), (0.0, 2 / 3), (3**0.5, 1 / 6))
# Both spreads start at 1 logit and the items' centre at 0. Each guess counts as this many observations.
_PRIOR_WEIGHT = 2


@dataclass(frozen=True)
class RaschFit:
    # In logits. At 0, a student of average ability is right half of the time.
    difficulty: Floats
    error: Floats
    ability: Floats
    ability_spread: float


def chance(logits: Floats) -> Floats:
    return np.asarray((1 + np.tanh(logits / 2)) / 2)


def fit_rasch(responses: Responses) -> RaschFit:
    """Partial credit counts as that share of a right answer."""
    student, item, credit = responses.student, responses.item, responses.credit
    ability, difficulty = np.zeros(student.max() + 1), np.zeros(item.max() + 1)
    ability_doubt, difficulty_doubt = np.ones(len(ability)), np.ones(len(difficulty))
    ability_variance = difficulty_variance = 1.0

    def expected() -> tuple[Floats, Floats]:
        """Each answer's chance of being right, and that chance's slope."""
        centre, spread = ability[student] - difficulty[item], np.sqrt(ability_doubt)[student]
        right, slope = np.zeros(len(centre)), np.zeros(len(centre))
        for node, weight in _NODES:
            at_node = chance(centre + node * spread)
            right += weight * at_node
            slope += weight * at_node * (1 - at_node)
        return right, slope

    for _round in range(_MOST_ROUNDS):
        before = np.append(difficulty, ability_variance)
        right, slope = expected()
        difficulty_doubt = 1 / (sums(item, slope) + 1 / difficulty_variance)
        pull = _from_centre(difficulty) / difficulty_variance
        difficulty += ((sums(item, right - credit) - pull) * difficulty_doubt).clip(-1, 1)
        right, slope = expected()
        ability_doubt = 1 / (sums(student, slope) + 1 / ability_variance)
        ability += ((sums(student, credit - right) - ability / ability_variance) * ability_doubt).clip(-1, 1)
        # Moving both together changes no chance, and the steps above would only creep there.
        shift = (ability.sum() + _from_centre(difficulty).sum() * ability_variance / difficulty_variance) / (
            len(ability) + _PRIOR_WEIGHT * ability_variance / difficulty_variance
        )
        ability -= shift
        difficulty -= shift
        ability_variance = _variance(ability, ability_doubt)
        difficulty_variance = _variance(_from_centre(difficulty), difficulty_doubt)
        if np.abs(np.append(difficulty, ability_variance) - before).max() < _SETTLED:
            break
    return RaschFit(difficulty, np.sqrt(difficulty_doubt), ability, ability_variance**0.5)


def _from_centre(difficulty: Floats) -> Floats:
    return np.asarray(difficulty - difficulty.sum() / (len(difficulty) + _PRIOR_WEIGHT))


def _variance(deviations: Floats, doubts: Floats) -> float:
    return float(((deviations**2 + doubts).sum() + _PRIOR_WEIGHT) / (len(deviations) + _PRIOR_WEIGHT))
