"""What the built-in course knows of the cards that define its concepts."""

from collections import defaultdict
from collections.abc import Sequence

from quizzes.generate.entries import Entry
from quizzes.library.course import KnownConcept
from quizzes.library.kin import are_kin, confusables
from quizzes.library.recognise import known_concept, senses

_MAX_CARDS_A_CONCEPT = 4


class Acquaintance:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self._known: dict[Entry, KnownConcept] = {}
        self._cards: dict[KnownConcept, list[Entry]] = defaultdict(list)
        self._senses = {
            each: senses(each.concept.front, each.concept.aliases) for each in entries if each.term
        }
        namesakes = {}
        for entry in entries:
            card = entry.concept
            if entry.term and (known := known_concept(card.front, card.back, card.aliases)):
                self._known[entry] = namesakes[entry.names[0]] = known
                self._cards[known].append(entry)
        # A card may say too little to be recognised, while another on its term says enough.
        for entry in entries:
            if entry.term and entry.names[0] in namesakes:
                self._known.setdefault(entry, namesakes[entry.names[0]])

    def are_kin(self, entry: Entry, other: Entry) -> bool:
        """Leaving an option out costs little, so here a concept's name is evidence enough."""
        return any(
            are_kin(one, two) for one in self._senses.get(entry, ()) for two in self._senses.get(other, ())
        )

    def are_confused(self, entry: Entry, other: Entry) -> bool:
        return self._knows(entry, other) and self._known[other] in confusables(self._known[entry])

    def likeness_of_sort(self, entry: Entry, other: Entry) -> int:
        """1 for two methods, -1 for a method and a measure, and 0 where either is unknown."""
        if not self._knows(entry, other):
            return 0
        return 1 if self._known[entry].sort == self._known[other].sort else -1

    def names(self, entry: Entry) -> tuple[str, ...]:
        return tuple(self._known[entry].names) if entry in self._known else ()

    def confused_with(self, entry: Entry) -> list[Entry]:
        others = confusables(self._known[entry]) if entry in self._known else ()
        return [card for other in others for card in self._cards[other][:_MAX_CARDS_A_CONCEPT]]

    def _knows(self, entry: Entry, other: Entry) -> bool:
        return entry in self._known and other in self._known
