"""What a line looks like, whatever the layout around it."""

import re
from collections.abc import Sequence

from quizzes.notes.text import Line
from quizzes.notes.verbatim import covered

BULLET = re.compile(r"(?:[•◦▪▫‣●○■□➢►·\uf0b7\uf0a7]\s*)+|[-*+–]\s+|o\t")
NUMBER = re.compile(r"\(?\d{1,3}[.)]\s+")
MARKDOWN_HEADING = re.compile(r"(#{1,6})\s+(?=\S)")
RULE = re.compile(r"([-*_=])(?: ?\1){2,}")
FENCE = re.compile(r"(`{3,}|^~{3,}) ?(?:[\w+#.,-]{0,30}|\{[^{}]{0,60}\}|\w+ \w+=.{0,60})$")
_QUESTION_END = re.compile(r"[?？؟][^\w?？؟]{0,8}$")
_SENTENCE_END = re.compile(r"[.!。！;][\"'”’)]?$")
_SEPARATOR = re.compile(
    r"\t|(?<=\S) {3,}(?=[^\s:=→–—-])|(?<!\s)\s?(?:-{2,3}>?|::(?=\s)|[—→：]|=>|->)|\s[-–=]\s"
    r"|(?<=\S)[-–] (?!and |or )|\s–(?=[^\W\d])|:(?:\*\*)?\s"
)
_REMARK = re.compile(
    r"(?:ex|e\.g|examples?|note|remark|nb|n\.b|tip|hint|see|source|todo|warning)\.?", re.IGNORECASE
)


def is_verbatim(text: str) -> bool:
    """Whether the line is a whole block of code or mathematics."""
    return text.startswith(("```", "~~~", "$$", "\\[", "<table")) and ("\n" in text or text.endswith("$$"))


def masked(text: str) -> str:
    """The text, just as long, with letters in place of its code and mathematics."""
    if "\n" in text:
        first = text.partition("\n")[0]
        return ("" if is_verbatim(text) else masked(first)).ljust(len(text), "X")
    return covered(text) if "$" in text or "`" in text else text


def is_question(text: str) -> bool:
    return bool(_QUESTION_END.search(text[-10:])) and not is_verbatim(text)


def is_lead_in(text: str) -> bool:
    return text.rstrip("*").endswith((":", "："))


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-2:]))


def is_name(text: str, words: int = 8) -> bool:
    """Short, and no sentence: a term, a heading or a title."""
    return (
        0 < len(text) <= 12 * words
        and len(text.split()) <= words
        and not (ends_sentence(text) or is_verbatim(text))
    )


def without_bullet(text: str) -> str:
    marker = BULLET.match(text) or NUMBER.match(text)
    return text[marker.end() :] if marker else text


def without_number(text: str) -> str:
    marker = NUMBER.match(text)
    return text[marker.end() :] if marker else text


def without_hashes(text: str) -> str:
    marker = MARKDOWN_HEADING.match(text)
    return text[marker.end() :].removesuffix(f" {marker[1]}") if marker else text


def splits(text: str) -> dict[str, tuple[str, str]]:
    """For each separator in the line, the two sides of its first use outside brackets."""
    sides: dict[str, tuple[str, str]] = {}
    for found in _SEPARATOR.finditer(masked(text[:400]), 0, 300):
        # A dash with a space on one side only is a weaker mark than one with two.
        separator = found[0] if found[0] in ("- ", "– ", " –") else found[0].strip(" ")
        front, back = text[: found.start()].strip(), text[found.end() :].strip()
        if separator.startswith(":**"):
            separator, front = ":", f"{front}**"
        if front.startswith("**") and front.count("**") == 1 and back.startswith("**"):
            front, back = f"{front}**", back[2:].strip()
        if front and back and front.count("(") <= front.count(")"):
            sides.setdefault(separator, (front, back))
    return sides


def is_remark(front: str) -> bool:
    return bool(_REMARK.fullmatch(front.strip("*")))


def term_and_definition(text: str) -> tuple[str, str] | None:
    sides = next(iter(splits(text).values()), None)
    if sides and is_name(sides[0], words=5) and not is_remark(sides[0]):
        return sides
    return None


def paragraphs(lines: Sequence[Line]) -> list[list[Line]]:
    found: list[list[Line]] = []
    for line in lines:
        if not found or (line.blanks_before and not is_verbatim(line.text)):
            found.append([])
        found[-1].append(line)
    return found


def alternates(lines: Sequence[Line]) -> bool:
    """Whether the lines are several fronts, each followed by its back, rather than one text."""
    fronts = [line.text for line in lines[::2]]
    return len(lines) >= 4 and all(
        (is_name(text) or is_question(text)) and without_bullet(text) == text for text in fronts
    )


def joined(lines: Sequence[Line], *, verbatim: bool = False) -> str:
    """The lines as one text, with their blank lines and their indentation relative to each other."""
    margin = min((line.indent for line in lines), default=0)
    parts = []
    for line in lines:
        blanks = line.blanks_before if verbatim else min(1, line.blanks_before)
        indent = (
            line.raw[: -len(line.raw.lstrip())] if verbatim and not margin else " " * (line.indent - margin)
        )
        parts.append("\n" * (blanks + 1) + indent + line.text.replace("\n", f"\n{indent}"))
    return "".join(parts).strip()
