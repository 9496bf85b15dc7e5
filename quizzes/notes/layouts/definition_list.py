"""A term on its own line, with its definition indented or after a colon on the lines below."""

from collections.abc import Sequence
from dataclasses import replace

from quizzes.notes.reading import Draft, Reading
from quizzes.notes.shapes import BULLET, is_name, is_question, joined, without_bullet
from quizzes.notes.text import Line


def read(lines: Sequence[Line]) -> Reading | None:
    margin = min(line.indent for line in lines)
    entries: list[list[Line]] = []
    for line in lines:
        if entries and (line.indent >= margin + 2 or line.text.startswith(": ")):
            entries[-1].append(line)
        else:
            entries.append([line])
    cards = {entry[0].number for entry in entries if _is_card(entry)}
    with_colon = sum(line.text.startswith(": ") for line in lines)
    if with_colon < 3 and (len(cards) < 2 or len(cards) < 0.4 * len(entries)):
        return None
    reading = Reading()
    for entry in entries:
        term, *body = entry
        if term.number in cards:
            back = joined([replace(line, text=line.text.removeprefix(": ")) for line in body])
            reading.drafts.append(Draft(term.text.removesuffix(":"), back, entry))
        else:
            reading.skip_stray(term, "no definition below it")
    return reading


def _is_card(entry: Sequence[Line]) -> bool:
    term = entry[0].text
    return (
        len(entry) > 1
        and (is_name(term) or is_question(term))
        and term[0] not in ".<#"
        and without_bullet(term) == term
        and not BULLET.match(entry[1].text)
    )
