"""What type of thing a statement is, and when two ways of writing it are the same."""

import re
from fractions import Fraction

from quizzes.notes.cards import PICTURE
from quizzes.notes.verbatim import VERBATIM

_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def shape_of(text: str) -> str:
    """The type of an option. Only options of one shape stand together."""
    if PICTURE.fullmatch(text):
        return "picture"
    if VERBATIM.fullmatch(text):
        return "formula" if text.startswith("$") else text.split("\n")[0] if "\n" in text else "code"
    if re.fullmatch(r"(?:1\d|20)\d\d", text):
        return "year"
    if re.fullmatch(
        r"(?:[a-z]+ ){0,2}[~≈<>$€£]?[-−]?\d[\d.,/]*(?: ?[-–] ?\d+)?(?:\W{0,2}[^\s\d]{1,12}){0,2}",
        text.lower(),
    ):
        return "percentage" if "%" in text else "number"
    if text.casefold() in _NUMBER_WORDS:
        return "number"
    if re.match(r"(?:yes|no|true|false|not usually)(?:[,.!]|$)", text, re.IGNORECASE):
        return "verdict"
    if len(text.split()) <= 8 and re.search(r" = |\)/|/\(|\w\^|[×÷]|^[\d.]+(?: [-+*/] [\d.]+)+$", text):
        return "formula"
    return "text"


def code_sort(code: str) -> str:
    """A line, a type, a name and a sign would each stand out among the others."""
    text = code.strip("`")
    if " " in text:
        return "line of code"
    if re.fullmatch(r"[A-Z]\w*(?:<.*>)?", text):
        return "type"
    return "name" if text[:1].isalpha() else "sign"


def value_of(text: str) -> Fraction | str:
    """Equal for two ways of writing one number, formula or piece of code."""
    if picture := PICTURE.fullmatch(text):
        return picture[2]
    # Two commands that differ only in the file they are given are one answer.
    bare = re.sub(r"(?<= )[\w-]+\.[a-z]{2,4}(?=[\s`])|[\s`$]|,(?=\d{3}\b)", "", text.casefold())
    if bare in _NUMBER_WORDS:
        return Fraction(_NUMBER_WORDS.index(bare))
    return Fraction(bare) if re.fullmatch(r"-?\d+(?:\.\d+|/[1-9]\d*)?", bare) else bare
