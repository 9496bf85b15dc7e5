"""Cloze: the gaps in a text are filled in."""

import json
import re
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count
from random import Random
from typing import ClassVar, Self

from quizzes.kinds.typed import Accepted
from quizzes.kinds.values import About, InvalidQuestion, Json, Mark, Reading, Value, WrongValueType, those_set

GAP = re.compile(r"(?:\\?_){5,}")


def numbered_gaps(stem: str) -> str:
    numbers = count(1)
    return GAP.sub(lambda gap: rf"\_\_\_({next(numbers)})\_\_\_", stem)


def with_menus(shown: Json) -> str:
    """The stem for paper, where a gap's menu is listed below the text."""
    menus = (
        f"({number}) {' / '.join(menu)}" for number, menu in enumerate(shown.get("menus", ()), 1) if menu
    )
    return "\n\n".join([numbered_gaps(shown["stem"]), *menus])


@dataclass(frozen=True, slots=True)
class Cloze:
    kind: ClassVar[str] = "cloze"

    # With _____ for each gap.
    stem: str
    gaps: tuple[Accepted, ...]
    about: About = field(default_factory=About)

    def __post_init__(self) -> None:
        if not self.gaps or len(GAP.findall(self.stem)) != len(self.gaps):
            raise InvalidQuestion("The text needs at least one gap, and answers for each of its gaps.")

    def shuffled(self, rng: Random) -> Self:
        return self

    def shown(self) -> Json:
        # Sorted, so that their order tells nothing.
        menus = [sorted(gap.menu) for gap in self.gaps]
        shown = {"kind": self.kind, "stem": self.stem, "gap_count": len(self.gaps)}
        return shown | those_set(menus=any(menus) and menus)

    @staticmethod
    def read(shown: Json, value: Value, decimal_mark: str = ".") -> Reading:
        if value is None:
            return Reading()
        texts = [value] if isinstance(value, str) else value
        if not (
            isinstance(texts, list)
            and len(texts) == shown["gap_count"]
            and all(type(t) is str for t in texts)
        ):
            raise WrongValueType(f"The value must be a list of {shown['gap_count']} texts, one for each gap.")
        typed = [str(text).strip() for text in texts]
        return Reading(json.dumps(typed), "; ".join(typed)) if any(typed) else Reading()

    def mark(self, reading: Reading) -> Mark:
        total = sum(gap.weight for gap in self.gaps)
        typed = json.loads(reading.value or "[]")
        marks = [
            gap.mark(text, index, gap.weight / total)
            for index, (gap, text) in enumerate(zip(self.gaps, typed, strict=False))
        ]
        return Mark(
            sum((mark.credit for mark in marks), Fraction(0)),
            " ".join(mark.feedback for mark in marks if mark.feedback),
            tuple(doubt for mark in marks for doubt in mark.doubts),
        )

    def to_json(self) -> Json:
        gaps = [gap.to_json() for gap in self.gaps]
        return {"kind": self.kind, "stem": self.stem, "gaps": gaps, **self.about.to_json()}

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return cls(data["stem"], tuple(map(Accepted.from_json, data.get("gaps", ()))), About.from_json(data))
