"""What an instructor does with a course's webhooks."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from quizsite.lms.destinations import is_allowed
from quizsite.lms.models import Delivery, DeliveryState, Webhook
from quizsite.lms.outbound import Unreachable, checked_addresses
from quizsite.lms.webhooks.services.queueing import TEST_EVENT, new_delivery
from quizsite.lms.webhooks.signing import new_secret
from quizzes.models import Course, EventKind
from quizzes.refusal import Refusal
from quizzes.services.courses import lock_course

MOST_WEBHOOKS = 5
OLD_SECRET_LASTS = timedelta(days=1)


def check_url(url: str) -> None:
    try:
        addresses = checked_addresses(url)
    except Unreachable as problem:
        raise Refusal(str(problem), status=400) from None
    is_public = any(is_allowed("", address, ()) for address in addresses)
    if is_public and not url.lower().startswith("https:"):
        raise Refusal(
            _("Use an https address: with http, anyone on the way could read the scores."), status=400
        )


def add_webhook(course: Course, url: str, events: Collection[str], *, now: datetime) -> Webhook:
    check_url(url)
    with transaction.atomic():
        if lock_course(course.pk).webhooks.count() >= MOST_WEBHOOKS:
            raise Refusal(_("A course can have %d webhooks. Delete one to make room.") % MOST_WEBHOOKS)
        return course.webhooks.create(
            url=url, events=_in_order(events), secret=new_secret(), lease_ends_at=now, rests_until=now
        )


def change_webhook(
    webhook: Webhook,
    *,
    url: str | None = None,
    events: Collection[str] | None = None,
    is_active: bool | None = None,
    now: datetime,
) -> None:
    """A new address, or switching it on, gives it a fresh start: whatever waits is sent at once."""
    changes: dict[str, object] = {}
    if url is not None and url != webhook.url:
        check_url(url)
        changes["url"] = url
    if is_active is not None and is_active != webhook.is_active:
        changes["is_active"] = is_active
    with transaction.atomic():
        if "url" in changes or changes.get("is_active"):
            changes |= {"failures": 0, "problem": "", "rests_until": now}
        if events is not None:
            changes["events"] = _in_order(events)
        Webhook.objects.filter(pk=webhook.pk).update(**changes)
        if "rests_until" in changes:
            webhook.deliveries.filter(due_at__gt=now).update(due_at=now)
    webhook.refresh_from_db()


def _in_order(events: Collection[str]) -> list[str]:
    return [kind for kind in EventKind.values if kind in events]


def replace_secret(webhook: Webhook, *, now: datetime) -> None:
    webhook.old_secret, webhook.secret = webhook.secret, new_secret()
    webhook.old_secret_ends_at = now + OLD_SECRET_LASTS
    webhook.save(update_fields=["secret", "old_secret", "old_secret_ends_at"])


def delete_webhook(webhook: Webhook) -> None:
    webhook.delete()


@transaction.atomic
def send_test(webhook: Webhook, *, now: datetime) -> Delivery:
    _end_rest(webhook, now)
    delivery = new_delivery(webhook, TEST_EVENT, {}, happened_at=now, now=now)
    delivery.save()
    return delivery


@transaction.atomic
def resend(webhook: Webhook, deliveries: QuerySet[Delivery], *, now: datetime) -> int:
    _end_rest(webhook, now)
    return deliveries.update(state=DeliveryState.WAITING, queued_at=now, due_at=now, tries=0)


def resend_undelivered(webhook: Webhook, *, now: datetime) -> int:
    return resend(webhook, webhook.deliveries.exclude(state=DeliveryState.DELIVERED), now=now)


def _end_rest(webhook: Webhook, now: datetime) -> None:
    if not Webhook.objects.filter(pk=webhook.pk, is_active=True).update(rests_until=now):
        raise Refusal(_("This webhook is switched off. Switch it on first."))
