"""The best way to take a run of lines as fronts, backs and strays, by dynamic programming."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from math import inf


class Role(IntEnum):
    FRONT = 0
    BACK = 1
    WRAPPED = 2
    STRAY = 3
    # A stray between a front and its back.
    INTRUDER = 4


@dataclass(frozen=True, slots=True)
class Alignment:
    roles: list[Role]
    score: float
    # For each line, how much worse the best alignment is that gives it another role.
    margins: list[float]


Scores = tuple[float, float, float, float, float]


def align(scores: Sequence[Scores]) -> Alignment:
    """`scores` says, for each line, how well it fits each role."""
    # best[i][role]: the best score of the lines up to i, if line i has that role.
    best: list[Scores] = []
    front, back, wrapped, stray, intruder = -inf, -inf, -inf, 0.0, -inf
    for as_front, as_back, as_wrapped, as_stray, as_intruder in scores:
        in_back, open_card = max(back, wrapped), max(front, intruder)
        closed = max(in_back, stray)
        front, back, wrapped = closed + as_front, open_card + as_back, in_back + as_wrapped
        stray, intruder = closed + as_stray, open_card + as_intruder
        best.append((front, back, wrapped, stray, intruder))
    score = max(back, wrapped, stray)

    # Backwards, the same for the lines after i. Ties go to the first role that can precede the one chosen.
    roles: list[Role] = []
    margins: list[float] = []
    open_card, in_back, closed = -inf, 0.0, 0.0
    allowed = _BEFORE[Role.STRAY]
    for upto, (as_front, as_back, as_wrapped, as_stray, as_intruder) in zip(
        best[::-1], scores[::-1], strict=True
    ):
        role = max(allowed, key=upto.__getitem__)
        totals = [
            upto[0] + open_card,
            upto[1] + in_back,
            upto[2] + in_back,
            upto[3] + closed,
            upto[4] + open_card,
        ]
        totals[role] = -inf
        roles.append(role)
        margins.append(score - max(totals))
        allowed = _BEFORE[role]
        closed = max(as_front + open_card, as_stray + closed)
        open_card, in_back = (
            max(as_back + in_back, as_intruder + open_card),
            max(closed, as_wrapped + in_back),
        )
    return Alignment(roles[::-1], score, margins[::-1])


_BEFORE = {
    Role.FRONT: (Role.STRAY, Role.BACK, Role.WRAPPED),
    Role.BACK: (Role.FRONT, Role.INTRUDER),
    Role.WRAPPED: (Role.BACK, Role.WRAPPED),
    Role.STRAY: (Role.STRAY, Role.BACK, Role.WRAPPED),
    Role.INTRUDER: (Role.FRONT, Role.INTRUDER),
}
