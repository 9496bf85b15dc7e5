"""The calculations that a concept brings in."""

from collections.abc import Sequence

from quizzes.calculations.catalogue import Calculation, calculations_for
from quizzes.notes.terms import term_of


def calculations_of(front: str, back: str, aliases: Sequence[str]) -> list[Calculation]:
    return calculations_for([term_of(front), *aliases], f"{front}\n{back}")
