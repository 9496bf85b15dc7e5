from collections.abc import Callable
from dataclasses import asdict
from datetime import datetime
from typing import TYPE_CHECKING, Any
from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from grading.marks import shown_for
from grading.models import Answer
from quizzes.answers import read_answer
from quizzes.kinds.values import Value
from quizzes.refusal import Refusal
from quizzes.storable import storable

if TYPE_CHECKING:
    from quizsite.accounts.models import User

# The lock makes a save fall wholly before or wholly after a submit.
_LOCKED = (
    Answer.objects.select_related("attempt__quiz", "variant")
    .select_for_update(of=["attempt"])
    .only(
        "position",
        "part",
        "option_order",
        "attempt__submitted_at",
        "attempt__deadline",
        "attempt__quiz__allows_expressions",
        "variant__shown",
    )
)


@transaction.atomic
def save_answer(
    user: "User",
    attempt_id: UUID,
    position: int,
    value: Value,
    *,
    now: datetime,
    given_at: datetime | None = None,
    decimal_mark: str = ".",
) -> Answer:
    """Returns the answer as it then stands.

    A browser says when the answer was given, so that one which was held up never replaces a later one.
    """
    answer = get_object_or_404(
        _LOCKED,
        attempt=attempt_id,
        position=position,
        attempt__user=user.pk,
        attempt__quiz__course__memberships__user=user.pk,
        attempt__quiz__course__memberships__dropped_at=None,
    )
    if answer.attempt.ran_out_of_time or answer.attempt.is_overdue(now):
        raise Refusal(_("Time is up, so this answer was not saved."))
    if not answer.attempt.is_open:
        raise Refusal(_("This attempt has been submitted, so this answer was not saved."))
    answer.value = value = _each(value, lambda each: storable(each) if isinstance(each, str) else each)
    order = answer.option_order
    in_variant = _each(
        value, lambda each: order[each] if type(each) is int and 0 <= each < len(order) else each
    )
    answer.reading = asdict(read_answer(shown_for(answer, answer.attempt.quiz), in_variant, decimal_mark))
    answer.given_at = min(given_at or now, now)
    row = Answer.objects.filter(pk=answer.pk)
    unless_newer = row.exclude(given_at__gt=answer.given_at) if given_at else row
    is_saved = unless_newer.update(value=value, reading=answer.reading, given_at=answer.given_at)
    return answer if is_saved else row.get()


def _each(value: Any, change: Callable[[Any], Any]) -> Any:
    return [change(each) for each in value] if isinstance(value, list) else change(value)
