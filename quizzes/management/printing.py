"""`--format pdf`: the students' file, and beside it a file of keys and worked solutions."""

import sys
from argparse import ArgumentParser
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any

from django.core.management.base import CommandError

from quizzes.exchange.pdf.exam import MAX_VERSIONS, PAPER_SIZES, Exam
from quizzes.exchange.pdf.versions import versions_of
from quizzes.kinds import Content

FORMAT = "pdf"


def add_print_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("with --format pdf")
    group.add_argument("--versions", type=int, default=1, metavar="N", help="with other numbers and orders")
    group.add_argument("--paper", type=str.lower, choices=PAPER_SIZES, default="a4")
    group.add_argument("--title", default="Exam")
    group.add_argument("--two-sided", action="store_true", help="begin each version and sheet on a new leaf")
    group.add_argument(
        "--key-output", type=Path, metavar="PATH", help="default: NAME-key.pdf beside --output"
    )


def print_questions(
    questions: Sequence[Content], pictures: Mapping[str, bytes], output: Path | None, options: dict[str, Any]
) -> list[str]:
    """Returns the messages for the user."""
    from quizzes.exchange.pdf.typesetting import NotPrintable, typesetter

    if not 1 <= options["versions"] <= MAX_VERSIONS:
        raise CommandError(f"--versions must be from 1 to {MAX_VERSIONS}.")
    if output is None and sys.stdout.isatty():
        raise CommandError("A PDF cannot be shown here. Name a file, as in --output exam.pdf.")
    key_output = options["key_output"] or _beside(output)
    if output and key_output and output.resolve() == key_output.resolve():
        raise CommandError("--key-output must not be the students' file.")
    for path in filter(None, (output, key_output)):
        if path.exists() and any(path.samefile(each) for each in options["files"]):
            raise CommandError(f"{path} is one of the files to read. Choose another name.")
    versions = versions_of(questions, options["versions"], Random(options["seed"]), options.get("level"))
    exam = Exam(options["title"], versions, paper=options["paper"], two_sided=options["two_sided"])
    try:
        with typesetter(exam, pictures.get) as press:
            write_file(output, press.questions())
            if key_output is None:
                return [*press.warnings(), "No key was written. For one, add --key-output PATH."]
            write_file(key_output, press.key("key", "solutions"))
            return [*press.warnings(), f"The key and worked solutions are in {key_output}."]
    except NotPrintable as problem:
        raise CommandError(str(problem)) from None


def _beside(output: Path | None) -> Path | None:
    if output is None or (output.exists() and not output.is_file()):
        return None
    return output.with_name(f"{output.stem}-key.pdf")


def write_file(path: Path | None, content: bytes) -> None:
    if path is None:
        sys.stdout.buffer.write(content)
        return
    try:
        path.write_bytes(content)
    except OSError as problem:
        raise CommandError(f"{path}: {problem.strerror}") from None
