"""Keeping a term out of its own definition."""

import re
from collections.abc import Collection

from quizzes.notes.verbatim import VERBATIM
from quizzes.notes.words import STOP_WORDS, WORD, root

BLANK = "_____"
_MIN_SHARED_START = 5
_BLANKS = re.compile(rf"{BLANK}(?:[ -]{BLANK})+")


def echoes(word: str, name_words: Collection[str]) -> bool:
    """Whether a root is a word of the name or is built on one, as "photosynthet" is on "photosynthes"."""
    if word in name_words:
        return True
    return len(word) >= _MIN_SHARED_START and any(
        len(each) >= _MIN_SHARED_START
        and (word.startswith(each[:-1] if len(each) > 6 else each) or each.startswith(word))
        for each in name_words
    )


def masked(text: str, name_words: Collection[str]) -> str:
    def mask(found: re.Match[str]) -> str:
        word = found[0]
        return BLANK if word.casefold() not in STOP_WORDS and echoes(root(word), name_words) else word

    parts = VERBATIM.split(text)
    parts[::2] = [_BLANKS.sub(BLANK, WORD.sub(mask, part)) for part in parts[::2]]
    return re.sub(rf" \({BLANK}\)", "", "".join(parts))
