"""What generation takes and gives."""

from dataclasses import dataclass

from quizzes.kinds import Single
from quizzes.kinds.options import Option
from quizzes.kinds.values import Source

MAX_SUBJECT_CHARS = 200


@dataclass(frozen=True, slots=True)
class Concept:
    id: int
    front: str
    back: str
    topic: str
    source: Source
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Generated:
    concept_id: int
    form: str
    # Equal for questions that ask about the same thing.
    subject: str
    option_concept_ids: tuple[int, ...]
    question: Single
    # The subjects of the other concepts whose answers it states or asks for, as a matching question does.
    also_covers: tuple[str, ...] = ()
    # Further wrong options that pass the gate, best first, each with its concept's id, for swapping one in.
    spares: tuple[tuple[int, Option], ...] = ()
