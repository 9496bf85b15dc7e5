"""Text as comparable words. The lists are of general English; no subject has a vocabulary here."""

import re
from functools import lru_cache

from quizzes.normal_form import normalised
from quizzes.notes.cards import PICTURE


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Words that need another word after them, so no statement ends on one.
LINKS = word_set(
    "a an the of to in on at by for from with into onto over under between among through than as and or "
    "nor but if that which whose is are was were be been being its their his her your our per via vs "
    "about like such very called named"
)
STOP_WORDS = LINKS | word_set(
    "it they them this these those there we you i he she my can could may might must should would will "
    "do does did has have had what when where why how who whom also so then each any some other s t "
    "eg ie etc while whether just"
)
NEGATIONS = word_set("no not never without cannot")

# Combining marks belong to their word: Arabic vowels and Indic signs are no separators.
WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f\u064b-\u065f\u0900-\u0dff])+")
_ENDING = re.compile(
    r"(?:ifications?|ifiers?|ified|ifies|ifying|ify|i[sz]ations?|i[sz](?:ing|ed|es|e)|ations?|ating|ated|ates?"
    r"|ions?|ings?|ments?|ness|ities|ity|ives?|ically|ical|ics?|ally|al|ly|ers?|ors?|[ae]nces?|[ae]nts?"
    r"|ied|ies|ed|es|(?<![su])s|e|y)$"
)
_MIN_ROOT = 4


@lru_cache(maxsize=65536)
def root(word: str) -> str:
    """What a word's inflections have in common: "erodes", "eroded" and "eroding" give "erod"."""
    if re.fullmatch(r"[A-Z]{2,}s", word):
        word = word[:-1]
    text = re.sub("[\u0300-\u036f]", "", normalised("NFKD", word.casefold()))
    if re.fullmatch(r"us(?:e[sd]?|ing)", text):
        return "use"
    if len(text) == _MIN_ROOT:
        return re.sub(r"(?<![su])s$", "", text)
    for _ in range(2):
        if ending := _ENDING.search(text, _MIN_ROOT):
            text = text[: ending.start()]
    return re.sub(r"([bdgmnpt])\1$", r"\1", text) if len(text) > 3 else text


@lru_cache(maxsize=65536)
def roots(text: str) -> tuple[str, ...]:
    """The roots of the words that carry meaning, in order."""
    text = PICTURE.sub(" ", text)
    return tuple(root(word) for word in WORD.findall(text) if word.casefold() not in STOP_WORDS)


@lru_cache(maxsize=8192)
def words_in(text: str) -> frozenset[str]:
    return frozenset(roots(text))


DEGREES = words_in("more less many much good")
# Nouns that say what sort of thing a term is without saying which: "the Socratic method".
SORTS = frozenset(
    roots("method technique algorithm problem approach strategy process procedure type kind form term way")
)
GENERAL = SORTS | frozenset(roots("use used based one most common another thing refers given different"))
