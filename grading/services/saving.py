from dataclasses import asdict
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from grading.models import Answer, Attempt
from quizzes.answers import read_answer
from quizzes.kinds.values import Value
from quizzes.refusal import Refusal
from quizzes.storable import storable


def save_answer(
    attempt: QuerySet[Attempt],
    position: int,
    value: Value,
    *,
    now: datetime,
    given_at: datetime | None = None,
    decimal_mark: str = ".",
) -> Answer:
    """Returns the answer as it stands once committed.

    A browser says when the answer was given, so that one which was held up never replaces a later one.
    """
    answer = get_object_or_404(
        Answer.objects.select_related("variant").defer("variant__marking"),
        attempt__in=attempt,
        position=position,
    )
    value = storable(value) if isinstance(value, str) else value
    order = answer.option_order
    in_variant = order[value] if type(value) is int and 0 <= value < len(order) else value
    reading = read_answer(answer.variant.shown, in_variant, decimal_mark)
    changes = {"value": value, "reading": asdict(reading), "given_at": min(given_at or now, now)}
    row = Answer.objects.filter(pk=answer.pk)
    with transaction.atomic():
        # The lock makes a save fall wholly before or wholly after a submit.
        current = (
            Attempt.objects.select_for_update().only("submitted_at", "deadline").get(pk=answer.attempt_id)
        )
        if current.ran_out_of_time or current.is_overdue(now):
            raise Refusal(_("Time is up, so this answer was not saved."))
        if not current.is_open:
            raise Refusal(_("This attempt has been submitted, so this answer was not saved."))
        if not (row.exclude(given_at__gt=changes["given_at"]) if given_at else row).update(**changes):
            return row.get()
    for name, changed in changes.items():
        setattr(answer, name, changed)
    return answer
