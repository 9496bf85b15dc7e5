from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from quizsite import database
from quizsite.accounts.models import User
from quizsite.accounts.services.tokens import issue_tokens


class Command(BaseCommand):
    help = "Prints a new API token for each user, one a line."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("usernames", nargs="+", metavar="USERNAME")

    def handle(self, *, usernames: list[str], **options: Any) -> None:
        database.migrate()
        names = [User.normalize_username(name) for name in usernames]
        users = User.objects.in_bulk(names, field_name="username")
        if unknown := [name for name in names if name not in users]:
            raise CommandError(f"There is no user named {', '.join(unknown)}.")
        self.stdout.write("\n".join(issue_tokens([users[name] for name in names])))
