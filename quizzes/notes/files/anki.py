"""An Anki package as cards, one for each of its notes."""

import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import unquote

from quizzes.notes.cards import Card, SkippedLine
from quizzes.notes.cloze import cloze_sides, has_gaps
from quizzes.notes.files import html
from quizzes.notes.files.anki_fields import field_text
from quizzes.notes.files.archive import Archive
from quizzes.notes.files.document import Document
from quizzes.notes.files.pictures import Pictures
from quizzes.notes.limits import check_card_count, check_text_size
from quizzes.notes.text import visible

# Newest first: beside a newer collection, the oldest holds only a request to update Anki.
_COLLECTIONS = ("collection.anki21b", "collection.anki21", "collection.anki2")
_FIELD = re.compile(r"\{\{([^{}#/^][^{}]*)\}\}")
_NOT_SHOWN = ("type:", "hint:", "tts ")
_BACK_NAME = re.compile(r"back|answer|definition|meaning|translation", re.IGNORECASE)


class _NoteType(NamedTuple):
    """The positions of the fields that the first template shows on each side."""

    front: list[int]
    back: list[int]


def read(archive: Archive) -> Document:
    pictures = Pictures()
    media = _media(archive)

    def picture(description: str, address: str) -> str:
        if (member := media.get(address) or media.get(unquote(address))) and member in archive.names:
            return pictures.refer(description, member, archive.chunks(member))
        return pictures.refer_by_address(description, address)

    writer = html.Writer(picture, plain=True)
    cards, skipped, size = [], [], 0
    for number, (fields, note_type, deck) in enumerate(_notes(archive), start=1):
        if any("::image-occlusion:" in field for field in fields):
            skipped.append(SkippedLine(number, "Image occlusion", "hides parts of a picture"))
            continue
        cloze = next((field for field in fields if has_gaps(field)), None)
        front, back = cloze_sides(field_text(cloze, writer)) if cloze else _sides(fields, note_type, writer)
        size += len(front) + len(back)
        check_text_size(size)
        if front:
            cards.append(Card(front, back, "", number, deck))
        else:
            skipped.append(SkippedLine(number, back, "no front"))
    return Document("card", cards=cards, skipped=skipped, pictures=pictures.by_digest)


def _notes(archive: Archive) -> Iterator[tuple[list[str], _NoteType, str]]:
    member = next(name for name in _COLLECTIONS if name in archive.names)
    with TemporaryDirectory() as folder:
        path = Path(folder, "collection")
        with path.open("wb") as file:
            file.writelines(archive.chunks(member))
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as database:
            database.text_factory = lambda text: text.decode(errors="replace")
            database.create_collation("unicase", lambda left, right: (left > right) - (left < right))
            database.execute("PRAGMA trusted_schema = OFF")
            check_card_count(database.execute("SELECT count(*) FROM notes").fetchone()[0])
            note_types, decks = _note_types_and_decks(database)
            homes = dict(database.execute("SELECT nid, coalesce(nullif(odid, 0), did) FROM cards"))
            for key, kind, fields in database.execute("SELECT id, mid, flds FROM notes ORDER BY id"):
                deck = re.split("::|\x1f", decks.get(homes.get(key, 0), ""))[-1]
                note_type = note_types.get(kind, _NoteType([0], [1]))
                yield fields.split("\x1f"), note_type, "" if deck == "Default" else visible(deck)


def _note_types_and_decks(database: sqlite3.Connection) -> tuple[dict[int, _NoteType], dict[int, str]]:
    models, decks = database.execute("SELECT models, decks FROM col").fetchone()
    note_types = {}
    if old_types := json.loads(models or "{}"):
        for key, model in old_types.items():
            names, template = [field["name"] for field in model["flds"]], model["tmpls"][0]
            note_types[int(key)] = _note_type(names, template["qfmt"], template["afmt"])
        return note_types, {int(key): deck["name"] for key, deck in json.loads(decks).items()}
    for key, config in database.execute("SELECT ntid, config FROM templates WHERE ord = 0").fetchall():
        names = [
            name for (name,) in database.execute("SELECT name FROM fields WHERE ntid = ? ORDER BY ord", [key])
        ]
        sides = dict(_protobuf_strings(config))
        note_types[key] = _note_type(names, sides.get(1, b"").decode(), sides.get(2, b"").decode())
    return note_types, dict(database.execute("SELECT id, name FROM decks"))


def _note_type(names: list[str], question: str, answer: str) -> _NoteType:
    def shown(template: str, hidden: tuple[str, ...]) -> list[int]:
        uses = (
            use.rpartition(":")[2].strip() for use in _FIELD.findall(template) if not use.startswith(hidden)
        )
        return list(dict.fromkeys(names.index(name) for name in uses if name in names))

    front = shown(question, _NOT_SHOWN) or [0]
    back = [at for at in shown(answer + question, ()) if at not in front] or [
        at for at in range(len(names)) if at not in front
    ][:1]
    return _NoteType(front, [at for at in back if _BACK_NAME.fullmatch(names[at])] or back)


def _media(archive: Archive) -> dict[str, str]:
    """The archive's member for each media file's name."""
    listing = archive.read("media") if "media" in archive.names else b""
    if listing.lstrip().startswith(b"{") and _COLLECTIONS[0] not in archive.names:
        return {visible(name): member for member, name in json.loads(listing).items()}
    entries = (dict(_protobuf_strings(entry)) for _, entry in _protobuf_strings(listing))
    return {visible(entry.get(1, b"").decode()): str(index) for index, entry in enumerate(entries)}


def _protobuf_strings(message: bytes) -> Iterator[tuple[int, bytes]]:
    """A protocol buffer's strings and inner messages, each with its field's number."""
    at = 0

    def varint() -> int:
        nonlocal at
        value = 0
        for shift in range(0, 70, 7):
            at += 1
            value |= (message[at - 1] & 0x7F) << shift
            if message[at - 1] < 0x80:
                break
        return value

    while at < len(message):
        number, wire_type = divmod(varint(), 8)
        if wire_type == 0:
            varint()
            continue
        length = varint() if wire_type == 2 else {1: 8, 5: 4}[wire_type]
        at += length
        if wire_type == 2:
            yield number, message[at - length : at]


def _sides(fields: list[str], note_type: _NoteType, writer: html.Writer) -> tuple[str, str]:
    front, back = (
        "\n".join(filter(None, (field_text(fields[at], writer) for at in side if at < len(fields))))
        for side in note_type
    )
    return front, back
