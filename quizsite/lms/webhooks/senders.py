"""The worker's threads for webhooks. They are not Celery's, so a silent receiver holds up no job."""

import logging
import threading
from datetime import datetime

from django.db import connection

from quizsite.lms.webhooks.services.sending import due_webhooks, take_turn

logger = logging.getLogger(__name__)

MOST_SENDERS = 8
_free = threading.BoundedSemaphore(MOST_SENDERS)


def start_senders(now: datetime) -> list[threading.Thread]:
    started = []
    for webhook_id in due_webhooks(now).values_list("pk", flat=True)[:MOST_SENDERS]:
        if _free.acquire(blocking=False):
            started.append(threading.Thread(target=_send, args=[webhook_id], name="webhook", daemon=True))
            started[-1].start()
    return started


def _send(webhook_id: int) -> None:
    try:
        take_turn(webhook_id)
    except Exception:
        logger.exception("Sending to webhook %d failed, and will be tried again", webhook_id)
    finally:
        _free.release()
        connection.close()
