from datetime import UTC, datetime
from typing import TYPE_CHECKING
from uuid import UUID

from django.db import transaction
from django.db.models import DateTimeField, Q
from django.http import Http404
from django.utils.translation import gettext as _

from grading.models import THE_ATTEMPT, Answer, Attempt, Mode, Outcome, Save
from grading.sent import reading_of, storable_value
from quizzes.access import STAFF
from quizzes.kinds.values import Value
from quizzes.models import Role
from quizzes.prepared import Given, Select, Update, insert
from quizzes.refusal import Refusal

if TYPE_CHECKING:
    from quizsite.accounts.models import User

# An honest browser sends each answer that it still holds once.
MOST_LATE_SAVES = 500

# The lock makes a save fall wholly before or wholly after a submit.
_LOCKED = Select(
    Answer.objects.select_related("attempt__quiz", "variant")
    .select_for_update(of=["attempt"])
    .only(
        "position",
        "part",
        "option_order",
        "manual_credit",
        "attempt__submitted_at",
        "attempt__deadline",
        "attempt__quiz__allows_expressions",
        "variant__shown",
    )
    .filter(
        # Staff see the keys, so one who was a student answers no more in an attempt that counts.
        Q(attempt__mode=Mode.PREVIEW, attempt__quiz__course__memberships__role__in=STAFF)
        | (~Q(attempt__mode=Mode.PREVIEW) & Q(attempt__quiz__course__memberships__role=Role.STUDENT)),
        attempt=THE_ATTEMPT,
        position=Given("position"),
        attempt__user=Given("user"),
        attempt__quiz__course__memberships__user=Given("user"),
        attempt__quiz__course__memberships__dropped_at=None,
    )
    .order_by()
)
_STORE_UNLESS_NEWER = Update(
    Answer.objects.filter(pk=Given("pk")).exclude(given_at__gt=Given("unless_after", DateTimeField())),
    "value",
    "reading",
    "given_at",
    "manual_credit",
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
    value = storable_value(value)
    with transaction.atomic():
        answer = _LOCKED.or_404(attempt=attempt_id, position=position, user=user.pk)
        save = Save(
            attempt_id=attempt_id,
            position=position,
            value=value,
            reading=reading_of(answer, value, decimal_mark),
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


def accept_save(save: Save) -> None:
    """One that came too late becomes the answer. The caller holds the attempt's lock, and marks it."""
    answer = Answer.objects.get(attempt=save.attempt_id, position=save.position)
    answer.take(save.value, save.reading, save.given_at)
    answer.save(update_fields=["value", "reading", "given_at", "manual_credit"])
    Save.objects.filter(pk=save.pk).update(outcome=Outcome.ACCEPTED)


def _why_too_late(attempt: Attempt, now: datetime) -> str:
    if attempt.ran_out_of_time or attempt.is_overdue(now):
        return _("Time is up, so this answer was not saved.")
    return "" if attempt.is_open else _("This attempt has been submitted, so this answer was not saved.")


def _store(answer: Answer, save: Save, *, unless_newer: bool) -> Answer:
    answer.take(save.value, save.reading, save.given_at)
    unless_after = save.given_at if unless_newer else datetime.max.replace(tzinfo=UTC)
    is_saved = _STORE_UNLESS_NEWER(
        pk=answer.pk,
        unless_after=unless_after,
        value=save.value,
        reading=save.reading,
        given_at=save.given_at,
        manual_credit=answer.manual_credit,
    )
    save.outcome = Outcome.SAVED if is_saved else Outcome.OUTDATED
    insert([save])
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
