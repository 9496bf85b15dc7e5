import itertools
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

import genanki

from quizzes.exchange.bank import Skip
from quizzes.exchange.keys import key_rows
from quizzes.exchange.outlet import Outlet, identifier
from quizzes.exchange.to_html import Html
from quizzes.kinds import Content, Single
from quizzes.kinds.choice import Choice
from quizzes.kinds.cloze import Cloze, with_menus
from quizzes.kinds.essay import Essay
from quizzes.kinds.matching import Matching
from quizzes.kinds.options import letter
from quizzes.kinds.ordering import Ordering
from quizzes.zipping import Member, zipped

# Anki takes ids from the time. A fixed one gives the same file for the same questions.
_TIME = 1_700_000_000
_NOTE_TYPE = genanki.Model(
    1_700_000_451,
    "Quizsite question",
    fields=[{"name": "Front"}, {"name": "Back"}, {"name": "Explanation"}],
    templates=[
        {"name": "Card", "qfmt": "{{Front}}", "afmt": '{{FrontSide}}<hr id="answer">{{Back}}{{Explanation}}'}
    ],
    css=".card { font: 18px/1.45 system-ui, sans-serif; max-width: 42em; margin: 1em auto; padding: 0 1em; }"
    "td, th { padding: .2em .6em; border: 1px solid #888; } "
    "table { border-collapse: collapse; } img { background: #fff; }",
)


def write(outlet: Outlet) -> Iterator[bytes]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "collection.anki2")
        # A download begins in one thread and may go on in another.
        with closing(sqlite3.connect(path, check_same_thread=False)) as database:
            database.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF")
            yield from _fill(database.cursor(), outlet)
            database.commit()
        media = {str(number): name for number, name in enumerate(outlet.files)}
        pictures = ((member, [outlet.picture(name).content]) for member, name in media.items())
        with path.open("rb") as file:
            collection = iter(partial(file.read, 2**16), b"")
            members: list[Member] = [(path.name, collection), ("media", [json.dumps(media).encode()])]
            yield from zipped(itertools.chain(members, pictures))


def _fill(cursor: sqlite3.Cursor, outlet: Outlet) -> Iterator[bytes]:
    """Nothing can be sent until the collection is whole, so each question gives an empty piece."""
    html, ids = Html(outlet.file_for), itertools.count(_TIME * 1000)
    genanki.Package([]).write_to_db(cursor, _TIME, ids)
    for group in outlet.groups:
        name = "::".join(dict.fromkeys([outlet.title, *group.levels]))
        deck = genanki.Deck(int(identifier(name)[1:11], 16) + 2, name)
        for notes in outlet.each(group, lambda _number, question: _notes(outlet, html, question)):
            if not deck.models:
                deck.add_model(_NOTE_TYPE)
                deck.write_to_db(cursor, _TIME, ids)
            for note in notes:
                note.write_to_db(cursor, _TIME, deck.deck_id, ids)
            yield b""


def _notes(outlet: Outlet, html: Html, whole: Content) -> list[genanki.Note]:
    notes = []
    for question in outlet.apart(whole):
        sides = [
            *_sides(html, question),
            "" if isinstance(question, Essay) else html.blocks(question.about.explanation),
        ]
        fields = [side.replace("\x1f", " ").encode(errors="replace").decode() for side in sides]
        # By what is asked, whatever the order of the options, so that a later export makes no second card.
        options = sorted(question.shown().get("options", ()))
        notes.append(genanki.Note(_NOTE_TYPE, fields, guid=identifier(question.stem, *options)))
    return notes


def _sides(html: Html, question: Single) -> tuple[str, str]:
    shown = question.shown()
    front = html.blocks(with_menus(shown) if isinstance(question, Cloze) else question.stem)
    options = [
        f"<p>{letter(at)}) {html.inline(text)}</p>" for at, text in enumerate(shown.get("options", ()))
    ]
    if isinstance(question, Choice):
        right = (line for line, option in zip(options, question.options, strict=True) if option.correct)
        return front + "".join(options), "".join(right)
    if isinstance(question, Essay):
        if not question.about.explanation:
            raise Skip("It has no answer to put on the back of a card.")
        return front, html.blocks(question.about.explanation)
    prompts = "".join(f"<li>{html.inline(prompt)}</li>" for prompt in shown.get("prompts", ()))
    text = html.inline if isinstance(question, Matching | Ordering) else escape
    arrow = " → " if isinstance(question, Matching) else " "
    rows = (
        f"<p>{html.inline(label) + arrow if label else ''}{text(right)}</p>"
        for label, right in key_rows(question)
    )
    return front + (prompts and f"<ul>{prompts}</ul>") + "".join(options), "".join(rows)
