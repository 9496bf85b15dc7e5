from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils import timezone

from quizsite import database
from quizsite.operations.backups.archive import manifest_of
from quizsite.operations.backups.saving import back_up
from quizsite.operations.command import OperatorCommand
from quizzes.refusal import Refusal


class Command(OperatorCommand):
    help = "Writes everything that the site stores to one file. Safe while the site runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", metavar="PATH", help="a file, or a folder for a dated one")

    def handle(self, **options: Any) -> None:
        path = Path(typed := options["path"])
        if typed.endswith("/") and not path.is_dir():
            raise Refusal(f"There is no folder {typed}. Make it first.")
        if path.is_dir():
            path /= f"quizsite-{timezone.now():%Y-%m-%d-%H%M%S}.zip"
        if path.exists() and not _may_be_replaced(path):
            raise Refusal(f"{path} exists and is no backup, so it was left alone. Choose another name.")
        database.migrate(only_if_new=True)
        back_up(path)
        self.stdout.write(str(path))
        self.tell(
            f"Backed up {path.stat().st_size / 1e6:,.1f} MB. It holds every key and score: keep it private."
        )


def _may_be_replaced(path: Path) -> bool:
    try:
        return path.is_file() and (not path.stat().st_size or bool(manifest_of(path)))
    except Refusal:
        return False
