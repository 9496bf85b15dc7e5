"""Hands each event to every consumer exactly once."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils.module_loading import import_string

from quizzes.job_handlers import CONSUMERS
from quizzes.models import Event

logger = logging.getLogger(__name__)

# Small enough to keep SQLite's one writer free for students' saves.
BATCH_SIZE = 50
BATCHES_A_SWEEP = 20
RETRY_AFTER = timedelta(minutes=5)


def dispatch(now: datetime) -> None:
    due = Event.objects.filter(Q(retry_at=None) | Q(retry_at__lte=now)).order_by("pk")
    for _batch in range(BATCHES_A_SWEEP):
        if not due.exists():
            return
        with transaction.atomic():
            events = list(due.select_for_update(skip_locked=True)[:BATCH_SIZE])
            if not events:
                return
            if not _hand_over(events):
                # One bad event must not hold up the rest.
                failed = [event.pk for event in events if not _hand_over([event])]
                Event.objects.filter(pk__in=failed).update(retry_at=now + RETRY_AFTER)


def _hand_over(events: Sequence[Event]) -> bool:
    """What the consumers write commits together with the deletion, or not at all."""
    try:
        with transaction.atomic():
            for consumer in CONSUMERS:
                import_string(consumer)(events)
            Event.objects.filter(pk__in=[event.pk for event in events]).delete()
    except Exception:
        logger.exception("A consumer failed on %d events, from number %d", len(events), events[0].pk)
        return False
    return True
