import json
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from grading.file_analysis import analyse, as_text
from grading.response_file import read_responses
from quizzes.notes.limits import MAX_BYTES
from quizzes.tables import UnreadableTable


class Command(BaseCommand):
    help = "Item analysis of a CSV or xlsx file: a header, a row for each student, a column for each item."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="RESPONSES")
        parser.add_argument(
            "--key",
            default="",
            help="the right options, as 1,4,2 or ADB; A|C accepts both. Without a key the cells are scores",
        )
        parser.add_argument("--json", action="store_true", dest="as_json", help="print one JSON object")
        parser.add_argument(
            "--blank",
            choices=["wrong", "not-asked"],
            default="wrong",
            help="what an empty cell means (default: wrong)",
        )
        parser.add_argument(
            "--omitted",
            action="append",
            default=[],
            metavar="CODE",
            help="a value that stands for an empty cell",
        )
        parser.add_argument(
            "--ignore", action="append", default=[], metavar="COLUMN", help="a column that is not an item"
        )
        parser.add_argument("--out-of", type=_points, metavar="POINTS", help="each item's maximum score")

    def handle(self, *, file: Path, as_json: bool, blank: str, **options: Any) -> None:
        try:
            with file.open("rb") as opened:
                data = opened.read(MAX_BYTES + 1)
            reading = {name: options[name] for name in ("key", "omitted", "ignore", "out_of")}
            responses = read_responses(data, file.name, **reading)
            analysis = analyse(responses, blank_is_wrong=blank == "wrong")
        except OSError as problem:
            raise CommandError(f"{file}: {problem.strerror}") from None
        except UnreadableTable as problem:
            raise CommandError(f"{file}: {problem}") from None
        for remark in responses.remarks:
            self.stderr.write(remark, style_func=str)
        self.stdout.write(json.dumps(analysis, ensure_ascii=False) if as_json else as_text(analysis))


def _points(text: str) -> float:
    if not 0 < (points := float(text.replace(",", "."))) < 1e9:
        raise ArgumentTypeError("give a number above 0")
    return points
