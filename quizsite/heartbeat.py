"""A web process's sign of life, from which outages are measured."""

import threading
import time

from django.db import Error, connection
from django.utils import timezone

from grading.services.outages import BEAT, beat


def start_heartbeat() -> None:
    threading.Thread(target=_beat_for_ever, name="heartbeat", daemon=True).start()


def _beat_for_ever() -> None:
    while True:
        try:
            beat(timezone.now())
        except Error:
            connection.close()
        connection.close_if_unusable_or_obsolete()
        time.sleep(BEAT.total_seconds())
