from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from quizsite import database
from quizsite.operations.command import OperatorCommand
from quizsite.operations.students.export import export
from quizsite.operations.students.records import find_student
from quizzes.refusal import Refusal


class Command(OperatorCommand):
    help = "Writes what the site holds about one student to a zip file that can be handed to them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", metavar="USERNAME")
        parser.add_argument("path", metavar="PATH", type=Path, help="the zip file to make")

    def handle(self, *, username: str, path: Path, **options: Any) -> None:
        if path.exists():
            raise Refusal(f"{path} exists already. Name a new file, such as student.zip.")
        database.migrate()
        export(find_student(username), path)
        self.stdout.write(str(path))
