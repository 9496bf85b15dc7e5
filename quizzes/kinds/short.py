"""Short answer: a word or phrase is typed."""

from dataclasses import dataclass, field
from typing import ClassVar, Self

from quizzes.kinds.free_text import FreeText
from quizzes.kinds.typed import Accepted
from quizzes.kinds.values import About, Json, Mark, Reading


@dataclass(frozen=True, slots=True)
class Short(FreeText):
    kind: ClassVar[str] = "short"

    accepted: Accepted
    about: About = field(default_factory=About)

    def mark(self, reading: Reading) -> Mark:
        return self.accepted.mark(reading.value or "")

    def to_json(self) -> Json:
        return {"kind": self.kind, "stem": self.stem, **self.accepted.to_json(), **self.about.to_json()}

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return cls(data["stem"], Accepted.from_json(data), About.from_json(data))
