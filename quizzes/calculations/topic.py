"""A topic collects the calculations of one module, in the order they are written."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

from quizzes.calculations.answers import Answer
from quizzes.calculations.calculation import Calculation
from quizzes.calculations.solution import Data, Level, Solution

D = TypeVar("D", bound=Data)


@dataclass(frozen=True, slots=True)
class Topic:
    title: str
    # Phrases that show a card to be about this topic, beyond those of machine learning at large.
    cues: Sequence[str] = ()
    calculations: list[Calculation] = field(default_factory=list)

    def calculation(
        self,
        id: str,
        title: str,
        *,
        draws: Callable[[Random, Level], D],
        answer: Answer,
        hard_answer: Answer | None = None,
        names: Sequence[str] = (),
        ambiguous_names: Sequence[str] = (),
    ) -> Callable[[Callable[[D], Solution]], Callable[[D], Solution]]:
        """A concept brings the calculation in by one of `names`, or by one of `ambiguous_names` and a cue."""

        def register(solve: Callable[[D], Solution]) -> Callable[[D], Solution]:
            self.calculations.append(
                Calculation(
                    id=id,
                    title=title,
                    topic=self.title,
                    names=names,
                    ambiguous_names=ambiguous_names,
                    draws=draws,
                    solve=solve,
                    answer=answer,
                    hard_answer=hard_answer or answer,
                )
            )
            return solve

        return register
