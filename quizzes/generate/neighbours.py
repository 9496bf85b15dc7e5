"""The cards nearest to a card, by their meaning, the words they share and their places in the notes."""

import heapq
import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from quizzes.generate.closeness import Closeness
from quizzes.generate.entries import Entry

# Bounds on the work for one card, which keep the whole linear.
_MAX_POSTINGS = 60
_MAX_NEAREST = 50
_ADJACENT = 8


class Neighbour(NamedTuple):
    entry: Entry
    # Both run up to 1: by TF-IDF, and by sentence embeddings.
    overlap: float
    closeness: float


class Neighbours:
    """An index over entries that could stand together as options."""

    def __init__(self, entries: Sequence[Entry], weigh: Callable[[Entry], dict[str, float]]) -> None:
        self._entries = sorted(entries, key=lambda entry: (entry.file, entry.concept.source.line))
        self._place = {entry: place for place, entry in enumerate(self._entries)}
        self._closeness = Closeness(self._entries)
        weights = [weigh(entry) for entry in self._entries]
        cards_with = Counter(word for each in weights for word in each)
        self._vectors: list[dict[str, float]] = []
        self._postings: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for place, each in enumerate(weights):
            vector = {word: each[word] * math.log(1 + len(entries) / cards_with[word]) for word in each}
            length = math.hypot(*vector.values())
            self._vectors.append({word: weight / length for word, weight in vector.items()})
            for word, weight in self._vectors[place].items():
                self._postings[word].append((place, weight))

    def nearest(self, entry: Entry, among: Sequence[Entry], also: Sequence[Entry]) -> list[Neighbour]:
        """Those `among`, if any; otherwise the nearest, those written next to the entry and those `also`."""
        place = self._place[entry]
        scores: dict[int, float] = defaultdict(float)
        for word, weight in self._vectors[place].items():
            postings = self._postings[word]
            start = max(0, bisect_left(postings, (place, 0.0)) - _MAX_POSTINGS // 2)
            for other, other_weight in postings[start : start + _MAX_POSTINGS]:
                scores[other] += weight * other_weight
        best = heapq.nlargest(_MAX_NEAREST, scores, key=scores.__getitem__)
        adjacent = range(max(0, place - _ADJACENT), min(len(self._entries), place + _ADJACENT + 1))
        wanted = {self._place[each] for each in among or also if each in self._place}
        if not among:
            wanted.update(best, adjacent, self._closeness.nearest(place))
        others = sorted(wanted - {place})
        return [
            Neighbour(self._entries[other], scores[other], closeness)
            for other, closeness in zip(others, self._closeness.between(place, others), strict=True)
        ]
