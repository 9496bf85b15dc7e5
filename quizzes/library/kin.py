"""Which of the course's concepts are too close to be each other's wrong options, and which are confused."""

from collections.abc import Mapping
from functools import cache

from quizzes.library.course import KnownConcept, by_term, concepts
from quizzes.library.names import bearers


def are_kin(a: KnownConcept, b: KnownConcept) -> bool:
    """Whether they are the same, one is a kind of the other, they overlap or they share a name."""
    return b in _kin()[a]


@cache
def ancestors(concept: KnownConcept) -> frozenset[KnownConcept]:
    parents = [by_term()[term] for term in concept.broader]
    return frozenset(parents).union(*map(ancestors, parents))


@cache
def narrower(concept: KnownConcept) -> tuple[KnownConcept, ...]:
    return tuple(each for each in concepts() if concept in ancestors(each))


@cache
def confusables(concept: KnownConcept) -> tuple[KnownConcept, ...]:
    """Those that it lists, then those that list it, leaving out its kin."""
    listed = [by_term()[term] for term in concept.confused_with]
    listing = [each for each in concepts() if concept.term in each.confused_with]
    return tuple(each for each in dict.fromkeys(listed + listing) if not are_kin(concept, each))


def difference(concept: KnownConcept, other: KnownConcept) -> str:
    """A sentence on how the two differ, or "" if the course has none."""
    return concept.confused_with.get(other.term) or other.confused_with.get(concept.term, "")


@cache
def _kin() -> Mapping[KnownConcept, set[KnownConcept]]:
    kin: dict[KnownConcept, set[KnownConcept]] = {concept: set() for concept in concepts()}
    for namesakes in bearers().values():
        for concept in namesakes:
            kin[concept].update(namesakes)
    for concept in concepts():
        for other in (*ancestors(concept), *(by_term()[term] for term in concept.overlaps)):
            kin[concept].add(other)
            kin[other].add(concept)
    return kin
