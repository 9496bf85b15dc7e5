"""Ordering: the options are put in sequence."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations
from math import comb
from random import Random
from typing import ClassVar, Self

from quizzes.kinds.options import picks_in, read_picks, require_distinct
from quizzes.kinds.values import About, Json, Mark, Reading, Value, those_set


@dataclass(frozen=True, slots=True)
class Ordering:
    kind: ClassVar[str] = "ordering"

    stem: str
    # In the right order.
    items: tuple[str, ...]
    about: About = field(default_factory=About)
    all_or_nothing: bool = False

    def __post_init__(self) -> None:
        require_distinct(self.items, "items")

    @property
    def options(self) -> list[str]:
        return sorted(self.items)

    @property
    def key(self) -> list[int]:
        options = self.options
        return [options.index(item) for item in self.items]

    def shuffled(self, rng: Random) -> Self:
        return self

    def shown(self) -> Json:
        return {"kind": self.kind, "stem": self.stem, "options": self.options}

    @staticmethod
    def read(shown: Json, value: Value, decimal_mark: str = ".") -> Reading:
        return read_picks(shown, value, len(shown["options"]))

    def mark(self, reading: Reading) -> Mark:
        """Pairs in the right order less those in the wrong one, so one slip does not cost everything."""
        picks, key = picks_in(reading), self.key
        if self.all_or_nothing:
            return Mark(Fraction(picks == key))
        ranks = [key.index(pick) for pick in picks if pick is not None and picks.count(pick) == 1]
        balance = sum(1 if first < second else -1 for first, second in combinations(ranks, 2))
        return Mark(Fraction(max(balance, 0), comb(len(key), 2)))

    def to_json(self) -> Json:
        key = {"items": list(self.items), **those_set(all_or_nothing=self.all_or_nothing)}
        return {"kind": self.kind, "stem": self.stem, **key, **self.about.to_json()}

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return cls(
            data["stem"],
            tuple(data.get("items", ())),
            About.from_json(data),
            data.get("all_or_nothing", False),
        )
