"""What generation takes and gives."""

from dataclasses import dataclass

from quizzes.kinds.choice import Choice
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
    question: Choice
