"""Select all that apply. Ticking everything, or nothing, earns nothing."""

from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, Self

from quizzes.kinds.choice import Choice
from quizzes.kinds.options import options_from_json, picks_in, read_picks
from quizzes.kinds.values import About, InvalidQuestion, Json, Mark, Reading, Value, those_set


@dataclass(frozen=True, slots=True)
class Multiple(Choice):
    kind: ClassVar[str] = "multiple"

    all_or_nothing: bool = False

    @property
    def is_weighted(self) -> bool:
        return any(option.weight is not None for option in self.options)

    def _check_weights(self) -> None:
        if not self.is_weighted:
            if all(option.correct for option in self.options) and not self.all_or_nothing:
                raise InvalidQuestion("At least one option must be wrong.")
        elif any(
            (weight > 0) != each.correct for weight, each in zip(self.weights, self.options, strict=True)
        ):
            raise InvalidQuestion("Each right option needs a credit above 0, and no other may have one.")
        elif sum(weight for weight in self.weights if weight > 0) < 1:
            raise InvalidQuestion("The credits of the right options must add up to 100%.")

    @property
    def weights(self) -> list[Fraction]:
        """Unless they are given: the right options share 100%, and the wrong ones -100%."""
        if self.is_weighted:
            return [option.weight or Fraction(0) for option in self.options]
        right = sum(option.correct for option in self.options)
        return [Fraction(1, right if each.correct else right - len(self.options)) for each in self.options]

    @staticmethod
    def read(shown: Json, value: Value, decimal_mark: str = ".") -> Reading:
        return read_picks(shown, value)

    def mark(self, reading: Reading) -> Mark:
        picks = set(picks_in(reading))
        ticked = [option for index, option in enumerate(self.options) if index in picks]
        feedback = "\n\n".join(each.feedback for each in ticked if each.feedback and not each.correct)
        if self.all_or_nothing:
            return Mark(Fraction(ticked == [option for option in self.options if option.correct]), feedback)
        credit = sum(weight for index, weight in enumerate(self.weights) if index in picks)
        return Mark(Fraction(min(max(credit, 0), 1)), feedback)

    def to_json(self) -> Json:
        return Choice.to_json(self) | those_set(all_or_nothing=self.all_or_nothing)

    @classmethod
    def from_json(cls, data: Json) -> Self:
        settings = (data.get(name, False) for name in ("keeps_order", "all_or_nothing"))
        return cls(data["stem"], options_from_json(data), About.from_json(data), *settings)
