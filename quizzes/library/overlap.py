"""How far a text's words are those in which the course describes a concept. Rare words count most."""

from collections import Counter
from collections.abc import Mapping
from functools import cache, lru_cache
from math import hypot, log

from quizzes.library.course import KnownConcept, concepts
from quizzes.notes.words import GENERAL, words_in

Weights = Mapping[str, float]


def overlap(text: str, concept: KnownConcept) -> float:
    """A cosine, from 0 to 1."""
    described = _described(concept)
    return sum(weight * described.get(word, 0) for word, weight in _weights(text).items())


@cache
def _described(concept: KnownConcept) -> Weights:
    return _weights(f"{concept.definition} {concept.explanation}")


@lru_cache(maxsize=2048)
def _weights(text: str) -> Weights:
    uses = _uses()
    weights = {word: log(len(concepts()) / (1 + uses[word])) for word in sorted(words_in(text) - GENERAL)}
    length = hypot(*weights.values())
    return {word: weight / length for word, weight in weights.items()}


@cache
def _uses() -> Counter[str]:
    return Counter(word for each in concepts() for word in words_in(f"{each.definition} {each.explanation}"))
