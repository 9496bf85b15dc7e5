"""From a student's share of the points in each quiz to their total and letter."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import floor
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
        taken, worth, earned = [], [], []
        for quiz, points in part.points.items():
            if quiz in shares:
                taken.append(quiz)
                worth.append(points)
                earned.append(shares[quiz] * points)
        if not taken:
            percents.append(None)
            continue
        if part.drop_lowest and len(taken) > 1:
            share, left_out = _best_without(min(part.drop_lowest, len(taken) - 1), earned, worth)
            dropped += map(taken.__getitem__, left_out)
        else:
            share = sum(earned) / sum(worth)
        percents.append(percent(share))
        weighted += share * part.weight
        weights += part.weight
    return Grade(percent(weighted / weights) if weights else None, percents, dropped)


def percent(share: float) -> float:
    """Halves go up."""
    return floor((share + _SLACK) * 10_000 + 0.5) / 100


def letter(letters: Sequence[tuple[str, float]], total: float | None) -> str:
    """Given each letter with its least percent, highest first."""
    if total is not None:
        for name, least in letters:
            if total >= least:
                return name
    return ""


def _best_without(count: int, earned: list[float], worth: list[float]) -> tuple[float, list[int]]:
    """The highest share that dropping `count` quizzes can leave, and their indices.

    Where quizzes differ in points, they need not be the lowest percentages: 50% of 100 points pulls down
    more than 0% of 2. Dinkelbach's iteration finds the best choice in a few sorts.
    """
    all_earned, all_worth = sum(earned), sum(worth)
    if worth.count(worth[0]) == len(worth):
        worst = sorted(range(len(earned)), key=earned.__getitem__)[:count]
        return (all_earned - sum(map(earned.__getitem__, worst))) / (all_worth - count * worth[0]), worst
    share = all_earned / all_worth
    while True:
        pull = [points - share * most for points, most in zip(earned, worth, strict=True)]
        worst = sorted(range(len(pull)), key=pull.__getitem__)[:count]
        before = share
        share = (all_earned - sum(earned[at] for at in worst)) / (all_worth - sum(worth[at] for at in worst))
        if share <= before + _SLACK:
            return share, worst
