"""A problem: three calculations asked about one draw."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from quizzes.calculations.calculation import Calculation
from quizzes.calculations.rounds import without_repeats
from quizzes.calculations.solution import Data, Level
from quizzes.kinds.numeric import Numeric
from quizzes.kinds.parts import Part, Parts
from quizzes.kinds.values import About

# The same in every problem, so that each student's quiz is worth the same whichever they draw.
PARTS = 3


@dataclass(frozen=True, slots=True)
class Step:
    calculation: Calculation
    # A formula over the earlier answers, a and b. It is a function where it needs the draw's numbers too.
    follows: str | Callable[[Any], str] = ""


@dataclass(frozen=True, slots=True)
class Problem:
    id: str
    title: str
    draws: Callable[[Random, Level], Data]
    steps: tuple[Step, Step, Step]

    @property
    def topic(self) -> str:
        return self.steps[-1].calculation.topic

    def variants(self, rng: Random, kind: str = Parts.kind, level: str | None = None) -> Iterator[Parts]:
        return without_repeats(self.draws, lambda data, level: self._ask(data, rng, level), rng, level)

    def _ask(self, data: Data, rng: Random, level: Level) -> Parts:
        parts = []
        for step in self.steps:
            question = step.calculation.ask(data, rng, Numeric.kind, level, present=False)
            assert isinstance(question, Numeric)
            parts.append(
                Part(question, step.follows if isinstance(step.follows, str) else step.follows(data))
            )
        about = About(concept=self.title, topic=self.topic, calculation=self.id, given=data.given)
        return Parts(data.present(rng), tuple(parts), about)
