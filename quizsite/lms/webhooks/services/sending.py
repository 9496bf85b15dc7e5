"""A worker's turn at one webhook. A delivery counts as sent only once the receiver has taken it."""

import time
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import close_old_connections, transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from quizsite.lms import outbound
from quizsite.lms.models import Delivery, DeliveryState, Webhook
from quizsite.lms.webhooks.services.queueing import TEST_EVENT
from quizsite.lms.webhooks.signing import signed_headers

# Between the tries of one delivery; the last repeats.
WAITS = [timedelta(seconds=10), *(timedelta(minutes=each) for each in (1, 5, 30, 120, 360))]
LONGEST_REST = timedelta(minutes=5)
LONGEST_ASKED_REST = timedelta(hours=1)
TURN_SECONDS = 10
LEASE = timedelta(minutes=1)
GONE = 410


class Outcome(NamedTuple):
    status: int | None
    error: str = ""
    asked_rest: timedelta = timedelta()


def due_webhooks(now: datetime) -> QuerySet[Webhook]:
    """Those that have waited longest for a turn come first."""
    due = Delivery.objects.filter(webhook=OuterRef("pk"), due_at__lte=now)
    free = Webhook.objects.filter(is_active=True, lease_ends_at__lte=now, rests_until__lte=now)
    return free.filter(Exists(due)).order_by("lease_ends_at")


def take_turn(webhook_id: int) -> None:
    now = timezone.now()
    if not Webhook.objects.filter(pk=webhook_id, lease_ends_at__lte=now).update(lease_ends_at=now + LEASE):
        return
    held, ends = (
        Webhook.objects.filter(pk=webhook_id, lease_ends_at=now + LEASE),
        time.monotonic() + TURN_SECONDS,
    )
    while time.monotonic() < ends and (delivery := _next_delivery(webhook_id, timezone.now())):
        # A pooled connection is not held while the receiver takes its time.
        close_old_connections()
        _record(delivery, _post(delivery), timezone.now())
    held.update(lease_ends_at=timezone.now())


def _next_delivery(webhook_id: int, now: datetime) -> Delivery | None:
    due = Delivery.objects.filter(
        webhook=webhook_id, webhook__is_active=True, webhook__rests_until__lte=now, due_at__lte=now
    )
    return due.select_related("webhook").order_by("due_at", "pk").first()


def _post(delivery: Delivery) -> Outcome:
    webhook, body, now = delivery.webhook, delivery.body.encode(), timezone.now()
    headers = signed_headers(webhook.secrets(now), delivery.message_id, now, body)
    try:
        reply = outbound.send("POST", webhook.url, headers=headers, body=body, max_bytes=1024)
    except outbound.Unreachable as problem:
        return Outcome(None, str(problem))
    if reply.is_success:
        return Outcome(reply.status)
    asked = reply.headers.get("Retry-After", "").strip()
    rest = timedelta(seconds=int(asked[:9]) if asked.isdecimal() else 0)
    return Outcome(reply.status, _why(reply.status), min(rest, LONGEST_ASKED_REST))


def _why(status: int) -> str:
    if status == GONE:
        return _("The receiver answered 410 (gone), so the webhook was switched off.")
    if 300 <= status < 400:
        return _("The receiver answered %d. Redirects are not followed: give the final address.") % status
    return _("The receiver answered %d.") % status


@transaction.atomic
def _record(delivery: Delivery, outcome: Outcome, now: datetime) -> None:
    failures = delivery.webhook.failures + 1 if outcome.error else 0
    # An instructor may have changed the address, or resent the delivery, while this try was under way.
    webhook = Webhook.objects.filter(pk=delivery.webhook_id, url=delivery.webhook.url)
    state, due_at = DeliveryState.DELIVERED, None
    if outcome.error:
        # The whole webhook rests, or a dead one would cost a time-out for each delivery that waits.
        rest = max(min(timedelta(seconds=2 ** min(failures, 20)), LONGEST_REST), outcome.asked_rest)
        if not webhook.update(failures=failures, problem=outcome.error, rests_until=now + rest):
            return
        if outcome.status == GONE:
            webhook.update(is_active=False)
        if delivery.event == TEST_EVENT:
            state = DeliveryState.FAILED
        else:
            state, due_at = DeliveryState.WAITING, now + WAITS[min(delivery.tries, len(WAITS) - 1)]
    elif delivery.webhook.failures:
        webhook.update(failures=0, problem="")
    Delivery.objects.filter(pk=delivery.pk, queued_at=delivery.queued_at).update(
        state=state,
        due_at=due_at,
        tries=delivery.tries + 1,
        tried_at=now,
        status=outcome.status,
        error=outcome.error,
    )
