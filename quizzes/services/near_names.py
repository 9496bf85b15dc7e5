"""A typo is forgiven unless it makes another concept, so a written question needs the course's names."""

from dataclasses import replace
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from quizzes.kinds import Single
from quizzes.kinds.cloze import Cloze
from quizzes.kinds.short import Short
from quizzes.kinds.typed import Accepted, comparable
from quizzes.models import Concept
from quizzes.notes.terms import term_of

MOST_NAMES = 10
FURTHEST = 2


def with_near_names(content: Single, course_id: int) -> Single:
    plain = cache(comparable)

    @cache
    def concepts() -> list[list[str]]:
        rows = Concept.objects.visible().filter(course=course_id).values_list("front", "aliases")
        return [[name for name in (term_of(front), *aliases) if name] for front, aliases in rows]

    def knowing(accepted: Accepted) -> Accepted:
        right = set(map(comparable, accepted.answers))
        # A name that is only the key's plural is no other concept.
        right |= {f"{answer}s" for answer in right} | {answer.removesuffix("s") for answer in right}
        names = [name for each in concepts() if right.isdisjoint(map(plain, each)) for name in each]
        near = [
            name
            for answer in accepted.answers
            for name, _distance, _index in process.extract(
                answer,
                names,
                scorer=OSA.distance,
                processor=plain,
                score_cutoff=FURTHEST,
                limit=MOST_NAMES,
            )
        ]
        kept = (name for name in accepted.others if comparable(name) not in right)
        return replace(accepted, others=tuple(dict.fromkeys([*kept, *near])))

    if isinstance(content, Short):
        return replace(content, accepted=knowing(content.accepted))
    if isinstance(content, Cloze):
        return replace(content, gaps=tuple(map(knowing, content.gaps)))
    return content
