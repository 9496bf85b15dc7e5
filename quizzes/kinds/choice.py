"""Multiple choice: one option is picked."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from random import Random
from typing import ClassVar, Self

from quizzes.kinds.options import Option, options_from_json, require_distinct
from quizzes.kinds.values import About, InvalidQuestion, Json, Mark, Reading, Value, WrongValueType, those_set


@dataclass(frozen=True, slots=True)
class Choice:
    kind: ClassVar[str] = "choice"

    stem: str
    options: tuple[Option, ...]
    about: About = field(default_factory=About)
    # For options such as "both of the above".
    keeps_order: bool = False

    def __post_init__(self) -> None:
        require_distinct((option.text for option in self.options), "options")
        if not any(option.correct for option in self.options):
            raise InvalidQuestion("Mark the right option.")
        self._check_weights()

    def _check_weights(self) -> None:
        for option in self.options:
            if option.weight is not None and not (
                option.weight == 1 if option.correct else 0 <= option.weight < 1
            ):
                raise InvalidQuestion("A right option earns 100%, and any other from 0 to less than 100%.")

    @property
    def weights(self) -> list[Fraction]:
        return [option.weight or Fraction(option.correct) for option in self.options]

    def shuffled(self, rng: Random) -> Self:
        if self.keeps_order:
            return self
        return replace(self, options=tuple(rng.sample(self.options, len(self.options))))

    def shown(self) -> Json:
        options = [option.text for option in self.options]
        return {
            "kind": self.kind,
            "stem": self.stem,
            "options": options,
            **those_set(keeps_order=self.keeps_order),
        }

    @staticmethod
    def read(shown: Json, value: Value, decimal_mark: str = ".") -> Reading:
        if value is None:
            return Reading()
        count = len(shown["options"])
        if type(value) is not int or not 0 <= value < count:
            raise WrongValueType(
                f"The value must be an option's index: a whole number from 0 to {count - 1}."
            )
        return Reading(str(value), shown["options"][value])

    def mark(self, reading: Reading) -> Mark:
        if reading.value is None:
            return Mark(Fraction(0))
        option = self.options[int(reading.value)]
        return Mark(option.weight or Fraction(option.correct), option.feedback)

    def to_json(self) -> Json:
        options = [option.to_json() for option in self.options]
        return {**self.shown(), "options": options, **self.about.to_json()}

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return cls(
            data["stem"], options_from_json(data), About.from_json(data), data.get("keeps_order", False)
        )
