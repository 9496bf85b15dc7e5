"""Question kinds.

Each has `shown()`, all that a student may see before review, and a JSON form. Those with one answer have
`read()`, which understands it from `shown()` alone, and `mark()`, which compares the reading with the key.
"""

from quizzes.kinds.choice import Choice
from quizzes.kinds.numeric import Numeric
from quizzes.kinds.parts import Parts
from quizzes.kinds.values import Json

Single = Choice | Numeric
Content = Single | Parts

KINDS: dict[str, type[Choice] | type[Numeric]] = {kind.kind: kind for kind in (Choice, Numeric)}


def from_json(data: Json) -> Content:
    return Parts.from_json(data) if data["kind"] == Parts.kind else KINDS[data["kind"]].from_json(data)
