"""Matching: each prompt is given one of the options."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from random import Random
from typing import ClassVar, Self

from quizzes.kinds.options import picks_in, read_picks, require_distinct
from quizzes.kinds.values import About, InvalidQuestion, Json, Mark, Reading, Value, those_set


@dataclass(frozen=True, slots=True)
class Matching:
    kind: ClassVar[str] = "matching"

    stem: str
    # Each a prompt and its match. Prompts may share a match.
    pairs: tuple[tuple[str, str], ...]
    # Options that match no prompt.
    extra: tuple[str, ...] = ()
    about: About = field(default_factory=About)
    all_or_nothing: bool = False

    def __post_init__(self) -> None:
        require_distinct((prompt for prompt, _ in self.pairs), "prompts")
        require_distinct(self.options, "matches")
        if len({match for _, match in self.pairs}) < 2:
            raise InvalidQuestion("The prompts cannot all have the same match.")

    @property
    def options(self) -> list[str]:
        # Sorted, so that their order tells nothing even before it is shuffled.
        return sorted({*(match for _, match in self.pairs), *self.extra})

    @property
    def key(self) -> list[int]:
        options = self.options
        return [options.index(match) for _, match in self.pairs]

    def shuffled(self, rng: Random) -> Self:
        return replace(self, pairs=tuple(rng.sample(self.pairs, len(self.pairs))))

    def shown(self) -> Json:
        prompts = [prompt for prompt, _ in self.pairs]
        return {"kind": self.kind, "stem": self.stem, "prompts": prompts, "options": self.options}

    @staticmethod
    def read(shown: Json, value: Value, decimal_mark: str = ".") -> Reading:
        return read_picks(shown, value, len(shown["prompts"]))

    def mark(self, reading: Reading) -> Mark:
        """The share of right pairs. Giving every prompt the same option earns nothing."""
        picks, key = picks_in(reading), self.key
        if (len(picks) > 1 and len(set(picks)) == 1) or (self.all_or_nothing and picks != key):
            return Mark(Fraction(0))
        return Mark(Fraction(sum(pick == right for pick, right in zip(picks, key, strict=False)), len(key)))

    def to_json(self) -> Json:
        pairs = [{"prompt": prompt, "match": match} for prompt, match in self.pairs]
        return {
            "kind": self.kind,
            "stem": self.stem,
            "pairs": pairs,
            "extra": list(self.extra),
            **those_set(all_or_nothing=self.all_or_nothing),
            **self.about.to_json(),
        }

    @classmethod
    def from_json(cls, data: Json) -> Self:
        pairs = tuple((pair["prompt"], pair["match"]) for pair in data.get("pairs", ()))
        return cls(
            data["stem"],
            pairs,
            tuple(data.get("extra", ())),
            About.from_json(data),
            data.get("all_or_nothing", False),
        )
