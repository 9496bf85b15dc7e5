"""Matching: the definitions of concepts that are easily confused, each to be given its term."""

from collections.abc import Iterator
from random import Random

from quizzes.generate.concepts import Generated
from quizzes.kinds.matching import Matching
from quizzes.library.course import KnownConcept, KnownTopic
from quizzes.library.kin import are_kin
from quizzes.library.questions import wording
from quizzes.library.questions.filing import about, filed
from quizzes.library.questions.rivals import name_each_other, rivals

_PAIRS = 4


def matching_questions(topic: KnownTopic, rng: Random) -> Iterator[Generated]:
    unasked = set(topic.concepts)
    for concept in topic.concepts:
        if concept not in unasked:
            continue
        group = [concept]
        for each in rivals(concept):
            if len(group) < _PAIRS and each in unasked and _stands_apart(each, group):
                group.append(each)
        if len(group) < _PAIRS:
            continue
        unasked.difference_update(group)
        # With a term to spare, the last pair does not follow from the others.
        extra = [each for each in rivals(concept) if _stands_apart(each, group)][:1]
        question = Matching(
            "Match each description to its term.",
            tuple((each.definition, each.term) for each in group),
            tuple(each.term for each in extra),
            about(concept, topic, "\n\n".join(map(wording.explained, group))),
        )
        yield filed(question.shuffled(rng), "matching", concept, offers=group[1:] + extra, covers=group[1:])


def _stands_apart(concept: KnownConcept, group: list[KnownConcept]) -> bool:
    return not any(are_kin(concept, each) or name_each_other(concept, each) for each in group)
