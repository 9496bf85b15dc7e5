"""Finds the calculations that a concept's names bring in."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from quizzes.calculations.calculation import Calculation
from quizzes.calculations.topic import Topic

# Anything longer is a sentence.
_LONGEST_NAME = 150
_SUBJECT_CUES = (
    "machine learning",
    "ML model",
    "in ML",
    "classifier",
    "classification model",
    "classification algorithm",
    "binary classification",
    "multiclass",
    "multi-class",
    "supervised learning",
    "training set",
    "training data",
    "test set",
    "scikit-learn",
    "sklearn",
)
_WORD = re.compile(r"[^\W_]+")
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_JOINER = re.compile(r"[/,;:&]|\b(?:and|or|vs|versus)\b", re.IGNORECASE)
_SPELLINGS = {"versus": "vs", "v": "vs", "against": "vs", "matrices": "matrix", "indices": "index"}
_LEADING = frozenset({"the", "a", "an", "ml", "model", "classifier", "classification", "overall"})
_CONTEXT_STARTS = frozenset({"in", "of", "for"})
_TRAILING = frozenset(
    {"strategy", "score", "metric", "measure", "method", "approach", "scheme", "formula", "equation"}
    | {"criterion", "algorithm", "model", "classifier", "classification", "learning", "definition"}
)


class NameIndex:
    def __init__(self, topics: Sequence[Topic]) -> None:
        self._calculations = [each for topic in topics for each in topic.calculations]
        cues = {topic.title: _cue_texts((*_SUBJECT_CUES, *topic.cues)) for topic in topics}
        # By name: a calculation's place in the catalogue, and the cues of which it needs one, if any.
        self._entries: dict[str, list[tuple[int, tuple[str, ...]]]] = defaultdict(list)
        for place, each in enumerate(self._calculations):
            for names, needed in ((each.names, ()), (each.ambiguous_names, cues[each.topic])):
                for name in names:
                    self._entries["".join(_words(name))].append((place, needed))

    def calculations_for(self, names: Iterable[str], text: str) -> list[Calculation]:
        """`names` are a concept's term and aliases, `text` its card's front and back."""
        entries = [entry for name in names for form in _forms(name) for entry in self._entries.get(form, ())]
        searched = _spaced(text) if any(needed for _, needed in entries) else ""
        places = {place for place, needed in entries if not needed or any(cue in searched for cue in needed)}
        return [self._calculations[place] for place in sorted(places)]


def _words(text: str) -> list[str]:
    words = _WORD.findall(unicodedata.normalize("NFKC", text).casefold())
    return [_SPELLINGS.get(word) or _singular(word) for word in words]


def _singular(word: str) -> str:
    """Crude, but both sides of every comparison pass through it."""
    if len(word) <= 2 or not word.endswith("s") or word.endswith("ss"):
        return word
    return f"{word[:-3]}y" if word.endswith("ies") else word[:-2] if word.endswith("sses") else word[:-1]


def _spaced(text: str) -> str:
    return f" {' '.join(_words(text))} "


def _cue_texts(cues: Iterable[str]) -> tuple[str, ...]:
    return tuple(_spaced(cue) for cue in cues)


def _forms(name: str) -> Iterator[str]:
    """The name whole, then its parts: "Precision and recall (TPR)" names three things."""
    if len(name) > _LONGEST_NAME:
        return
    plain = _BRACKETED.sub(" ", name)
    for part in {plain, *_JOINER.split(plain), *_BRACKETED.findall(name)}:
        yield from _shortenings(_words(part))


def _shortenings(words: list[str]) -> Iterator[str]:
    """Without spaces, so that "fall-out", "fall out" and "fallout" are one name."""
    context = next((place for place, word in enumerate(words) if word in _CONTEXT_STARTS), None)
    if context:
        yield from _shortenings(words[:context])
    for start, first in enumerate(words):
        for end in range(len(words), start, -1):
            yield "".join(words[start:end])
            if words[end - 1] not in _TRAILING:
                break
        if first not in _LEADING:
            break
