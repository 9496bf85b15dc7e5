from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from quizsite.accounts.mail import letter


class Command(BaseCommand):
    """In place of Django's, which fails with a traceback and tries this machine when no server is set."""

    help = "Sends one mail, to try the settings."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("address")

    def handle(self, *, address: str, **options: Any) -> None:
        if not settings.SENDS_MAIL:
            raise CommandError("This site sends no mail. Set EMAIL_URL.")
        try:
            letter("test", address).send()
        except (OSError, ValueError) as problem:
            raise CommandError(f"The mail could not be sent: {problem}") from problem
        self.stderr.write(f"The mail server took a message for {address}.", style_func=str)
