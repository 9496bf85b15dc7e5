"""Questions in and out, with a module or package for each format."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from quizzes.exchange import json_lines, text
from quizzes.kinds import Content

WRITERS: dict[str, Callable[[Iterable[Content]], Iterator[str]]] = {
    "text": text.write,
    "json": json_lines.write,
}


@dataclass(frozen=True, slots=True)
class Format:
    """Its package has a module `writer`, and a module `reader` unless it only goes out."""

    label: str
    package: str
    suffix: str
    media_type: str


# By name, so that the web process loads none of them until it is asked for one.
FORMATS = {
    "moodle-xml": Format("Moodle XML", "moodle_xml", ".xml", "application/xml"),
    "gift": Format("GIFT", "gift", ".gift.txt", "text/plain; charset=utf-8"),
    "aiken": Format("Aiken", "aiken", ".aiken.txt", "text/plain; charset=utf-8"),
    "qti12": Format("QTI 1.2 (Canvas)", "qti12", ".qti12.zip", "application/zip"),
    "qti21": Format("QTI 2.1", "qti21", ".qti21.zip", "application/zip"),
    "anki": Format("Anki deck", "anki", ".apkg", "application/octet-stream"),
}
