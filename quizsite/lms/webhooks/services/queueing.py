"""Events become deliveries, which are given up and forgotten in time."""

import json
from collections.abc import Sequence
from datetime import datetime, timedelta
from secrets import token_hex
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from grading.models import Attempt
from quizsite.lms.models import Delivery, DeliveryState, Webhook
from quizzes.models import Event, Membership

TEST_EVENT = "webhook.test"
TRIED_FOR = timedelta(days=3)
KEPT_FOR = timedelta(days=30)
# At each chore, so that SQLite's one writer stays free for students' saves.
TIDIED_AT_ONCE = 1000
_SCORES = ("score", "max_score", "before")


def queue_deliveries(events: Sequence[Event]) -> None:
    webhooks = list(Webhook.objects.filter(course__in={each.course_id for each in events}, is_active=True))
    wanted = [
        (event, webhook)
        for event in events
        for webhook in webhooks
        if webhook.course_id == event.course_id and event.kind in webhook.events
    ]
    students, now = _students([event for event, _webhook in wanted]), timezone.now()
    Delivery.objects.bulk_create(
        new_delivery(
            webhook,
            event.kind,
            _with_numbers(event.data) | students.get(event.pk, {}),
            happened_at=event.happened_at,
            now=now,
        )
        for event, webhook in wanted
    )


def _with_numbers(data: dict[str, Any]) -> dict[str, Any]:
    return data | {name: float(data[name]) for name in _SCORES if data.get(name) is not None}


def _students(events: Sequence[Event]) -> dict[int, dict[str, Any]]:
    """For each event about a score, whose it is. They may have claimed a stand-in's attempt since."""
    scored = [each for each in events if "attempt" in each.data]
    attempts = Attempt.objects.filter(pk__in=[each.data["attempt"] for each in scored])
    owners = {str(pk): user for pk, user in attempts.values_list("pk", "user")}
    users = {each.pk: owners.get(each.data["attempt"], each.data["user"]) for each in scored}
    members = Membership.with_dropped.filter(
        user__in=users.values(), course__in={each.course_id for each in scored}
    ).values_list("course", "user", "user__username", "student_number")
    known = {(course, user): (user, name, number) for course, user, name, number in members}
    names = ("user", "username", "student_number")
    return {
        each.pk: dict(zip(names, known.get((each.course_id, users[each.pk]), (None, "", "")), strict=True))
        for each in scored
    }


def new_delivery(
    webhook: Webhook, event: str, data: dict[str, Any], *, happened_at: datetime, now: datetime
) -> Delivery:
    body = {"type": event, "timestamp": happened_at.isoformat(), "data": {"course": webhook.course_id} | data}
    return Delivery(
        webhook=webhook,
        message_id=f"msg_{token_hex(16)}",
        event=event,
        body=json.dumps(body),
        student_id=data.get("user"),
        queued_at=now,
        due_at=now,
    )


def tidy_deliveries(now: datetime) -> None:
    if overdue := _some(Delivery.objects.filter(due_at__isnull=False, queued_at__lt=now - TRIED_FOR)):
        Delivery.objects.filter(pk__in=overdue, state=DeliveryState.WAITING).update(
            state=DeliveryState.FAILED, due_at=None
        )
    if old := _some(Delivery.objects.filter(queued_at__lt=now - KEPT_FOR)):
        Delivery.objects.filter(pk__in=old).delete()


def _some(deliveries: QuerySet[Delivery]) -> list[int]:
    return list(deliveries.values_list("pk", flat=True)[:TIDIED_AT_ONCE])
