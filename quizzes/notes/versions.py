"""Which card of a changed file is which card of its earlier version."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

Sides = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Matching:
    # For a new card's index, the earlier card's.
    earlier_of: dict[int, int]
    removed: list[int]


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())


# Never by likeness: "L1 penalty" and "L2 penalty" are alike.
_KEYS: tuple[Callable[[Sides], Hashable], ...] = (
    lambda sides: sides,
    lambda sides: _plain(sides[0]),
    # A short back, such as "yes" or "2", is shared by cards that have nothing else in common.
    lambda sides: _plain(sides[1]) if len(sides[1]) > 15 else object(),
    # The columns were swapped.
    lambda sides: frozenset(sides),
)


def match(earlier: Sequence[Sides], new: Sequence[Sides]) -> Matching:
    earlier_of: dict[int, int] = {}
    unmatched = dict.fromkeys(range(len(earlier)))
    for key in _KEYS:
        waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for index in unmatched:
            waiting[key(earlier[index])].append(index)
        for index, sides in enumerate(new):
            if index not in earlier_of and (same := waiting.get(key(sides))):
                earlier_of[index] = same.popleft()
                del unmatched[earlier_of[index]]
    return Matching(earlier_of, list(unmatched))
