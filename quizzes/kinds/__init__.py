"""Question kinds.

Each has `shown()`, all that a student may see before review; `read()`, which understands an answer from that
alone; `mark()`, which compares the reading with the key; and a JSON form.
"""

from quizzes.kinds.choice import Choice
from quizzes.kinds.numeric import Numeric
from quizzes.kinds.values import Json

Content = Choice | Numeric

KINDS: dict[str, type[Choice] | type[Numeric]] = {kind.kind: kind for kind in (Choice, Numeric)}


def from_json(data: Json) -> Content:
    return KINDS[data["kind"]].from_json(data)
