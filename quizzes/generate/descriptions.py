"""Keeping the key out of the descriptions of a question's pictures."""

import re
from collections.abc import Sequence

from quizzes.generate.entries import Entry
from quizzes.generate.masking import echoes
from quizzes.notes.cards import PICTURE
from quizzes.notes.words import WORD, words_in

_MIN_EMBEDDED_CHARS = 4


def discreet_stem(stem: str, entry: Entry, options: Sequence[str]) -> str:
    """Naming a wrong option would rule it out, which tells as much as naming the key."""
    names = [entry.term, *entry.concept.aliases, *options]
    return PICTURE.sub(lambda found: _undescribed(found[0]) if _names(found[1], names) else found[0], stem)


def discreet_options(options: Sequence[str], entries: Sequence[Entry]) -> list[str]:
    """All lose their descriptions or none does, since the one without would stand out."""
    descriptions = [description for option in options for description, _ in PICTURE.findall(option)]
    names = [name for each in entries for name in (each.term or each.concept.front, *each.concept.aliases)]
    if any(_names(description, names) for description in descriptions):
        return [_undescribed(option) for option in options]
    return list(options)


def _undescribed(text: str) -> str:
    return PICTURE.sub(r"![Picture](/pictures/\2)", text)


def _names(description: str, names: Sequence[str]) -> bool:
    # A description is often a file's name: "leftFemur2.png".
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", description)
    said = words_in(spaced) | words_in(description)
    for name in names:
        words = WORD.findall(PICTURE.sub("", name).casefold())
        embedded = (word for word in words if len(word) >= _MIN_EMBEDDED_CHARS or not word.isascii())
        if (
            any(echoes(word, words_in(name)) for word in said)
            or any(word in description.casefold() for word in embedded if words_in(word))
            or (len(words) == 1 and words[0] in WORD.findall(spaced.casefold()))
        ):
            return True
    return False
