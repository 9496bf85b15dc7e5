import json
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from quizzes.generate import meaning
from quizzes.generate.audit import MAX_LEAD, audit, coverage
from quizzes.generate.questions import questions
from quizzes.kinds.values import Json
from quizzes.management.json_files import groups_in, is_bank, questions_in
from quizzes.management.note_files import cards_in
from quizzes.management.question_stream import course_questions, unblocked_concepts

_FEW_QUESTIONS = 300


class Command(BaseCommand):
    help = "Reports how far guessing gets on the questions from notes, banks in JSON or the built-in course."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="notes, or questions as JSON")
        library = parser.add_mutually_exclusive_group()
        library.add_argument("--library", action="store_true", help="audit the built-in course's questions")
        library.add_argument(
            "--no-library", action="store_true", help="read the notes without the built-in course's help"
        )
        parser.add_argument("--seed", type=int, default=1, metavar="N", help="default: 1")
        parser.add_argument(
            "--synonyms", type=Path, metavar="JSONL", help="groups of cards that mean the same"
        )
        parser.add_argument("--json", action="store_true", dest="as_json", help="one JSON object")

    def handle(
        self, *, files: list[Path], library: bool, no_library: bool, synonyms: Path | None, **options: Any
    ) -> None:
        if not files and not library:
            raise CommandError("Give notes, a bank of questions as JSON, or --library.")
        groups = groups_in(synonyms) if synonyms else None
        banks = [path for path in files if is_bank(path)]
        notes = [path for path in files if path not in banks]
        audited = [question for path in banks for question in questions_in(path)]
        rng = Random(options["seed"])
        cards: Json = {}
        if notes:
            concepts = unblocked_concepts(cards_in(notes, check=not no_library))
            generated = list(questions(concepts, rng, use_library=not no_library))
            audited += (each.question for each in generated)
            cards = {"cards": coverage(len(concepts), generated)}
            if problem := meaning.problem():
                self.stderr.write(problem, style_func=str)
        if library:
            audited += course_questions(rng)
        report = audit(audited, groups) | cards
        self.stdout.write(json.dumps(report) if options["as_json"] else "\n".join(_lines(report)))


def _lines(report: Json) -> Iterator[str]:
    choices = report["multiple_choice"]
    yield f"Questions: {report['questions']}"
    yield from (f"  {kind:22}{count:6}" for kind, count in report["kinds"].items())
    if cards := report.get("cards"):
        yield f"Unblocked cards: {cards['unblocked']}"
        yield _share("give a question", cards["with_question"], cards["unblocked"])
        yield _share("give multiple choice", cards["with_multiple_choice"], cards["unblocked"])
        yield "Forms of their questions"
        yield from (f"  {form:22}{count:6}" for form, count in cards["forms"].items())
    yield f"Multiple-choice questions, calculations aside: {choices}"
    if not choices:
        return
    yield f"  {'guesser':22}{'score':>6}{'chance':>8}  within {MAX_LEAD * 100:g} points"
    for each in report["guessers"]:
        verdict = "yes" if each["within"] else "NO"
        part = f" (of {each['questions']})" if each["questions"] < choices else ""
        yield f"  {each['name']:22}{each['score']:6.1%}{each['chance']:8.1%}  {verdict}{part}"
    if choices < _FEW_QUESTIONS:
        yield f"  Below {_FEW_QUESTIONS} questions, luck alone can put a guesser that far from chance."
    if "synonyms" in report:
        yield "With a wrong option from the key's group"
        yield from (_share(name.replace("_", " "), n, choices) for name, n in report["synonyms"].items())


def _share(label: str, count: int, total: int) -> str:
    return f"  {label:22}{count:6}{count / (total or 1):8.1%}"
