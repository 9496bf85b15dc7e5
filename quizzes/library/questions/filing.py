"""A question, filed under the concepts that it is about."""

from collections.abc import Iterable, Mapping
from functools import cache

from quizzes.generate.concepts import Generated
from quizzes.generate.relations import subject_key
from quizzes.kinds import Single
from quizzes.kinds.options import Option
from quizzes.kinds.values import About
from quizzes.library.course import KnownConcept, KnownTopic, concepts


def filed(
    question: Single,
    form: str,
    concept: KnownConcept,
    *,
    offers: Iterable[KnownConcept] = (),
    covers: Iterable[KnownConcept] = (),
    spares: Iterable[tuple[KnownConcept, Option]] = (),
) -> Generated:
    ids = _ids()
    return Generated(
        concept_id=ids[concept],
        form=form,
        subject=subject_key(concept.name),
        option_concept_ids=tuple(ids[each] for each in offers),
        question=question,
        also_covers=tuple(subject_key(each.name) for each in covers),
        spares=tuple((ids[each], option) for each, option in spares),
    )


def about(concept: KnownConcept, topic: KnownTopic, explanation: str) -> About:
    return About(explanation=explanation, concept=concept.term, topic=topic.title, source=concept.source)


@cache
def _ids() -> Mapping[KnownConcept, int]:
    return {concept: number for number, concept in enumerate(concepts())}
