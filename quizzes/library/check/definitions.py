"""Whether a card's definition fits a confusable concept clearly better than its own."""

from collections.abc import Sequence

from quizzes.library.course import KnownConcept
from quizzes.library.kin import confusables
from quizzes.library.overlap import overlap

_MIN_LEAD = 0.12


def better_fit(back: str, senses: Sequence[KnownConcept]) -> tuple[KnownConcept, KnownConcept] | None:
    """The sense of the card's term, and the concept confused with it that the back describes."""
    own = max(overlap(back, sense) for sense in senses)
    pairs = [(sense, other) for sense in senses for other in confusables(sense)]
    best = max(pairs, key=lambda pair: overlap(back, pair[1]))
    return best if overlap(back, best[1]) - own >= _MIN_LEAD else None
