"""The names of the course's concepts, however they are spelt."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache

from quizzes.library.course import KnownConcept, concepts
from quizzes.normal_form import normalised
from quizzes.notes.words import WORD

MAX_NAME_WORDS = 5
_ACCENTS = re.compile("[\u0300-\u036f]|['’]s\\b")
_PLURAL = re.compile(r"(?<=\w\w[^su])s$")


def spelling(text: str) -> tuple[str, ...]:
    """Words without case, accents or plurals. Roots would go too far: a label is not labelling."""
    plain = _ACCENTS.sub("", normalised("NFKD", text.casefold()))
    return tuple(_PLURAL.sub("", word).replace("isation", "ization") for word in WORD.findall(plain))


def name_key(name: str) -> str:
    return "".join(spelling(name))


@cache
def bearers() -> Mapping[str, tuple[KnownConcept, ...]]:
    """The concepts with each name's key, those whose term it is before those whose alias it is."""
    found: dict[str, list[KnownConcept]] = defaultdict(list)
    for concept in concepts():
        found[name_key(concept.name)].append(concept)
    for concept in concepts():
        for alias in concept.aliases:
            found[name_key(alias)].append(concept)
    return {key: tuple(dict.fromkeys(each)) for key, each in found.items()}


def keys_in(text: str) -> Iterator[str]:
    """The key of each name in the text, in order."""
    words, known = spelling(text), bearers()
    for start in range(len(words)):
        for end in range(start + 1, min(len(words), start + MAX_NAME_WORDS) + 1):
            if (key := "".join(words[start:end])) in known:
                yield key


def named_in(text: str) -> set[KnownConcept]:
    return {each for key in keys_in(text) for each in bearers()[key]}


@lru_cache(maxsize=1024)
def mentioned_in(text: str) -> frozenset[KnownConcept]:
    """The concepts whose term, and not merely an alias, the text holds."""
    return frozenset(each for key in keys_in(text) for each in bearers()[key] if name_key(each.name) == key)
