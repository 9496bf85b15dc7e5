"""How far a text's words are those in which the course describes a concept. Rare words count most."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from math import hypot, log

from quizzes.library.course import KnownConcept, by_term, concepts
from quizzes.library.names import named_in
from quizzes.notes.words import GENERAL, NEGATIONS, roots

Weights = Mapping[str, float]

_BETWEEN_CLAUSES = re.compile(r",? (?:whereas|while) |; ")
_SUBJECT_WORDS = 6
# "Not ordered" has more in common with "unordered" than with "ordered".
_NEGATED = re.compile(rf"\b(?:{'|'.join(sorted(NEGATIONS))}) (?:(?:be|been|any|an?|the) )?(?=\w)", re.I)


def overlap(text: str, concept: KnownConcept) -> float:
    """A cosine, from 0 to 1."""
    described = _described(concept)
    return sum(weight * described.get(word, 0) for word, weight in _weights_of(text).items())


@cache
def _described(concept: KnownConcept) -> Weights:
    return _weights(_descriptions()[concept])


@lru_cache(maxsize=2048)
def _weights_of(text: str) -> Weights:
    return _weights(Counter(_words(text)))


def _weights(counts: Counter[str]) -> Weights:
    uses, total = _uses(), len(concepts())
    weights = {word: (1 + log(count)) * log(total / (uses[word] or 1)) for word, count in counts.items()}
    length = hypot(*weights.values())
    return {word: weight / length for word, weight in weights.items()}


def _words(text: str) -> Iterator[str]:
    return (word for word in roots(_NEGATED.sub("un", text)) if word not in GENERAL)


@cache
def _uses() -> Counter[str]:
    return Counter(word for words in _descriptions().values() for word in words)


@cache
def _descriptions() -> Mapping[KnownConcept, Counter[str]]:
    """A concept's own texts, and its half of each sentence that contrasts it with another."""
    texts = {each: dict.fromkeys((*each.names, each.definition, each.explanation)) for each in concepts()}
    for concept in concepts():
        for term, sentence in concept.confused_with.items():
            clauses = _BETWEEN_CLAUSES.split(sentence)
            for clause in clauses if len(clauses) > 1 else ():
                for each in _subjects(clause) & {concept, by_term()[term]}:
                    texts[each][clause[0].lower() + clause[1:].rstrip(".")] = None
    return {concept: Counter(_words(". ".join(each))) for concept, each in texts.items()}


def _subjects(clause: str) -> set[KnownConcept]:
    return named_in(" ".join(clause.split()[:_SUBJECT_WORDS]))
