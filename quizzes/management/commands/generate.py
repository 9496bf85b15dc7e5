import gc
from argparse import ArgumentParser
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import chain, islice
from pathlib import Path
from random import Random
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from quizzes.calculations.built_in import BUILT_IN
from quizzes.calculations.catalogue import CALCULATIONS
from quizzes.calculations.problems import PROBLEMS
from quizzes.calculations.solution import LEVELS
from quizzes.kinds import KINDS, Content
from quizzes.management.exporting import add_output_arguments, put_out
from quizzes.management.note_files import cards_in
from quizzes.management.question_stream import stream
from quizzes.notes.cards import Picture


class Command(BaseCommand):
    help = "Prints questions from notes files, from the built-in course, or from one calculation."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="*", type=Path, metavar="FILE")
        parser.add_argument("--library", action="store_true", help="use the built-in course")
        parser.add_argument("--calculation", metavar="ID", help="use this calculation or problem alone")
        parser.add_argument("--list-calculations", action="store_true", help="print each calculation's id")
        parser.add_argument("--list-problems", action="store_true", help="the same for multi-part problems")
        parser.add_argument("--level", choices=LEVELS, help="of calculations; default: mixed")
        parser.add_argument("--kind", choices=KINDS)
        parser.add_argument("--count", type=int, metavar="N", help="default: one of each question")
        parser.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same output")
        add_output_arguments(parser)

    def handle(self, *, output: Path | None, **options: Any) -> None:
        if options["list_calculations"] or options["list_problems"]:
            listed = CALCULATIONS if options["list_calculations"] else PROBLEMS
            width = max(map(len, listed))
            for name, calculation in listed.items():
                self.stdout.write(f"{name:{width}}  {calculation.title} ({calculation.topic})")
            return
        # As in a job: most of what is made is kept, so frequent collections find little.
        gc.set_threshold(50_000)
        pictures: dict[str, Picture] = {}
        questions = _questions(options, pictures)
        first = next(questions, None)
        if first is None:
            raise CommandError(
                "No question of that kind could be made. Multiple choice needs at least three related cards, "
                "and a numeric question needs a card that names a calculation (see --list-calculations)."
            )
        put_out(self, chain([first], questions), pictures, output, options)


def _questions(options: dict[str, Any], pictures: dict[str, Picture]) -> Iterator[Content]:
    rng, kind, count, name = (
        Random(options["seed"]),
        options["kind"],
        options["count"],
        options["calculation"],
    )
    has_notes = bool(options["files"] or options["library"])
    if count is not None and count < 1:
        raise CommandError("--count must be 1 or more.")
    if has_notes == bool(name):
        raise CommandError("Give notes (files, --library or both), or else --calculation ID.")
    if has_notes:
        cards = cards_in(options["files"], pictures=pictures)
        return stream(cards, rng, library=options["library"], kind=kind, count=count, level=options["level"])
    if name not in BUILT_IN:
        hint = "".join(f" Did you mean {near}?" for near in get_close_matches(name.lower(), BUILT_IN, n=1))
        raise CommandError(f"There is no calculation {name!r}.{hint} --list-calculations shows them all.")
    if kind not in ((None, "numeric") if name in PROBLEMS else (None, "numeric", "choice")):
        raise CommandError(f"{name} cannot be asked as {kind}.")
    return islice(BUILT_IN[name].variants(rng, kind or "numeric", options["level"]), count or 1)
