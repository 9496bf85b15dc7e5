"""Select all that apply: the kinds of a broader concept."""

from collections.abc import Iterable, Iterator
from random import Random

from quizzes.generate.concepts import Generated
from quizzes.kinds.multiple import Multiple
from quizzes.kinds.options import Option
from quizzes.library.course import KnownConcept, KnownTopic
from quizzes.library.kin import are_kin, confusables, narrower
from quizzes.library.questions import wording
from quizzes.library.questions.filing import about, filed
from quizzes.notes.words import words_in

_OPTIONS = 5
_MIN_OF_EACH = 2


def select_all_questions(topic: KnownTopic, rng: Random) -> Iterator[Generated]:
    for concept in topic.concepts:
        kinds = _unmarked(narrower(concept), concept)
        strangers = _unmarked(_strangers(concept), concept) if kinds else []
        counts = [
            count
            for count in range(_MIN_OF_EACH, _OPTIONS - _MIN_OF_EACH + 1)
            if count <= len(kinds) and _OPTIONS - count <= len(strangers)
        ]
        if not counts:
            continue
        right = rng.sample(kinds, rng.choice(counts))
        offered = right + rng.sample(strangers, _OPTIONS - len(right))
        question = Multiple(
            f"Which of these come under “{concept.term}”? Select all that apply.",
            tuple(Option(each.term, each in right, wording.defined(each), each.source) for each in offered),
            about(concept, topic, wording.explained(concept)),
        )
        yield filed(question.shuffled(rng), "select_all", concept, offers=offered)


def _strangers(concept: KnownConcept) -> Iterator[KnownConcept]:
    """Only what it is contrasted with, and the kinds of that: not being listed as a kind proves too little."""
    family = (concept, *narrower(concept))
    for other in confusables(concept):
        for each in (other, *narrower(other)):
            if not any(are_kin(each, member) for member in family):
                yield each


def _unmarked(offered: Iterable[KnownConcept], concept: KnownConcept) -> list[KnownConcept]:
    """Those whose names do not repeat the concept's, which would give them away or mislead."""
    return [each for each in dict.fromkeys(offered) if not words_in(concept.name) <= words_in(each.name)]
