"""Short answer: a definition's term is typed."""

from collections.abc import Iterator, Mapping
from functools import cache
from random import Random

from rapidfuzz import fuzz, process

from quizzes.generate.concepts import Generated
from quizzes.kinds.short import Short
from quizzes.kinds.typed import Accepted, comparable
from quizzes.library.course import KnownConcept, KnownTopic, concepts
from quizzes.library.kin import are_kin, confusables
from quizzes.library.names import bearers, name_key
from quizzes.library.questions import wording
from quizzes.library.questions.filing import about, filed
from quizzes.notes.words import words_in

_MAX_NAME_WORDS = 3
_NEAREST_NAMES = 6


def short_questions(topic: KnownTopic, rng: Random) -> Iterator[Generated]:
    for concept in topic.concepts:
        # A long name with no abbreviation is a description, which nobody would type word for word.
        if len(concept.name.split()) <= _MAX_NAME_WORDS or any(map(str.isupper, concept.aliases)):
            accepted = Accepted(_answers(concept), _others(concept))
            told = about(concept, topic, wording.explained(concept))
            yield filed(Short(wording.asking_for_term(concept), accepted, told), "short", concept)


def _answers(concept: KnownConcept) -> tuple[str, ...]:
    answers: dict[str, str] = {}
    for name in (*concept.names, concept.term):
        answers.setdefault(comparable(name), name)
    return tuple(answers.values())


def _others(concept: KnownConcept) -> tuple[str, ...]:
    """Names that are surely wrong. A kin's name, or part of a right one, is left for the instructor."""
    nearest = process.extract(name_key(concept.name), _keys(), scorer=fuzz.ratio, limit=_NEAREST_NAMES)
    confused = (name for each in confusables(concept) for name in each.names)
    return tuple(
        name
        for name in dict.fromkeys((*confused, *(name for _, _, name in nearest)))
        if not any(are_kin(concept, each) for each in bearers()[_keys()[name]])
        and not any(words_in(name) < words_in(right) for right in concept.names)
    )


@cache
def _keys() -> Mapping[str, str]:
    return {name: name_key(name) for concept in concepts() for name in concept.names}
