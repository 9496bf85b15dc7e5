"""Select all that apply. Ticking everything, or nothing, earns nothing."""

from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from quizzes.kinds.choice import Choice
from quizzes.kinds.options import picks_in, read_picks
from quizzes.kinds.values import InvalidQuestion, Json, Mark, Reading, Value


@dataclass(frozen=True, slots=True)
class Multiple(Choice):
    kind: ClassVar[str] = "multiple"

    def __post_init__(self) -> None:
        Choice.__post_init__(self)
        if all(option.correct for option in self.options):
            raise InvalidQuestion("At least one option must be wrong.")

    @staticmethod
    def read(shown: Json, value: Value, decimal_mark: str = ".") -> Reading:
        return read_picks(shown, value)

    def mark(self, reading: Reading) -> Mark:
        """The share of the right options that are ticked, less the share of the wrong ones."""
        picks = set(picks_in(reading))
        ticked = [option for index, option in enumerate(self.options) if index in picks]
        right = sum(option.correct for option in self.options)
        credit = sum(
            Fraction(1, right) if each.correct else -Fraction(1, len(self.options) - right) for each in ticked
        )
        feedback = "\n\n".join(each.feedback for each in ticked if each.feedback and not each.correct)
        return Mark(max(Fraction(credit), Fraction(0)), feedback)
