"""Reading what a student or an instructor sends as an answer."""

from django.utils.translation import gettext as _

from quizzes.kinds import KINDS
from quizzes.kinds.values import Json, Reading, Value, WrongValueType
from quizzes.refusal import Refusal

MAX_ANSWER_LENGTH = 100_000


def read_answer(shown: Json, value: Value, decimal_mark: str) -> Reading:
    texts = value if isinstance(value, list) else [value]
    if sum(len(text) for text in texts if isinstance(text, str)) > MAX_ANSWER_LENGTH:
        raise Refusal(_("An answer can have at most 100,000 characters."), status=400)
    try:
        return KINDS[shown["kind"]].read(shown, value, decimal_mark)
    except WrongValueType as problem:
        raise Refusal(str(problem), status=400) from None
