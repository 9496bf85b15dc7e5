"""A question with the concepts that it belongs to."""

from collections.abc import Sequence

from quizzes.generate.concepts import Generated
from quizzes.generate.entries import Entry
from quizzes.generate.pool import Pool
from quizzes.kinds import Single


def filed(
    question: Single,
    form: str,
    entry: Entry,
    pool: Pool,
    *,
    offers: Sequence[Entry] = (),
    covers: Sequence[Entry] = (),
) -> Generated:
    """`offers` gave it text, and `covers` have their own answers stated or asked for in it."""
    subject = pool.subjects[entry].key
    covered = dict.fromkeys(pool.subjects[each].key for each in covers)
    return Generated(
        concept_id=entry.concept.id,
        form=form,
        subject=subject,
        option_concept_ids=tuple(dict.fromkeys(each.concept.id for each in offers)),
        question=question,
        also_covers=tuple(key for key in covered if key != subject),
    )
