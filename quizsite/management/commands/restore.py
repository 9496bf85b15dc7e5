from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from quizsite import database
from quizsite.accounts.models import User
from quizsite.operations.backups.archive import manifest_of
from quizsite.operations.backups.restoring import restore
from quizsite.operations.command import OperatorCommand
from quizzes.models import Course
from quizzes.refusal import Refusal


class Command(OperatorCommand):
    help = "Fills an empty site from a backup, also one from an earlier release or the other database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", metavar="PATH", type=Path, help="a backup, or a folder for its newest")

    def handle(self, *, path: Path, **options: Any) -> None:
        if path.is_dir():
            if not (dated := list(path.glob("quizsite-*.zip"))):
                raise Refusal(f"{path} is a folder with no quizsite-*.zip in it. Name the backup's file.")
            path = max(dated)
        # Before the wait for a new database.
        manifest_of(path)
        database.migrate()
        made_at = restore(path)["made_at"]
        self.tell(
            f"Restored the site as it was at {made_at} (users: {User.objects.count():,}; "
            f"courses: {Course.objects.filter(private_to=None).count():,}). Everyone must sign in again."
        )
