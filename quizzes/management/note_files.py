from collections.abc import Iterable
from pathlib import Path

from django.core.management.base import CommandError

from quizzes.library.check import with_course_flags
from quizzes.notes.cards import Card, Picture, UnreadableNotes
from quizzes.notes.read import MAX_BYTES, read_notes


def cards_in(
    paths: Iterable[Path],
    *,
    layout: str | None = None,
    swap: bool = False,
    check: bool = True,
    pictures: dict[str, Picture] | None = None,
) -> list[Card]:
    """The files' pictures are added to `pictures`, by digest."""
    cards: list[Card] = []
    for path in paths:
        try:
            with path.open("rb") as file:
                read = read_notes(file.read(MAX_BYTES + 1), path.name, layout=layout, swap=swap)
        except OSError as problem:
            raise CommandError(f"{path}: {problem.strerror}") from None
        except UnreadableNotes as problem:
            raise CommandError(f"{path}: {problem}") from None
        cards += with_course_flags(read.cards) if check else read.cards
        if pictures is not None:
            pictures.update(read.pictures)
    return cards
