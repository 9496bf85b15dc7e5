from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from django.core.management.base import BaseCommand, CommandError

from quizzes.exchange.bank import UnreadableBank
from quizzes.exchange.reading import read_bank
from quizzes.management import json_files
from quizzes.management.exporting import add_output_arguments, put_out
from quizzes.notes.limits import MAX_BYTES


class Command(BaseCommand):
    help = "Prints a question bank (GIFT, Aiken, Moodle XML, QTI 1.2, QTI 2.1 or JSON) in another format."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("bank", type=Path, metavar="BANK")
        parser.add_argument("--no-context", action="store_true", help="leave out the text between questions")
        parser.add_argument("--seed", type=int, default=0, metavar="N", help="of the versions of a PDF")
        add_output_arguments(parser)

    def handle(self, *, bank: Path, output: Path | None, no_context: bool, **options: Any) -> None:
        options["files"] = [bank]
        if json_files.is_bank(bank):
            put_out(self, json_files.questions_in(bank), {}, output, options)
            return
        try:
            with bank.open("rb") as file:
                read = read_bank(
                    file.read(MAX_BYTES + 1),
                    bank.name,
                    with_context=not no_context,
                    files=partial(_beside, bank),
                )
        except UnreadableBank as problem:
            raise CommandError(f"{bank}: {problem}") from None
        for remark in read.remarks:
            self.stderr.write(str(remark), style_func=str)
        if read.questions or options["format"] != "pdf":
            put_out(self, (each.question for each in read.questions), read.pictures, output, options)


def _beside(bank: Path, address: str) -> bytes | None:
    """A picture of a package that has been unpacked. Nothing outside the bank's folder is read."""
    try:
        folder = bank.parent.resolve()
        path = (folder / unquote(address)).resolve()
        is_fit = path.is_relative_to(folder) and path.is_file() and path.stat().st_size <= MAX_BYTES
        return path.read_bytes() if is_fit else None
    except (OSError, RuntimeError, ValueError):
        return None
