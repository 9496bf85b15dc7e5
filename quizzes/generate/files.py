"""Which files of notes are on related subjects. An option from another subject fools nobody."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import hypot

from quizzes.generate.entries import Entry
from quizzes.notes.words import GENERAL

_MIN_LIKENESS = 0.4
# A smaller file has too few words to be judged by, and too few cards to do without others.
_MIN_CARDS = 8
_WORDS_COMPARED = 200


class Files:
    def __init__(self, entries: Sequence[Entry]) -> None:
        cards = Counter(entry.file for entry in entries)
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for entry in entries:
            counts[entry.file].update(sorted((entry.name_words | entry.back_words) - GENERAL))
        self._words = {
            file: dict(words.most_common(_WORDS_COMPARED))
            for file, words in counts.items()
            if cards[file] >= _MIN_CARDS
        }
        self._related: dict[tuple[str, str], bool] = {}

    def are_related(self, one: str, two: str) -> bool:
        if one not in self._words or two not in self._words:
            return True
        if (one, two) not in self._related:
            self._related[one, two] = self._likeness(one, two) >= _MIN_LIKENESS
        return self._related[one, two]

    def _likeness(self, one: str, two: str) -> float:
        """A cosine of the words that their cards use most."""
        first, second = self._words[one], self._words[two]
        shared = sum(count * second.get(word, 0) for word, count in first.items())
        return shared / (hypot(*first.values()) * hypot(*second.values()) or 1)
