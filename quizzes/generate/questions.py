"""Questions of every form from concepts."""

from collections.abc import Collection, Iterator, Sequence
from random import Random

from quizzes.generate.choice import ChoiceWriter
from quizzes.generate.concepts import Concept, Generated
from quizzes.generate.other_forms.writer import OtherFormsWriter
from quizzes.generate.pool import Pool


def questions(
    concepts: Sequence[Concept], rng: Random, only: Collection[int] | None = None, *, use_library: bool = True
) -> Iterator[Generated]:
    """Every question for the concepts whose id is in `only`, with wrong options from all the concepts.

    A concept's multiple-choice questions come before its others.
    """
    pool = Pool(concepts, use_library=use_library)
    wanted = None if only is None else set(only)
    choices = ChoiceWriter(pool, rng)
    others = OtherFormsWriter(pool, rng)
    for entry in pool.all_entries:
        if wanted is None or entry.concept.id in wanted:
            rivals = pool.rivals(entry)
            made = list(choices.questions(entry, rivals))
            yield from made
            yield from others.questions(entry, rivals, made)
    yield from others.joint_questions()
