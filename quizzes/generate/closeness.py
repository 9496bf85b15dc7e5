"""How near cards are in meaning, by their sentence embeddings. Without the model, nothing is near."""

from collections.abc import Sequence

from quizzes.generate import meaning
from quizzes.generate.entries import Entry
from quizzes.notes.cards import PICTURE

# Bounds on the work for one card, which keep the whole linear.
_WINDOW = 1000
_MAX_NEAREST = 20


class Closeness:
    """An index over entries, in the order of the notes."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._vectors = meaning.embed([gist(entry) for entry in entries])

    def nearest(self, place: int) -> list[int]:
        if self._vectors is None:
            return []
        start = max(0, min(place - _WINDOW // 2, len(self._vectors) - _WINDOW))
        scores = self._vectors[start : start + _WINDOW] @ self._vectors[place]
        return [start + other for other in (-scores).argsort()[: _MAX_NEAREST + 1].tolist()]

    def between(self, place: int, others: list[int]) -> list[float]:
        if self._vectors is None:
            return [0.0] * len(others)
        scores: list[float] = (self._vectors[others] @ self._vectors[place]).tolist()
        return scores


def gist(entry: Entry) -> str:
    # The model reads English, and takes any two words of another script to be alike.
    if entry.is_gloss and entry.term:
        return " ".join(side for side in (entry.term, entry.statement) if side.isascii()) or entry.statement
    return PICTURE.sub(
        "", f"{entry.term}: {entry.statement}" if entry.term else f"{entry.stem} {entry.statement}"
    )


def leads(text: str, own: str, others: Sequence[str]) -> list[float] | None:
    """How much nearer the text is to its own than to each of the others; None without the model."""
    vectors = meaning.embed([text, own, *others])
    if vectors is None:
        return None
    to_own, *to_others = (vectors[1:] @ vectors[0]).tolist()
    return [to_own - each for each in to_others]
