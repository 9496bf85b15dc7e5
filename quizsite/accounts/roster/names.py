"""People's names as rosters write them."""

import re

from quizzes.tables import column_key

_SUFFIX = re.compile(r"(?:jr|sr|ii|iii|iv)\.?", re.IGNORECASE)
# Chinese, Japanese and Korean, where the family name comes first.
_EAST_ASIAN = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+")


def in_spoken_order(full: str) -> str:
    """Makes "Martin King Jr." of "King, Martin, Jr."."""
    parts = [part.strip() for part in re.split("[,，]", full) if part.strip()]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    last, *given = [part for part in parts if part not in suffixes] or [""]
    return " ".join([_together(" ".join(given), last), *suffixes]).strip()


def joined(first: str, last: str) -> str:
    # A column called "Name", beside one part of the name, may hold the whole of it after all.
    for whole, part in ((last, first), (first, last)):
        if name_words(part) < name_words(whole):
            return in_spoken_order(whole)
    return _together(first, last)


def _together(first: str, last: str) -> str:
    return last + first if _EAST_ASIAN.fullmatch(first + last) else f"{first} {last}".strip()


def name_words(name: str) -> frozenset[str]:
    """The same in any order, letter case and use of accents."""
    return frozenset(filter(None, map(column_key, re.split(r"[\s,-]+", name))))


def outer_words(name: str) -> frozenset[str]:
    """Without middle names."""
    words = name.split()
    return name_words(f"{words[0]} {words[-1]}") if len(words) > 1 else frozenset()
