from argparse import ArgumentParser
from typing import Any

from quizsite import database
from quizsite.operations.command import OperatorCommand
from quizsite.operations.students.erasure import erase, require_erasable
from quizsite.operations.students.records import find_student, records_of
from quizzes.refusal import Refusal


class Command(OperatorCommand):
    help = "Deletes one student's account, answers and scores for good. Without --yes, only lists them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", metavar="USERNAME")
        parser.add_argument("--yes", action="store_true", help="really erase them")

    def handle(self, *, username: str, yes: bool, **options: Any) -> None:
        database.migrate()
        student = find_student(username)
        require_erasable(student)
        for model, rows in records_of(student).items():
            self.stdout.write(f"{rows.count():8,}  {model._meta.verbose_name}")
        if not yes:
            raise Refusal(f"Nothing was erased. Add --yes to erase these records of {student} for good.")
        erase(student)
        self.tell("Erased. Earlier backups, and systems that were sent their scores, still hold theirs.")
