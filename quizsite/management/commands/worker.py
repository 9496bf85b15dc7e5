import logging
import threading
import time
import warnings
from argparse import ArgumentParser
from typing import Any

from celery.exceptions import SecurityWarning
from celery.signals import worker_ready, worker_shutting_down
from django.conf import settings
from django.core.management.base import BaseCommand
from django.db import close_old_connections

from quizsite import database
from quizsite.celery import SWEEP_SECONDS, app
from quizzes.processes import exit_with_parent
from quizzes.tasks import run_job, sweep

logger = logging.getLogger(__name__)

NO_JOB = 0


class Command(BaseCommand):
    help = "Runs a Celery worker. `start` runs one for you unless it is given --no-worker."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--embedded", action="store_true", help="need no `beat`, and end with the parent")

    def handle(self, *, embedded: bool, **options: Any) -> None:
        if embedded:
            exit_with_parent()
        else:
            database.migrate()
        if embedded or not settings.REDIS_URL:
            worker_ready.connect(_start_sweeping)
        if not settings.REDIS_URL:
            worker_shutting_down.connect(_start_nudging)
        # Its advice for root names an option that this command does not have.
        warnings.simplefilter("ignore", SecurityWarning)
        app.Worker(quiet=True, without_gossip=True, without_mingle=True, without_heartbeat=True).start()  # type: ignore[attr-defined, unused-ignore]


def _start_nudging(**signal: object) -> None:
    threading.Thread(target=_nudge_for_ever, daemon=True).start()


def _nudge_for_ever() -> None:
    # On the in-memory broker Celery takes 4 s to notice that it should stop, unless messages arrive.
    while True:
        run_job.delay(NO_JOB)
        time.sleep(0.05)


def _start_sweeping(**signal: object) -> None:
    threading.Thread(target=_sweep_for_ever, daemon=True).start()


def _sweep_for_ever() -> None:
    # Without Redis the web server cannot wake the worker, so the sweep is how every job arrives.
    pause = SWEEP_SECONDS if settings.REDIS_URL else 0.2
    while True:
        try:
            sweep()
        except Exception as problem:
            logger.warning("The sweep failed and will run again: %s", problem)
            time.sleep(SWEEP_SECONDS)
        close_old_connections()
        time.sleep(pause)
