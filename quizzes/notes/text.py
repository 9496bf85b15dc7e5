"""A text file's bytes as numbered lines."""

import re
from dataclasses import dataclass

from quizzes.normal_form import normalised
from quizzes.notes.cards import UnreadableNotes
from quizzes.notes.limits import MAX_LINES, too_large

SAVE_AS_TEXT = "Save it as plain text (UTF-8) or CSV, or paste its text."

# Left to choose among all code pages, the detector takes short Western texts for other alphabets.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp932", "cp949", "gb18030", "big5"),
)
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufeff\ufffe\uffff\u200b\u00ad]")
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


def decode(data: bytes) -> str:
    import chardet

    encoding = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, no_match_encoding=None
    )["encoding"]
    if not encoding:
        raise UnreadableNotes(f"The file is not text, or is in an encoding that is not known. {SAVE_AS_TEXT}")
    text = data.decode(encoding, errors="replace")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def visible(text: str) -> str:
    """The text without control characters, with one kind of space and one spelling of each accent."""
    if not text.replace("\n", "").isprintable():
        text = _ODD_SPACE.sub(" ", _INVISIBLE.sub("", text))
    return normalised("NFC", text)


def numbered_lines(text: str) -> list[Line]:
    if text.count("\n") >= MAX_LINES:
        raise too_large(f"{MAX_LINES:,} lines")
    lines: list[Line] = []
    previous = 0
    for number, raw in enumerate(visible(text).split("\n"), start=1):
        if stripped := raw.strip():
            lines.append(Line(number, raw, stripped, number - previous - 1))
            previous = number
    return lines
