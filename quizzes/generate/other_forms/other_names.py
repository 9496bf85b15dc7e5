"""Asking for a term's other name, or for what its abbreviation stands for."""

import re
from collections.abc import Iterator

from quizzes.generate import wording
from quizzes.generate.abbreviations import without_spelling_out
from quizzes.generate.entries import Entry
from quizzes.generate.other_forms.names import Names, accepted
from quizzes.kinds.typed import Accepted
from quizzes.notes.terms import aliases_of
from quizzes.notes.words import STOP_WORDS, WORD

_ABBREVIATION = re.compile(r"([A-Z]{3,8})s?")
_AFTER_THE_NAME = re.compile(r" ?[(,;.:–—].*")


def other_name_asked(entry: Entry, names: Names) -> Iterator[tuple[str, Accepted]]:
    """Stems with their answers, the best first."""
    written = (entry.term, *entry.concept.aliases, *aliases_of(entry.concept.front, entry.concept.back))
    known = names.of_term(entry).answers
    phrases = [*written, *(_AFTER_THE_NAME.sub("", line) for line in entry.lines[:1]), *known]
    for short in filter(None, map(_ABBREVIATION.fullmatch, written)):
        if spelt := [phrase for phrase in phrases if _spells_out(phrase, short[1])]:
            yield f"What does {wording.quoted(short[1])} stand for?", accepted(spelt)
    own = set(entry.term.casefold().split())
    # One letter is a symbol, and no name.
    others = [name for name in known[1:] if len(name) > 1 and not own <= set(name.casefold().split())]
    # Where lines have run together, a name may have taken the next word with it.
    others = [
        name for name in others if not any(name.startswith(f"{each} ") for each in others if " " in each)
    ]
    if any(name in others and not name.isupper() and name in entry.concept.back for name in written):
        yield f"Give another name for {wording.quoted(entry.term)}.", accepted(others)


def _spells_out(phrase: str, letters: str) -> bool:
    words = WORD.findall(phrase)
    counts = (len(words), sum(word.casefold() not in STOP_WORDS for word in words))
    return len(letters) in counts and not without_spelling_out(phrase, letters)
