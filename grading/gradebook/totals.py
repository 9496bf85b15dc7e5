"""From a student's share of the points in each quiz to their total and letter."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import floor
from typing import NamedTuple

# Far above the error of floats, and far below any real difference between scores.
_SLACK = 1e-9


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
        taken = [(shares[quiz], worth, quiz) for quiz, worth in part.points.items() if quiz in shares]
        if not taken:
            percents.append(None)
            continue
        if count := min(part.drop_lowest, len(taken) - 1):
            taken = _least_useful_first(taken, count)
            dropped += [quiz for _share, _worth, quiz in taken[:count]]
        share = _share_of(taken[count:])
        percents.append(percent(share))
        weighted += share * part.weight
        weights += part.weight
    return Grade(percent(weighted / weights) if weights else None, percents, dropped)


def percent(share: float) -> float:
    """Halves go up."""
    return floor((share + _SLACK / 100) * 10_000 + 0.5) / 100


def letter(letters: Sequence[tuple[str, float]], total: float | None) -> str:
    """Given each letter with its least percent, highest first."""
    return "" if total is None else next((name for name, least in letters if total >= least), "")


_Taken = list[tuple[float, float, int]]


def _share_of(taken: _Taken) -> float:
    earned = possible = 0.0
    for share, worth, _quiz in taken:
        earned += share * worth
        possible += worth
    return earned / possible


def _least_useful_first(taken: _Taken, count: int) -> _Taken:
    """Orders them so that dropping the first `count` leaves the highest share.

    Where quizzes differ in points, that need not be the lowest percentages: 50% of 100 points pulls down
    more than 0% of 2. Dinkelbach's iteration finds the best choice in a few sorts.
    """
    taken = sorted(taken)
    if len({worth for _share, worth, _quiz in taken}) == 1:
        return taken
    best = _share_of(taken[count:])
    while True:
        other = sorted(taken, key=lambda each: (each[0] - best) * each[1])
        share = _share_of(other[count:])
        if share <= best + _SLACK / 1000:
            return taken
        taken, best = other, share
