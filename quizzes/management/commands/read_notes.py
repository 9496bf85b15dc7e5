import json
from argparse import ArgumentParser
from pathlib import Path
from textwrap import indent
from typing import Any

from django.core.management.base import BaseCommand

from quizzes.management.note_files import cards_in
from quizzes.notes.cards import Card
from quizzes.notes.layouts import LAYOUT_LABELS
from quizzes.notes.related import with_relation_flags
from quizzes.notes.structure import items_of
from quizzes.notes.terms import aliases_of


class Command(BaseCommand):
    help = "Prints the cards in notes files, with the flags that an upload would give them."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", dest="as_json", help="one JSON object a line")
        parser.add_argument("--layout", choices=LAYOUT_LABELS, help="default: found from each file")
        parser.add_argument("--swap", action="store_true", help="exchange each card's front and back")

    def handle(
        self, *, files: list[Path], as_json: bool, layout: str | None, swap: bool, **options: Any
    ) -> None:
        cards = with_relation_flags(cards_in(files, layout=layout, swap=swap))
        for card in cards:
            self.stdout.write(_as_json(card) if as_json else _as_text(card))
        held_back = sum(card.blocked for card in cards)
        self.stderr.write(f"Cards: {len(cards)}. Held back: {held_back}.", style_func=str)


def _as_json(card: Card) -> str:
    extras = {"aliases": aliases_of(card.front, card.back), "items": items_of(card.back)}
    return json.dumps(card.to_json() | extras, ensure_ascii=False)


def _as_text(card: Card) -> str:
    flags = "".join(f"    {'Held back' if flag.blocks else 'Check'}: {flag.message}\n" for flag in card.flags)
    return f"{card.file}:{card.line}: {card.front}\n{indent(card.back, '    ')}\n{flags}\n"
