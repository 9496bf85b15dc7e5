"""From a student's share of the points in each quiz to their total and letter."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import floor
from operator import mul
from typing import NamedTuple

# Far above the error of floats, and far below any real difference between scores.
_SLACK = 1e-11


@dataclass(frozen=True)
class Part:
    """A category, or all the quizzes of a course that has none."""

    weight: float
    drop_lowest: int
    # What each of its quizzes is worth, by id. None is worth nothing.
    points: Mapping[int, float]


class Grade(NamedTuple):
    """Percentages are rounded to two places, and None while there is nothing to count."""

    total: float | None
    parts: list[float | None]
    dropped: list[int]


def grade(parts: Sequence[Part], shares: Mapping[int, float]) -> Grade:
    """A quiz that `shares` lacks is left out, and so is the weight of a part with no quiz left."""
    weighted = weights = 0.0
    percents: list[float | None] = []
    dropped: list[int] = []
    for part in parts:
        taken = [quiz for quiz in part.points if quiz in shares]
        if not taken:
            percents.append(None)
            continue
        worth = list(map(part.points.__getitem__, taken))
        earned = list(map(mul, map(shares.__getitem__, taken), worth))
        share, left_out = _best_without(min(part.drop_lowest, len(taken) - 1), earned, worth)
        dropped += [taken[index] for index in left_out]
        percents.append(percent(share))
        weighted += share * part.weight
        weights += part.weight
    return Grade(percent(weighted / weights) if weights else None, percents, dropped)


def percent(share: float) -> float:
    """Halves go up."""
    return floor((share + _SLACK) * 10_000 + 0.5) / 100


def letter(letters: Sequence[tuple[str, float]], total: float | None) -> str:
    """Given each letter with its least percent, highest first."""
    return "" if total is None else next((name for name, least in letters if total >= least), "")


def _best_without(count: int, earned: list[float], worth: list[float]) -> tuple[float, list[int]]:
    """The highest share that dropping `count` quizzes can leave, and their indices.

    Where quizzes differ in points, they need not be the lowest percentages: 50% of 100 points pulls down
    more than 0% of 2. Dinkelbach's iteration finds the best choice in a few sorts.
    """
    all_earned, all_worth = sum(earned), sum(worth)
    share = all_earned / all_worth
    while count:
        pull = [points - share * most for points, most in zip(earned, worth, strict=True)]
        worst = sorted(range(len(pull)), key=pull.__getitem__)[:count]
        before = share
        share = (all_earned - sum(earned[at] for at in worst)) / (all_worth - sum(worth[at] for at in worst))
        if share <= before + _SLACK:
            return share, worst
    return share, []
