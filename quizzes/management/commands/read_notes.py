import json
from argparse import ArgumentParser
from pathlib import Path
from textwrap import indent
from typing import Any

from django.core.management.base import BaseCommand

from quizzes.management.note_files import cards_in
from quizzes.notes.cards import Card


class Command(BaseCommand):
    help = "Prints the cards in notes files, with the flags that an upload would give them."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", dest="as_json", help="one JSON object a line")

    def handle(self, *, files: list[Path], as_json: bool, **options: Any) -> None:
        cards = cards_in(files)
        for card in cards:
            self.stdout.write(json.dumps(card.to_json(), ensure_ascii=False) if as_json else _as_text(card))
        held_back = sum(card.blocked for card in cards)
        self.stderr.write(f"Cards: {len(cards)}. Held back: {held_back}.", style_func=str)


def _as_text(card: Card) -> str:
    flags = "".join(f"    {'Held back' if flag.blocks else 'Check'}: {flag.message}\n" for flag in card.flags)
    return f"{card.file}:{card.line}: {card.front}\n{indent(card.back, '    ')}\n{flags}\n"
