"""The concepts that make fair wrong options for a concept."""

from functools import cache

from quizzes.library.course import KnownConcept, concepts
from quizzes.library.kin import are_kin, confusables
from quizzes.library.names import mentioned_in
from quizzes.library.overlap import overlap


@cache
def rivals(concept: KnownConcept) -> tuple[KnownConcept, ...]:
    """Best first: its confusables, then its siblings, then any that a definition rules out by naming it."""
    confused = confusables(concept)
    second_hand = {each for other in confused for each in confusables(other)}
    siblings = [
        each
        for each in concepts()
        if each.sort == concept.sort
        and (each.topic == concept.topic or each in second_hand)
        and each not in confused
        and not are_kin(concept, each)
    ]
    siblings.sort(key=lambda each: (each.topic != concept.topic, -overlap(concept.definition, each)))
    return tuple(sorted([*confused, *siblings], key=lambda each: name_each_other(concept, each)))


def name_each_other(one: KnownConcept, other: KnownConcept) -> bool:
    return one in mentioned_in(other.definition) or other in mentioned_in(one.definition)
