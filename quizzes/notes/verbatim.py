"""Code, mathematics and pictures: the parts of a card's text that are never cut, masked or escaped."""

import re

from quizzes.notes.cards import PICTURE

CODE = re.compile(r"````[\s\S]*?````|```[\s\S]*?```|~~~[^~\n]*\n[\s\S]*?~~~|``[^\n]{1,500}?``|`[^`\n]+`")
# A price is no mathematics: "$5 and $10".
MATHEMATICS = re.compile(r"\$\$[^$]+\$\$|\$[^\s$](?:[^$\n]*[^\s$])?\$(?!\d)")
# Each stops at the next delimiter. A repeated group with a lookahead would take 60 bytes for each character.
MATHJAX = re.compile(
    r"\\\((?!\\\()(?P<inline>(?>.+?(?=\\[()])))\\\)|\\\[(?!\\\[)(?P<display>(?>.+?(?=\\[\[\]])))\\\]",
    re.DOTALL,
)
_PICTURE_UNGROUPED = re.sub(r"(?<!\\)\(", "(?:", PICTURE.pattern)
VERBATIM = re.compile(f"({CODE.pattern}|{_PICTURE_UNGROUPED}|{MATHEMATICS.pattern})")
TABLE_RULE = re.compile(r"^(?=.*\|)(?=.*-)[-|: ]{3,}$", re.MULTILINE)


def outside_verbatim(text: str, pattern: re.Pattern[str], replacement: str) -> str:
    parts = VERBATIM.split(text)
    parts[::2] = [pattern.sub(replacement, part) for part in parts[::2]]
    return "".join(parts)


def covered(text: str) -> str:
    """With letters in place of the verbatim parts, so that a search finds only prose, at the same offsets."""
    return VERBATIM.sub(lambda found: "X" * len(found[0]), text)


def prose_of(text: str) -> str:
    return VERBATIM.sub("", text)


def clipped(text: str, limit: int) -> str:
    """At most `limit` characters, ending before any verbatim part that would not fit."""
    if len(text) <= limit:
        return text
    crossing = next((found for found in VERBATIM.finditer(text) if found.end() > limit), None)
    return text[: min(limit, crossing.start()) if crossing else limit].rstrip()
