"""Endless variants, in rounds within which no set of numbers comes twice."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random
from typing import Protocol, TypeVar

from quizzes.calculations.solution import LEVELS, Degenerate, Level
from quizzes.kinds.values import Json


class Numbers(Protocol):
    @property
    def given(self) -> Json: ...


Drawn = TypeVar("Drawn", bound=Numbers)
Asked = TypeVar("Asked")

# A level is used up once a long run of draws brings nothing new: the more numbers it has shown, the longer.
_PATIENCE = 500
_PATIENCE_PER_DRAW_SEEN = 30
_MOST_MISSES = 50_000


def without_repeats(
    draws: Callable[[Random, Level], Drawn],
    ask: Callable[[Drawn, Level], Asked],
    rng: Random,
    level: str | None,
) -> Iterator[Asked]:
    """Either function may raise Degenerate. Without a level, levels are mixed."""
    levels = [each for each in LEVELS if level in (each, None)]
    if not levels:
        raise ValueError(f'The level must be "easy", "medium" or "hard", not "{level}".')

    def unused(level: Level, used: set[str]) -> Iterator[Asked]:
        seen: set[str] = set()
        misses = 0
        while misses < min(_PATIENCE + _PATIENCE_PER_DRAW_SEEN * len(seen), _MOST_MISSES):
            misses += 1
            with suppress(Degenerate):
                data = draws(rng, level)
                if (given := repr(data.given)) in seen:
                    continue
                seen.add(given)
                if given not in used:
                    question = ask(data, level)
                    used.add(given)
                    misses = 0
                    yield question

    def rounds() -> Iterator[Asked]:
        while True:
            used: set[str] = set()
            supplies = [unused(each, used) for each in levels]
            while supplies:
                supply = rng.choice(supplies)
                if question := next(supply, None):
                    yield question
                else:
                    supplies.remove(supply)
            if not used:
                raise RuntimeError("Every draw is degenerate.")

    return rounds()
