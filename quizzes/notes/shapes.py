"""What a line looks like, whatever the layout around it."""

import re
from collections.abc import Sequence

from quizzes.notes.text import Line

BULLET = re.compile(r"(?:[•◦▪▫‣●○■□➢►·\uf0b7\uf0a7]\s*)+|[-*+–]\s+|o\t")
NUMBER = re.compile(r"\(?\d{1,3}[.)]\s+")
MARKDOWN_HEADING = re.compile(r"(#{1,6})\s+(?=\S)")
RULE = re.compile(r"([-*_=])(?: ?\1){2,}")
_QUESTION_END = re.compile(r"[?？؟][^\w?？؟]{0,8}$")
_SENTENCE_END = re.compile(r"[.!。！;][\"'”’)]?$")
_SEPARATOR = re.compile(r"\t|(?<!\s)\s?(?:-{2,3}>?|::(?=\s)|[—→：]|=>|->)|\s[-–=]\s|:(?:\*\*)?\s")
_REMARK = re.compile(r"(?:ex|e\.g|examples?|note|nb|n\.b|tip|hint|see|source|todo|warning)\.?", re.IGNORECASE)


def is_question(text: str) -> bool:
    return bool(_QUESTION_END.search(text[-10:]))


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-2:]))


def is_name(text: str, words: int = 8) -> bool:
    """Short, and no sentence: a term, a heading or a title."""
    return 0 < len(text) <= 12 * words and len(text.split()) <= words and not ends_sentence(text)


def without_bullet(text: str) -> str:
    marker = BULLET.match(text) or NUMBER.match(text)
    return text[marker.end() :] if marker else text


def without_hashes(text: str) -> str:
    marker = MARKDOWN_HEADING.match(text)
    return text[marker.end() :].removesuffix(f" {marker[1]}") if marker else text


def splits(text: str) -> dict[str, tuple[str, str]]:
    """For each separator in the line, the two sides of its first use outside brackets."""
    sides: dict[str, tuple[str, str]] = {}
    for found in _SEPARATOR.finditer(text, 0, 300):
        separator = found[0].strip(" ")
        front, back = text[: found.start()].strip(), text[found.end() :].strip()
        if separator.startswith(":**"):
            separator, front = ":", f"{front}**"
        if front and back and front.count("(") <= front.count(")"):
            sides.setdefault(separator, (front, back))
    return sides


def term_and_definition(text: str) -> tuple[str, str] | None:
    sides = next(iter(splits(text).values()), None)
    if sides and is_name(sides[0], words=5) and not _REMARK.fullmatch(sides[0].strip("*")):
        return sides
    return None


def alternates(lines: Sequence[Line]) -> bool:
    """Whether the lines are several fronts, each followed by its back, rather than one text."""
    fronts = [line.text for line in lines[::2]]
    return len(lines) >= 4 and all(
        (is_name(text) or is_question(text)) and without_bullet(text) == text for text in fronts
    )


def joined(lines: Sequence[Line]) -> str:
    """The lines as one text, with their blank lines and their indentation relative to each other."""
    margin = min((line.indent for line in lines), default=0)
    return "".join(
        "\n" * min(2, line.blanks_before + 1) + " " * (line.indent - margin) + line.text for line in lines
    ).strip()
