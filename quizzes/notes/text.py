"""A text file's bytes as numbered lines."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import PurePath

from charset_normalizer import from_bytes

from quizzes.notes.cards import UnreadableNotes
from quizzes.notes.limits import MAX_LINES, too_large

_OTHER_TYPES = (
    ("a PDF", rb"%PDF-", ".pdf"),
    ("an Anki package", None, ".apkg .colpkg"),
    ("a word-processor document", rb"\{\\rtf", ".docx .doc .odt .rtf .pages"),
    ("a spreadsheet", None, ".xlsx .xls .ods .numbers"),
    ("a slide show", None, ".pptx .ppt .odp"),
    ("an Office document or an archive", rb"PK\x03\x04|\xd0\xcf\x11\xe0|\x1f\x8b", ".zip .gz"),
    ("a picture", rb"\x89PNG|\xff\xd8\xff|GIF8[79]a", ".png .jpg .jpeg .gif .webp .heic .svg"),
    ("a web page", rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html[ >])", ".html .htm"),
    ("a data file", rb'<\?xml|\s*[\[{][\s{]*"[^"\n]*"\s*:', ".json .jsonl .xml"),
)
_SAVE_AS_TEXT = "Save it as plain text (UTF-8) or CSV, or paste its text."
_LINE_BREAK = re.compile(r"\r*\n|\r")
_MAX_CHAOS = 0.5
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
_INVISIBLE = re.compile(rf"{_CONTROL.pattern}|[\ufeff\u200b\u00ad]")
_ODD_SPACE = re.compile(r"[\x0b\x0c\x85\xa0\u2028\u2029]")


@dataclass(frozen=True, slots=True)
class Line:
    """A line that is not blank."""

    number: int
    raw: str
    text: str
    blanks_before: int

    @property
    def indent(self) -> int:
        expanded = self.raw.expandtabs(4)
        return len(expanded) - len(expanded.lstrip())


def read_lines(data: bytes, name: str) -> list[Line]:
    _refuse_other_types(data, name)
    lines: list[Line] = []
    previous = 0
    raws = _LINE_BREAK.split(_decode(data), maxsplit=MAX_LINES)
    if len(raws) > MAX_LINES:
        raise too_large(f"{MAX_LINES:,} lines")
    for number, raw in enumerate(raws, start=1):
        if text := raw.strip():
            lines.append(Line(number, raw, text, number - previous - 1))
            previous = number
    return lines


def _refuse_other_types(data: bytes, name: str) -> None:
    suffix = PurePath(name).suffix.lower()
    for description, signature, suffixes in _OTHER_TYPES:
        if suffix in suffixes.split() or (signature and re.match(signature, data[:1024])):
            raise UnreadableNotes(
                f"The file is {description}, which cannot be read as notes. {_SAVE_AS_TEXT}"
            )


def _decode(data: bytes) -> str:
    # Left to choose among all code pages, the detector takes short Western texts for other alphabets.
    # Bytes that are valid UTF-8 are UTF-8, however odd the text looks to it.
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100)
    match = max(matches, key=lambda found: found.multi_byte_usage, default=None)
    text = _COLOUR_CODE.sub("", str(match))
    garbled = match is None or (match.encoding == "cp1252" and match.chaos > _MAX_CHAOS)
    if garbled or len(_CONTROL.findall(text[:10_000])) > 2 + len(text[:10_000]) / 50:
        raise UnreadableNotes(
            f"The file is not text, or is in an encoding that is not known. {_SAVE_AS_TEXT}"
        )
    return unicodedata.normalize("NFC", _ODD_SPACE.sub(" ", _INVISIBLE.sub("", text)))
