import itertools
import json
import sqlite3
from contextlib import closing
from html import escape

import genanki

from quizzes.exchange.bank import Skip
from quizzes.exchange.keys import key_rows
from quizzes.exchange.outlet import Outlet, identifier, zipped
from quizzes.exchange.to_html import Html
from quizzes.kinds import Content, Single
from quizzes.kinds.choice import Choice
from quizzes.kinds.cloze import Cloze, with_menus
from quizzes.kinds.essay import Essay
from quizzes.kinds.matching import Matching
from quizzes.kinds.options import letter
from quizzes.kinds.ordering import Ordering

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


def write(outlet: Outlet) -> bytes:
    html = Html(outlet.file_for)
    decks: dict[str, genanki.Deck] = {}
    for group in outlet.groups:
        name = "::".join(dict.fromkeys([outlet.title, *group.levels]))
        for notes in outlet.each(group, lambda _number, question: _notes(outlet, html, question)):
            deck = decks.setdefault(name, genanki.Deck(int(identifier(name)[1:11], 16) + 2, name))
            deck.notes += notes
    with closing(sqlite3.connect(":memory:")) as database:
        genanki.Package(list(decks.values())).write_to_db(
            database.cursor(), _TIME, itertools.count(_TIME * 1000)
        )
        database.commit()
        collection = database.serialize()
    media = {str(number): name for number, name in enumerate(outlet.files)}
    pictures = {member: outlet.files[name].content for member, name in media.items()}
    return zipped({"collection.anki2": collection, "media": json.dumps(media).encode(), **pictures})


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
