"""Tries an instructor's calculation on many draws before any student meets it."""

import time
from dataclasses import dataclass
from random import Random

from quizzes.calculations.own.calculation import Faulty, Indistinct, OwnCalculation, Unmet
from quizzes.kinds.numeric import Numeric

DRAWS = 500
# Conditions may rule out all but one draw in this many.
RAREST = 20
# CPU seconds. Ordinary calculations take a tenth of this.
TIME_LIMIT = 2


@dataclass(frozen=True, slots=True)
class Trial:
    sample: Numeric
    draws: int
    distinct: int
    # Left out because a mistake would have been marked right.
    indistinct: int


def run_trial(calculation: OwnCalculation, rng: Random, draws: int = DRAWS) -> Trial:
    """Raises Faulty, with the draw that shows it."""
    if hidden := calculation.hidden_variables():
        gaps = ", ".join(f"{{{{{name}}}}}" for name in hidden)
        raise Faulty("stem", f"The answer depends on a number that the question does not show. Add {gaps}.")
    by_stem: dict[str, Numeric] = {}
    tried = indistinct = 0
    deadline = time.thread_time() + TIME_LIMIT
    for _ in range(draws * RAREST):
        if time.thread_time() > deadline:
            raise Faulty("variables", "This takes too long to work out. Use fewer or simpler formulas.")
        try:
            draw = calculation.draw(rng)
            tried += 1
            question = calculation.ask(draw)
        except Unmet:
            continue
        except Indistinct:
            indistinct += 1
            clash = draw
        else:
            if not question.is_near(by_stem.setdefault(question.stem, question).answer, question.answer):
                raise Faulty(
                    "stem", "The same question has two answers. Show more of its numbers.", draw.values
                )
        if tried == draws:
            break
    if tried < draws / 2:
        raise Faulty("conditions", "These rule out nearly every draw. Narrow the ranges instead.")
    if indistinct > tried / 2:
        problem = "A mistake is so near the answer that it would be marked right, as in most draws."
        raise Faulty("mistakes", problem, clash.values)
    if all(abs(question.answer) <= question.margin for question in by_stem.values()):
        raise Faulty("within", "An answer of 0 would be right in every draw. Ask for more digits.")
    return Trial(next(iter(by_stem.values())), tried, len(by_stem), indistinct)
