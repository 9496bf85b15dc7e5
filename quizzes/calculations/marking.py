"""From a solution to a key, a tolerance and mistakes that can all be told apart."""

import math
from dataclasses import dataclass
from fractions import Fraction

from quizzes.calculations.answers import Answer, Count, Proportion, is_possible, round_to
from quizzes.calculations.solution import Degenerate, Solution, as_fraction
from quizzes.kinds.numeric import Mistake


@dataclass(frozen=True, slots=True)
class Marking:
    key: Fraction
    # None where half a unit of the last place is enough.
    tolerance: Fraction | None
    # Values no further apart than this could be taken for one another once rounded.
    clearance: Fraction
    mistakes: tuple[Mistake, ...]


def marking_of(solution: Solution, answer: Answer) -> Marking:
    key = as_fraction(solution.value)
    half_unit = Fraction(1, 2 * 10**answer.decimals)
    if not is_possible(key, answer):
        raise Degenerate("The key does not suit the answer type.")
    if (key * 10**answer.decimals).denominator == 2:
        raise Degenerate("The key sits on a rounding tie.")
    tolerance = _widened(solution, key, answer.decimals, half_unit)
    clearance = half_unit if isinstance(answer, Count) else half_unit + (tolerance or half_unit)

    mistakes: list[Mistake] = []
    for feedback, number in {**solution.mistakes, **solution.droppable_mistakes}.items():
        value = as_fraction(number)
        taken = [key, *(mistake.value for mistake in mistakes)]
        # For a proportion, a typed 30 is read as 30%.
        readings = (value, value / 100) if isinstance(answer, Proportion) and value > 1 else (value,)
        if all(abs(reading - other) > clearance for reading in readings for other in taken):
            mistakes.append(Mistake(value, feedback))
        elif feedback in solution.mistakes:
            raise Degenerate(f"This mistake cannot be told from the key or from another: {feedback}")
    if not mistakes:
        raise Degenerate("No mistake is left.")
    return Marking(key, tolerance, clearance, tuple(mistakes))


def _widened(solution: Solution, key: Fraction, decimals: int, half_unit: Fraction) -> Fraction | None:
    gaps = (
        abs(typed - key)
        for other in solution.also_right
        for typed in (as_fraction(other), round_to(other, decimals))
    )
    widest = max(gaps, default=0)
    if widest <= half_unit:
        return None
    if widest >= 3 * half_unit:
        raise Degenerate("An answer two units from the rounded key could be marked right.")
    scale = 10 ** (decimals + 2)
    return Fraction(math.ceil(widest * scale), scale)
