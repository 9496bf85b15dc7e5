from collections.abc import Callable
from dataclasses import asdict
from datetime import datetime
from typing import TYPE_CHECKING, Any
from uuid import UUID

from django.db import transaction
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from grading.marks import shown_for
from grading.models import Answer, Attempt, Outcome, Save
from quizzes.answers import read_answer
from quizzes.kinds.values import Value
from quizzes.refusal import Refusal
from quizzes.storable import storable

if TYPE_CHECKING:
    from quizsite.accounts.models import User

# An honest browser sends each answer that it still holds once.
MOST_LATE_SAVES = 500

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
    """Returns the answer as it then stands. One that comes too late is refused, and kept as evidence.

    A browser says when the answer was given, so that one which was held up never replaces a later one.
    """
    value = _each(value, lambda each: storable(each) if isinstance(each, str) else each)
    with transaction.atomic():
        answer = get_object_or_404(
            _LOCKED,
            attempt=attempt_id,
            position=position,
            attempt__user=user.pk,
            attempt__quiz__course__memberships__user=user.pk,
            attempt__quiz__course__memberships__dropped_at=None,
        )
        save = Save(
            attempt_id=attempt_id,
            position=position,
            value=value,
            reading=_reading(answer, value, decimal_mark),
            given_at=min(given_at or now, now),
            received_at=now,
        )
        if not (refusal := _why_too_late(answer.attempt, now)):
            return _store(answer, save, unless_newer=given_at is not None)
        _keep_as_evidence(save)
    raise Refusal(refusal)


def flag_answer(user: "User", attempt_id: UUID, position: int, is_flagged: bool) -> None:
    own = Attempt.objects.filter(pk=attempt_id, user=user, quiz__course__in=user.memberships.values("course"))
    if not Answer.objects.filter(attempt__in=own, position=position).update(is_flagged=is_flagged):
        raise Http404


def _reading(answer: Answer, value: Value, decimal_mark: str) -> dict[str, Any]:
    order = answer.option_order
    in_variant = _each(
        value, lambda each: order[each] if type(each) is int and 0 <= each < len(order) else each
    )
    return asdict(read_answer(shown_for(answer, answer.attempt.quiz), in_variant, decimal_mark))


def _why_too_late(attempt: Attempt, now: datetime) -> str:
    if attempt.ran_out_of_time or attempt.is_overdue(now):
        return _("Time is up, so this answer was not saved.")
    return "" if attempt.is_open else _("This attempt has been submitted, so this answer was not saved.")


def _store(answer: Answer, save: Save, *, unless_newer: bool) -> Answer:
    answer.value, answer.reading, answer.given_at = save.value, save.reading, save.given_at
    row = Answer.objects.filter(pk=answer.pk)
    target = row.exclude(given_at__gt=save.given_at) if unless_newer else row
    is_saved = target.update(value=save.value, reading=save.reading, given_at=save.given_at)
    save.outcome = Outcome.SAVED if is_saved else Outcome.OUTDATED
    save.save()
    if not is_saved:
        answer.refresh_from_db(fields=["value", "reading", "given_at"])
    return answer


def _keep_as_evidence(save: Save) -> None:
    earlier = Save.objects.filter(attempt=save.attempt_id)
    # A browser sends an answer again if it missed the reply.
    is_repeat = earlier.filter(position=save.position, given_at=save.given_at).exists()
    if not is_repeat and earlier.filter(outcome=Outcome.LATE).count() < MOST_LATE_SAVES:
        save.outcome = Outcome.LATE
        save.save()


def _each(value: Any, change: Callable[[Any], Any]) -> Any:
    return [change(each) for each in value] if isinstance(value, list) else change(value)
