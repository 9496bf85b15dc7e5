from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from quizsite.celery import app


class Command(BaseCommand):
    help = "Runs Celery beat, which has the workers look for waiting and abandoned jobs every few seconds."
    requires_system_checks = ()

    def handle(self, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("beat needs REDIS_URL. Without Redis, the worker does its job.")
        # The schedule file is rewritten after each tick, which is what the health check looks at.
        app.conf.beat_sync_every = 1
        app.Beat(quiet=True, schedule=str(settings.DATA_FOLDER / "beat-schedule")).run()  # type: ignore[attr-defined, unused-ignore]
