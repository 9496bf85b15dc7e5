"""The key of a question that is typed, matched or ordered, as lines to read."""

from quizzes.kinds import Content
from quizzes.kinds.cloze import Cloze
from quizzes.kinds.matching import Matching
from quizzes.kinds.numeric import Numeric
from quizzes.kinds.ordering import Ordering
from quizzes.kinds.short import Short


def key_rows(question: Content) -> list[tuple[str, str]]:
    """For each thing that a student fills in, its label and what is right there."""
    match question:
        case Numeric():
            return [("", " / ".join(map(question.written, (question.answer, *question.also_right))))]
        case Short():
            return [("", " / ".join(question.accepted.answers))]
        case Cloze():
            return [(f"({number})", " / ".join(gap.answers)) for number, gap in enumerate(question.gaps, 1)]
        case Matching():
            return list(question.pairs)
        case Ordering():
            return [(f"({number})", item) for number, item in enumerate(question.items, 1)]
    return []
