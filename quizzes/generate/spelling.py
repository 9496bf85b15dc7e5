"""Slips of the pen in English notes. They are never corrected, since a guess could change the meaning."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from quizzes.generate.slips import is_misworded
from quizzes.notes.verbatim import covered
from quizzes.notes.words import word_set

# A word in capitals, or joined to a sign or a digit, is a name.
_WORD = re.compile(r"(?<![^\s(\"“])[A-Za-z][a-z]{1,19}(?=[,.;:?!)\"”]*(?:\s|$))")
_MIN_CHARS = 5
_MIN_WORDS = 4
_OFTEN = 5
_FOREIGN_SHARE = 0.2
# Many words of other languages are in an English dictionary too: "mesa", "pain", "Kind".
_ENGLISH_SHARE = 0.75
_PLAINLY_ENGLISH = frozenset({"the", "is", "and", "of", "that", "with"})
# The least share of everyday text that a common word has.
_COMMON = 2e-6
_AFFIX = re.compile(r"^(?:un|non|re|pre|post|sub|multi|over|under|inter|hyper|co|de|mis)|(?:e?s|ed|ing)$")
_BRITISH = [
    pair.split("/")
    for pair in word_set(
        "is/iz ys/yz our/or tre/ter tred/tered bre/ber gre/ger ll/l ae/e oe/e nce/nse ogue/og mme/m lph/lf "
        "oul/ol sce/ske ey/ay yre/ire ium/um ough/ow aught/aft eing/ing oeuvre/euver lful/llful lment/llment"
    )
]
# Words by their first letter, which a slip seldom changes, and their length.
_Index = Mapping[tuple[str, int], list[str]]


class Spelling:
    """A word that the notes use twice is their own, whatever the dictionary says."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._uses = Counter(word for text in texts for word in re.findall(r"[a-z]+", text.casefold()))
        self._favourites = _indexed(
            word for word, count in self._uses.items() if count >= _OFTEN and word in _frequencies()
        )

    def has_a_slip(self, text: str) -> bool:
        suspects = (
            word.lower()
            for word in _words(text)
            if len(word) >= _MIN_CHARS and (word.islower() or text.startswith(word))
        )
        return is_english(text) and (
            is_misworded(text)
            or any(not self.is_sound(word) and _is_a_slip(word, self._favourites) for word in suspects)
        )

    def is_sound(self, word: str) -> bool:
        return word.lower() in _frequencies() or self._uses[word.lower()] > 1


def is_english(text: str) -> bool:
    """A few words are too few to tell."""
    words = [word.lower() for word in _words(text)]
    unknown = sum(word not in _frequencies() for word in words)
    share = _FOREIGN_SHARE if _PLAINLY_ENGLISH.isdisjoint(words) else 2 * _FOREIGN_SHARE
    return len(words) >= _MIN_WORDS and unknown <= max(1, share * len(words))


def are_english(texts: Iterable[str]) -> bool:
    """Whether most of the words on one side of a vocabulary list are English."""
    words = [word for text in texts for word in re.findall(r"[^\W\d_]{3,}|[^\x00-\u036f]", text.casefold())]
    return sum(word in _frequencies() for word in words) > _ENGLISH_SHARE * len(words)


def _words(text: str) -> list[str]:
    return _WORD.findall(covered(text).replace("vice versa", ""))


def is_rare(word: str) -> bool:
    """Whether everyday English seldom uses it, in the singular or the plural."""
    forms = {
        form
        for each in _spellings(word.lower())
        for form in (each, re.sub("ies$", "y", each).removesuffix("s"))
    }
    return sum(_frequencies().get(each, 0) for each in forms) < _COMMON


def _spellings(word: str) -> set[str]:
    """The dictionary is American."""
    return {word, *(word.replace(british, american) for british, american in _BRITISH)}


def _is_a_slip(word: str, favourites: _Index) -> bool:
    known = _frequencies()
    if any(each in known for each in (*_spellings(word), _AFFIX.sub("", word))):
        return False
    # Two words that have lost their space count too, if one is a small word.
    joined = re.fullmatch(r"(?:a|the|of)(\w{4,})|(\w{3,})(?:the|of|in)", word)
    if joined and known.get(joined[1] or joined[2], 0) >= _COMMON:
        return True
    shapes = [(word[0], len(word) + extra) for extra in (-1, 0, 1)]
    near = [each for index in (_common(), favourites) for shape in shapes for each in index.get(shape, ())]
    return extractOne(word, near, scorer=OSA.distance, score_cutoff=1) is not None


@cache
def _frequencies() -> Mapping[str, float]:
    """Each English word's share of everyday text."""
    from spellchecker import SpellChecker

    counts = SpellChecker().word_frequency
    return {word: count / counts.total_words for word, count in counts.items()}


@cache
def _common() -> _Index:
    return _indexed(word for word, share in _frequencies().items() if share >= _COMMON)


def _indexed(words: Iterable[str]) -> _Index:
    index = defaultdict(list)
    for word in words:
        index[word[0], len(word)].append(word)
    return index
