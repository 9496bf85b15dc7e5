"""A calculation: data drawn at a level, solved, and asked as a numeric or multiple-choice question."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from quizzes.calculations.answers import Answer, Count, Proportion, places, round_to
from quizzes.calculations.marking import Marking, marking_of
from quizzes.calculations.options import options_for
from quizzes.calculations.rounds import without_repeats
from quizzes.calculations.solution import Data, Degenerate, Level, Solution
from quizzes.kinds.choice import Choice
from quizzes.kinds.number_text import rounded
from quizzes.kinds.numeric import Numeric
from quizzes.kinds.values import About


@dataclass(frozen=True, slots=True, kw_only=True)
class Calculation:
    id: str
    title: str
    topic: str
    names: Sequence[str]
    ambiguous_names: Sequence[str]
    draws: Callable[[Random, Level], Data]
    solve: Callable[[Any], Solution]
    answer: Answer
    hard_answer: Answer

    def numeric(self, rng: Random, level: str | None = None) -> Numeric:
        question = next(self.variants(rng, Numeric.kind, level))
        assert isinstance(question, Numeric)
        return question

    def choice(self, rng: Random, level: str | None = None) -> Choice:
        question = next(self.variants(rng, Choice.kind, level))
        assert isinstance(question, Choice)
        return question

    def variants(
        self, rng: Random, kind: str = "numeric", level: str | None = None
    ) -> Iterator[Numeric | Choice]:
        """Endless. No `given` comes again until all have been used. Without a level, levels are mixed."""
        if kind not in (Numeric.kind, Choice.kind):
            raise ValueError(f'A calculation is asked as "numeric" or "choice", not as "{kind}".')
        return without_repeats(self.draws, lambda data, level: self.ask(data, rng, kind, level), rng, level)

    def ask(
        self, data: Data, rng: Random, kind: str, level: Level, *, present: bool = True
    ) -> Numeric | Choice:
        """The question on these very numbers. Raises Degenerate if it would be unfair."""
        answer = self.hard_answer if level == "hard" else self.answer
        try:
            solution = self.solve(data)
        except ZeroDivisionError:
            raise Degenerate("A denominator is zero.") from None
        marking = marking_of(solution, answer)
        about = About(
            explanation="\n\n".join([*solution.steps, _conclusion(marking, answer)]),
            concept=self.title,
            topic=self.topic,
            calculation=self.id,
            given=data.given,
        )
        stem = f"{data.present(rng)}\n\n{solution.question}" if present else solution.question
        if kind == Choice.kind:
            if not isinstance(answer, Count):
                stem += f" The options are rounded to {places(answer.decimals)}."
            return Choice(stem, options_for(marking, answer, solution.ceiling, rng), about)
        return Numeric(
            stem=f"{stem} {answer.instruction}",
            answer=marking.key,
            decimals=answer.decimals,
            tolerance=marking.tolerance,
            proportion=isinstance(answer, Proportion),
            mistakes=marking.mistakes,
            about=about,
        )


def _conclusion(marking: Marking, answer: Answer) -> str:
    key = f"**{rounded(marking.key, answer.decimals).replace('-', '−')}**"
    if round_to(marking.key, answer.decimals) == marking.key:
        sentence = f"The answer is {key}."
    else:
        sentence = f"Rounded to {places(answer.decimals)}, the answer is {key}."
    if marking.tolerance is None:
        return sentence
    return f"{sentence} Rounding along the way gives a slightly different value, which is also right."
