from typing import Any

from celery.signals import after_task_publish
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from quizsite.celery import app
from quizsite.data_folder import prepare


class Command(BaseCommand):
    help = "Runs Celery beat, which has the workers look for waiting and abandoned jobs every few seconds."
    requires_system_checks = ()

    def handle(self, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("beat needs REDIS_URL. Without Redis, the worker does its job.")
        prepare(settings.DATA_FOLDER)
        after_task_publish.connect(_show_life)
        # This scheduler keeps nothing on disk, and a sweep every few seconds needs nothing kept.
        app.Beat(quiet=True, scheduler="celery.beat:Scheduler").run()  # type: ignore[attr-defined, unused-ignore]


def _show_life(**signal: object) -> None:
    """A health check looks at this file's age."""
    (settings.DATA_FOLDER / "beat-alive").touch()
