"""Ways to answer a multiple-choice question while knowing nothing."""

from collections.abc import Sequence

from quizzes.notes.words import words_in

GUESSERS = ("longest", "shortest", "most shared", "fewest shared", "most alike", "least alike")


def guessed(stem: str, options: Sequence[str], key: int) -> tuple[float, ...]:
    """Each guesser's chance of picking the key, with ties broken at random."""
    asked = words_in(stem)
    words = [words_in(option) for option in options]
    alike = [0.0] * len(words)
    for one in range(len(words)):
        for other in range(one):
            if both := len(words[one] & words[other]):
                likeness = both / (len(words[one]) + len(words[other]) - both)
                alike[one] += likeness
                alike[other] += likeness
    measures: tuple[Sequence[float], ...] = (
        [len(option) for option in options],
        [len(each & asked) for each in words],
        alike,
    )
    return tuple(
        1 / values.count(values[key]) if values[key] == extreme else 0.0
        for values in measures
        for extreme in (max(values), min(values))
    )


class Balance:
    """How far each guesser is ahead of chance on the questions made so far."""

    # Enough to outweigh a small loss of relatedness, but never to call for a far-fetched option.
    _MAX_LEAD = 5.0

    def __init__(self, chance: float) -> None:
        self._chance = chance
        self._leads = [0.0] * len(GUESSERS)

    def cost(self, chances: Sequence[float]) -> float:
        return sum(lead * chance for lead, chance in zip(self._leads, chances, strict=True))

    def record(self, chances: Sequence[float]) -> None:
        self._leads = [
            max(-self._MAX_LEAD, min(self._MAX_LEAD, lead + chance - self._chance))
            for lead, chance in zip(self._leads, chances, strict=True)
        ]
