"""What Word, PowerPoint and Excel files have in common: linked XML parts, pictures and runs of text."""

import posixpath
import re
from collections.abc import Iterable
from functools import cached_property
from itertools import groupby
from typing import Literal
from urllib.parse import unquote

from lxml import etree
from lxml.etree import _Element as Element

from quizzes.notes.files import markdown
from quizzes.notes.files.archive import Archive
from quizzes.notes.files.pictures import Pictures, absent

Style = Literal["plain", "bold", "raised", "lowered", "code"]

MONOSPACE = re.compile(r"courier|consolas|menlo|monaco|mono\b|console|\bcode\b", re.IGNORECASE)
# The Symbol font draws Greek letters and signs in the places of others.
_SYMBOL_FONT = str.maketrans(
    "abcdefghijklmnpqrstuwxyzDFGLPQSWXY£³¹»´¸®¬«¥Öå¶òµÎÇÈÞÛ×",
    "αβχδεφγηιϕκλμνπθρστυωξψζΔΦΓΛΠΘΣΩΞΨ≤≥≠≈×÷→←↔∞√∑∂∫∝∈∩∪⇒⇔⋅",
)


class XmlPart:
    """A member of the archive, with its links to others. The package itself has the empty name."""

    def __init__(self, archive: Archive, name: str = "") -> None:
        self.archive, self.name = archive, name

    @cached_property
    def root(self) -> Element:
        with self.archive.open(self.name) as member:
            return etree.parse(
                member, etree.XMLParser(resolve_entities=False, remove_comments=True)
            ).getroot()

    @cached_property
    def _links(self) -> dict[str, tuple[str, str]]:
        folder, file = posixpath.split(self.name)
        listing = XmlPart(self.archive, posixpath.join(folder, "_rels", f"{file}.rels"))
        links = {}
        for link in listing.root if listing.name in self.archive.names else ():
            target = posixpath.normpath(posixpath.join(folder, unquote(link.attrib["Target"]))).lstrip("/")
            if target in self.archive.names and link.get("TargetMode") != "External":
                links[link.attrib["Id"]] = link.attrib["Type"].rpartition("/")[2], target
        return links

    def linked(self, kind: str) -> list["XmlPart"]:
        return [XmlPart(self.archive, target) for found, target in self._links.values() if found == kind]

    def follow(self, element: Element) -> "XmlPart | None":
        """The part that one of the element's attributes links to."""
        ids = (value for name, value in element.items() if "relationships}" in name and value in self._links)
        return next((XmlPart(self.archive, self._links[link][1]) for link in ids), None)

    def picture(self, drawing: Element, pictures: Pictures) -> str:
        """The Markdown for a drawing. Charts, shapes and vector pictures are absent."""
        description = next((found.get("descr", "") for found in drawing.iter("{*}docPr", "{*}cNvPr")), "")
        images = (self.follow(image) for image in drawing.iter("{*}blip", "{*}imagedata"))
        references = [
            pictures.refer(description, part.name, self.archive.chunks(part.name)) for part in images if part
        ]
        return " ".join(references) or absent(description)


def tag_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def styled(runs: Iterable[tuple[Style, str]]) -> str:
    """A paragraph's runs as one text. Editors split a run wherever it was once touched."""
    texts = []
    for style, group in groupby(runs, key=lambda run: run[0]):
        text = "".join(text for _, text in group)
        if style == "bold":
            text = "\n".join(map(markdown.bold, text.split("\n")))
        elif style == "code" and text.strip() and not re.search("[`\n]", text):
            text = text.replace(text.strip(), f"`{text.strip()}`")
        elif style in ("raised", "lowered"):
            text = markdown.raised(text) if style == "raised" else markdown.lowered(text)
        texts.append(text)
    return "".join(texts)


def from_symbol_font(text: str) -> str:
    """Office stores the font's characters either as they are or moved into a private block of Unicode."""
    return "".join(
        chr(ord(sign) & 0xFF) if "\uf020" <= sign <= "\uf0ff" else sign for sign in text
    ).translate(_SYMBOL_FONT)
