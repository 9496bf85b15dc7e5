"""`--format` and `--output`, for the commands that print questions."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from quizzes.exchange import FORMATS, WRITERS
from quizzes.kinds import Content
from quizzes.management import printing
from quizzes.notes.cards import Picture


def add_output_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--format", type=str.lower, choices=[*WRITERS, *FORMATS, printing.FORMAT], default="text"
    )
    parser.add_argument("--output", type=Path, metavar="PATH", help="default: standard output")
    printing.add_print_arguments(parser)


def put_out(
    command: BaseCommand,
    questions: Iterable[Content],
    pictures: Mapping[str, Picture],
    output: Path | None,
    options: dict[str, Any],
) -> None:
    name = options["format"]
    if name == printing.FORMAT:
        contents = {digest: picture.content for digest, picture in pictures.items()}
        for message in printing.print_questions(list(questions), contents, output, options):
            command.stderr.write(message, style_func=str)
        return
    if output and output.exists() and any(output.samefile(path) for path in options["files"]):
        raise CommandError(f"{output} is one of the files to read. Choose another --output.")
    if name in WRITERS:
        _write_text(command, WRITERS[name](questions), output)
        return
    from quizzes.exchange.outlet import write_bank

    is_archive = FORMATS[name].suffix.endswith((".zip", ".apkg"))
    if is_archive and output is None and sys.stdout.isatty():
        raise CommandError(
            f"This format cannot be shown here. Name a file, as in --output bank{FORMATS[name].suffix}."
        )
    written = write_bank(
        name, questions, pictures.get, output.name.split(".")[0] or "Questions" if output else "Questions"
    )
    for remark in written.remarks:
        command.stderr.write(str(remark), style_func=str)
    if is_archive or output:
        printing.write_file(output, written.content)
    elif written.content:
        command.stdout.write(written.content.decode(), ending="")


def _write_text(command: BaseCommand, pieces: Iterable[str], output: Path | None) -> None:
    if output is None:
        for piece in pieces:
            command.stdout.write(piece)
        return
    try:
        with output.open("w", encoding="utf-8") as file:
            file.writelines(pieces)
    except OSError as problem:
        raise CommandError(f"{output}: {problem.strerror}") from None
