"""Question kinds.

Each has `shown()`, all that a student may see before review, and a JSON form. Those with one answer have
`read()`, which understands it from `shown()` alone, and `mark()`, which compares the reading with the key.
"""

from quizzes.kinds.choice import Choice
from quizzes.kinds.cloze import Cloze
from quizzes.kinds.essay import Essay
from quizzes.kinds.matching import Matching
from quizzes.kinds.multiple import Multiple
from quizzes.kinds.numeric import Numeric
from quizzes.kinds.ordering import Ordering
from quizzes.kinds.parts import Parts
from quizzes.kinds.short import Short
from quizzes.kinds.true_false import TrueFalse
from quizzes.kinds.values import Json

Single = Choice | Numeric | Short | Cloze | Matching | Ordering | Essay
Content = Single | Parts

KINDS: dict[str, type[Single]] = {
    kind.kind: kind
    for kind in (Choice, Numeric, Multiple, TrueFalse, Short, Cloze, Matching, Ordering, Essay)
}


def from_json(data: Json) -> Content:
    return Parts.from_json(data) if data["kind"] == Parts.kind else KINDS[data["kind"]].from_json(data)
