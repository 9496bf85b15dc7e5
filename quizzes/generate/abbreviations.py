"""An abbreviation spelt out, which names the term and does not define it."""

import re

from quizzes.notes.words import STOP_WORDS, WORD

# Two initials turn up in most sentences by chance.
_ABBREVIATION = re.compile(r"\b([A-Z]{3,10})s?\b")
_LEAD_IN = re.compile(r"\W*(?:(?:an?|the|short for|(?:it )?stands for) )*\W*", re.IGNORECASE)
_BEFORE_THE_MEANING = re.compile(r"[\"”]?(?: \([^()]*\))*(?:,? (?:which )?(?:is|are) |[,:;] | [-–—] )")


def without_spelling_out(line: str, term: str) -> str:
    """What the line says after spelling out the term's abbreviation; "" if that cannot be cut off."""
    for letters in _ABBREVIATION.findall(term):
        if span := _spelling_out(line, letters.casefold()):
            meaning = _BEFORE_THE_MEANING.match(line, span[1])
            return line[meaning.end() :] if meaning and _LEAD_IN.fullmatch(line[: span[0]]) else ""
    return line


def _spelling_out(line: str, letters: str) -> tuple[int, int] | None:
    every = list(WORD.finditer(line))
    for words in ([each for each in every if each[0].casefold() not in STOP_WORDS], every):
        start = "".join(each[0].casefold()[0] for each in words).find(letters)
        if start >= 0:
            return words[start].start(), words[start + len(letters) - 1].end()
    return None
