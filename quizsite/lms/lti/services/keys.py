"""The site's own keys. The first is made when it is first needed."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from quizsite.lms.models import ToolKey

OVERLAP = timedelta(days=7)


def published_keys() -> list[ToolKey]:
    """The newest first."""
    current = ToolKey.objects.filter(Q(published_until=None) | Q(published_until__gt=timezone.now()))
    if not current.exists():
        _new_key().save()
    return list(current.order_by("-pk"))


def signing_key() -> ToolKey:
    return published_keys()[0]


def rotate_key() -> None:
    key, now = _new_key(), timezone.now()
    with transaction.atomic():
        ToolKey.objects.filter(published_until__lte=now).delete()
        ToolKey.objects.filter(published_until=None).update(published_until=now + OVERLAP)
        key.save()


def withdraw_old_keys() -> None:
    ToolKey.objects.exclude(published_until=None).delete()


def _new_key() -> ToolKey:
    from quizsite.lms.lti.tokens import new_key

    return new_key()
