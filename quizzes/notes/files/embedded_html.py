"""Markdown with tables or definition lists written in HTML, which become Markdown too."""

import re
from collections.abc import Iterator, Sequence
from textwrap import indent

from quizzes.notes.files import html
from quizzes.notes.files.document import Block, Document, Part
from quizzes.notes.files.pictures import Pictures
from quizzes.notes.files.recognition import EMBEDDED_HTML
from quizzes.notes.source_lines import block_end
from quizzes.notes.text import Line, numbered_lines


def read(text: str) -> Document:
    pictures = Pictures()
    writer = html.Writer(pictures.refer_by_address)
    lines = numbered_lines(pictures.take_from_markdown(text))
    return Document("line", [Part.of(_blocks(lines, writer))], pictures=pictures.by_digest)


def _blocks(lines: Sequence[Line], writer: html.Writer) -> Iterator[Block]:
    at = 0
    unclosed: set[str] = set()
    while at < len(lines):
        end = block_end(lines, at, unclosed) + 1
        first = lines[at]
        opening = EMBEDDED_HTML.match(first.text)
        if opening and lines[end - 1].text.lower().endswith(f"</{opening[1].lower()}>"):
            source = "".join("\n" * (line.blanks_before + 1) + line.raw for line in lines[at:end]).lstrip()
            for place, text in writer.blocks(html.parse(source)):
                yield Block(first.number + place - 1, indent(text, re.split(r"\S", first.raw, maxsplit=1)[0]))
        else:
            for line in lines[at:end]:
                yield from [Block(line.number, "")] * bool(line.blanks_before)
                yield Block(line.number, line.raw)
        at = end
