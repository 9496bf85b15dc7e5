"""True or false: a statement is judged."""

from dataclasses import dataclass
from random import Random
from typing import ClassVar, Self

from quizzes.kinds.choice import Choice
from quizzes.kinds.options import Option, options_from_json
from quizzes.kinds.values import About, InvalidQuestion, Json


@dataclass(frozen=True, slots=True)
class TrueFalse(Choice):
    kind: ClassVar[str] = "true_false"

    def __post_init__(self) -> None:
        texts = [option.text for option in self.options]
        if texts != ["True", "False"] or sum(option.correct for option in self.options) != 1:
            raise InvalidQuestion("The options must be True and False, and exactly one of them right.")
        self._check_weights()

    @classmethod
    def of(cls, statement: str, is_true: bool, about: About) -> Self:
        return cls(statement, (Option("True", is_true), Option("False", not is_true)), about)

    def shuffled(self, rng: Random) -> Self:
        return self

    @classmethod
    def from_json(cls, data: Json) -> Self:
        options = sorted(options_from_json(data), key=lambda option: option.text != "True")
        return cls(data["stem"], tuple(options), About.from_json(data))
