"""How a statement opens, so that a question's options can be worded alike."""

import re
from functools import lru_cache

from quizzes.notes.cards import PICTURE
from quizzes.notes.words import LINKS

# "The aim is to ..." and "The pump must ..." open as a noun phrase does.
_CLAUSE = re.compile(r"the (?:(?!that |which |who )[\w-]+ ){1,2}(?:is|are|must|can|will) ", re.IGNORECASE)
_NO_NOUN = re.compile(r"(?:able|capable|can|used|you|we|[a-z]{4,}ly) ", re.IGNORECASE)


def grammar_of(text: str) -> str:
    """Roughly how a statement opens: as a noun phrase, a verb, an infinitive and so on."""
    first, second, *_ = [*PICTURE.sub("", text).casefold().split(), "", ""]
    if first in ("to", "when", "how", "because", "by"):
        return first
    if first in ("a", "an", "the", "any") or second in ("of", "that", "which", "where"):
        return "noun"
    if first.endswith("ing"):
        return "gerund"
    if re.search(r"[^su]s$", first) and (second not in LINKS or second in ("a", "an", "the")):
        return "verb"
    return "other"


@lru_cache(maxsize=2048)
def is_a_noun_phrase(text: str) -> bool:
    """Whether it plainly opens by saying what sort of thing is meant."""
    return grammar_of(text) == "noun" and not _CLAUSE.match(text)


@lru_cache(maxsize=2048)
def names_no_thing(text: str) -> bool:
    """Whether it plainly tells only what something does, or how or when."""
    return grammar_of(text) not in ("noun", "other") or bool(_CLAUSE.match(text) or _NO_NOUN.match(text))


def are_unparallel(own: str, other: str) -> bool:
    return is_a_noun_phrase(own) and names_no_thing(other)
