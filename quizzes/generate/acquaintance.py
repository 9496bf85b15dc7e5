"""What the built-in course knows of the cards that define its concepts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from quizzes.generate.asks import FRAMING
from quizzes.generate.closeness import leads
from quizzes.generate.concepts import Concept
from quizzes.generate.entries import Entry, name_of, stand_in
from quizzes.generate.statement.grammar import is_a_noun_phrase
from quizzes.library.course import KnownConcept
from quizzes.library.kin import are_kin, confusables
from quizzes.library.names import MAX_NAME_WORDS, bearers, name_key, named_in
from quizzes.library.overlap import overlap
from quizzes.library.recognise import are_on_the_subject, known_concept, senses
from quizzes.notes.verbatim import covered
from quizzes.notes.words import WORD, words_in

_MAX_CARDS_A_CONCEPT = 4
_MIN_OVERLAP = 0.05
_MAX_THIN_WORDS = 6
_MAX_THIN_OVERLAP = 0.11
_MIN_AGREEMENT = 0.13
# For a statement that may not say what its term is, and for one with no options to choose from.
_MIN_CLOSE_AGREEMENT = 0.3
_MIN_DEFINING_WORDS = 4
_MIN_USES_OF_A_FIELD = 5
_SHARED_END = 7
_JOTTED = re.compile(
    # Shorthand, or clause upon clause without a comma.
    r" [+>] |[#→]|>=|->|\b[a-z]\d\b|^[^,]{60,} and [^,]{60,} and [^,]*$"
    # A word may be missing between two nouns, or a verb disagrees with its subject.
    r"|\bthe \w+(?:ion|ment|ity) the\b|\bthere is (?:\w+ ){1,2}\w+[^\Wsui]s\b"
    r"|^\w+[^\Wsui]s that \w+[^\Wsui]s\b"
)
_ASKS_HOW = FRAMING | words_in("operate process mechanism training")
_MIN_LEAD = 0.01
_MIN_CLOSENESS = 0.25
_PHRASE = re.compile(r"[\w' -]+")
_LIKE_SORTS = (
    {"algorithm", "model", "technique", "process"},
    {"field", "learning type", "task"},
    {"metric", "statistic", "function"},
    {"phenomenon", "problem", "principle"},
    {"component", "data", "setting"},
    {"component", "function"},
)
# A method's definition says how it works, and a measure's how it is calculated.
_EXPLAINED_SORTS = {"working": _LIKE_SORTS[0], "calculation": _LIKE_SORTS[2]}
_SAME_SORT = 0.3
_IN_THE_NOTES = 0.2


class Acquaintance:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self._known: dict[Entry, KnownConcept] = {}
        self._cards: dict[KnownConcept, list[Entry]] = defaultdict(list)
        self._senses = {
            each: senses(each.concept.front, each.concept.aliases) for each in entries if each.term
        }
        self._files: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self._fitted: dict[Entry, frozenset[KnownConcept]] = {}
        self._named: dict[Entry, set[KnownConcept]] = {}
        self._on_subject: dict[str, bool] = {}
        self._fields = _fields_named(entries)
        namesakes = {}
        for entry in entries:
            card = entry.concept
            self._files[entry.file].append((card.front, card.back))
            if entry.term and (known := known_concept(card.front, card.back, card.aliases)):
                self._known[entry] = namesakes[entry.names[0]] = known
                self._cards[known].append(entry)
        self._recognised = set(self._known)
        # A card may say too little to be recognised, while another on its term says enough.
        for entry in entries:
            if entry.term and entry.names[0] in namesakes and self._is_on_the_subject(entry.file):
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

    def are_unlike(self, entry: Entry, other: Entry) -> bool:
        """Whether they are such different sorts of thing that nobody would take one for the other."""
        if not self._knows(entry, other) or self.are_confused(entry, other):
            return False
        sorts = {self._known[entry].sort, self._known[other].sort}
        return len(sorts) > 1 and not any(sorts <= each for each in _LIKE_SORTS)

    def has_nearer_than(self, entry: Entry, other: Entry, closeness: float) -> bool:
        """Whether the course could offer a closer wrong option. Without the model, closeness is always 0."""
        is_far = bool(closeness) and closeness < _MIN_CLOSENESS
        return is_far and entry in self._known and not self.are_confused(entry, other)

    def names_the_field(self, entry: Entry) -> bool:
        return entry in self._known and any(each.sort == "field" for each in named_in(entry.term))

    def terms_in(self, text: str, entry: Entry) -> Iterator[tuple[int, int, KnownConcept]]:
        """Where a text of the entry names other concepts of the course, each at its longest."""
        if not self._is_on_the_subject(entry.file):
            return
        words, reached = list(WORD.finditer(text)), 0
        for place, first in enumerate(words):
            for last in reversed(words[place : place + MAX_NAME_WORDS]) if first.start() >= reached else ():
                phrase = text[first.start() : last.end()]
                if _PHRASE.fullmatch(phrase) and (found := bearers().get(name_key(phrase))):
                    reached = last.end()
                    if found[0] not in self._senses.get(entry, ()):
                        yield first.start(), reached, found[0]
                    break

    def names(self, entry: Entry) -> tuple[str, ...]:
        return tuple(self._known[entry].names) if entry in self._known else ()

    def checked_names(self, entry: Entry) -> tuple[str, ...]:
        """Those of the concept whose definition may stand in for the card's."""
        return tuple(known.names) if (known := self._surely(entry)) else ()

    def confused_with(self, entry: Entry) -> list[Entry]:
        others = confusables(self._known[entry]) if entry in self._known else ()
        return [card for other in others for card in self._cards[other][:_MAX_CARDS_A_CONCEPT]]

    def checked(self, entry: Entry) -> tuple[Entry, dict[Entry, float]] | None:
        """The course's card for the entry's term or answer, and those of its confusables with their merit."""
        known = (self._surely(entry) or self._opening(entry)) if entry.term else self._answering(entry)
        return self._with_confusables(entry, known) if known else None

    def checked_working(self, entry: Entry) -> tuple[Entry, dict[Entry, float]] | None:
        """The same for the concept of which the entry asks how it works or is calculated."""
        known = self._explained(entry)
        return self._with_confusables(entry, known) if known else None

    def _explained(self, entry: Entry) -> KnownConcept | None:
        if entry.ask not in _EXPLAINED_SORTS:
            return None
        # In "Rocks - Granite", the heading is no part of the name.
        asked = entry.stem.rpartition(" - ")[2]
        named = {known for _, _, known in self.terms_in(asked, entry)}
        if len(named) != 1 or (known := named.pop()).sort not in _EXPLAINED_SORTS[entry.ask]:
            return None
        return known if words_in(asked) <= _ASKS_HOW.union(*map(words_in, known.names)) else None

    def _with_confusables(self, entry: Entry, known: KnownConcept) -> tuple[Entry, dict[Entry, float]]:
        return _card(entry, known, [entry]), {
            _card(entry, other, cards): _SAME_SORT * (other.sort == known.sort) + _IN_THE_NOTES * bool(cards)
            for other in confusables(known)
            for cards in [self._cards[other][:_MAX_CARDS_A_CONCEPT]]
            if not any(name_of(each) in entry.names for each in other.names)
        }

    def _opening(self, entry: Entry) -> KnownConcept | None:
        """The concept whose name of several words opens the term, as in "box plot example"."""
        start, end, known = next(self.terms_in(entry.term, entry), (0, 0, None))
        return known if start == 0 and " " in entry.term[:end] else None

    def _answering(self, entry: Entry) -> KnownConcept | None:
        """The concept whose name is the whole answer."""
        named = senses(entry.statement, ()) if len(entry.lines) == 1 else ()
        return named[0] if len(named) == 1 and self._is_on_the_subject(entry.file) else None

    def is_wanting(self, entry: Entry) -> bool:
        """Whether the card's definition is jotted, or says so little that it fits another concept as well."""
        if self._explained(entry):
            return entry.ask == "working" and len(entry.words) <= _MAX_THIN_WORDS
        if entry.is_gloss or not (known := self._surely(entry)):
            return False
        is_thin = len(entry.words) <= _MAX_THIN_WORDS and overlap(entry.statement, known) <= _MAX_THIN_OVERLAP
        return self.is_jotted(entry, entry.statement) or (is_thin and bool(self._also_fitted(entry)))

    def is_jotted(self, entry: Entry, text: str) -> bool:
        """Only where the course has better words to offer: elsewhere, such signs may be the very point."""
        if entry.shape != "text" or not self._surely(entry):
            return False
        return bool(_JOTTED.search(covered(text))) or self._misnames_a_field(text)

    def _misnames_a_field(self, text: str) -> bool:
        """Whether a field's second word has slipped to a like one, as in "data silence"."""
        return any(
            first == one and second != two and (second[0], len(second)) == (two[0], len(two))
            for first, second in pairwise(WORD.findall(text.casefold()))
            for one, two in self._fields
        )

    def knows(self, entry: Entry) -> bool:
        return not entry.is_gloss and bool(self._surely(entry))

    def strays(self, entry: Entry) -> bool:
        """Whether its statement, though it may be true, is too far from the course's to lead to the term."""
        if entry.is_gloss or entry.shape != "text" or not (known := self._surely(entry)):
            return False
        needed = _MIN_AGREEMENT if is_a_noun_phrase(entry.statement) else _MIN_CLOSE_AGREEMENT
        return (
            len(entry.words) < _MIN_DEFINING_WORDS
            or overlap(entry.statement, known) < needed
            or any(not _are_a_pair(known, other) for other in self._also_fitted(entry))
        )

    def expects_another_answer(self, entry: Entry) -> bool:
        """Whether a student of the course, given only the statement, might fairly type some other term."""
        if known := self._surely(entry):
            return overlap(entry.statement, known) < _MIN_CLOSE_AGREEMENT or bool(self._also_fitted(entry))
        # The term is the writer's own variation on a name of the course.
        return any(end - start < len(entry.term) for start, end, _ in self.terms_in(entry.term, entry))

    def are_blurred(self, entry: Entry, other: Entry) -> bool:
        """Of two cards on confusable concepts, whether either fits the other's concept as well."""
        one, two = self._known[entry], self._known[other]
        fits_both = two in self._also_fitted(entry) or one in self._also_fitted(other)
        return fits_both and not _are_a_pair(one, two)

    def may_describe(self, other: Entry, entry: Entry) -> bool:
        """Whether the other's statement also fits a concept in the entry's own term: "robust regression"."""
        if not entry.term or entry in self._known or other not in self._known:
            return False
        if entry not in self._named:
            self._named[entry] = {known for _, _, known in self.terms_in(entry.term, entry)}
        named = self._named[entry]
        return bool(named) and not named.isdisjoint(self._also_fitted(other))

    def _also_fitted(self, entry: Entry) -> frozenset[KnownConcept]:
        """The confusables that its statement fits as well as its own concept; none without the model."""
        if entry not in self._fitted and (known := self._surely(entry)):
            others, own = confusables(known), overlap(entry.statement, known)
            ahead = leads(entry.statement, known.definition, [each.definition for each in others]) or ()
            self._fitted[entry] = frozenset(
                other
                for other, lead in zip(others, ahead, strict=False)
                if lead + own - overlap(entry.statement, other) < _MIN_LEAD
            )
        return self._fitted.get(entry, frozenset())

    def _surely(self, entry: Entry) -> KnownConcept | None:
        """A card that says little is known by its file. One word may still mean something else there."""
        if entry in self._recognised:
            return self._known[entry]
        named = self._senses.get(entry, ())
        if not named or not self._is_on_the_subject(entry.file):
            return None
        is_clear = len(entry.names[0]) > 1 or overlap(" ".join(entry.lines), named[0]) >= _MIN_OVERLAP
        return self._known.get(entry) or (named[0] if is_clear and len(named) == 1 else None)

    def _is_on_the_subject(self, file: str) -> bool:
        if file not in self._on_subject:
            self._on_subject[file] = are_on_the_subject(self._files[file])
        return self._on_subject[file]

    def _knows(self, entry: Entry, other: Entry) -> bool:
        return entry in self._known and other in self._known


def _fields_named(entries: Sequence[Entry]) -> list[tuple[str, str]]:
    """The course's fields of two words that the notes often name."""
    uses = Counter(
        pair
        for entry in entries
        for pair in pairwise(WORD.findall(" ".join([entry.term, *entry.lines]).casefold()))
    )
    return [
        pair
        for pair, count in uses.items()
        if count >= _MIN_USES_OF_A_FIELD
        and any(each.sort == "field" for each in bearers().get(name_key(" ".join(pair)), ()))
    ]


def _are_a_pair(one: KnownConcept, two: KnownConcept) -> bool:
    """Terms named alike differ in a word such as "not" or "more", which no measure of fit notices."""
    ends = {each.name.casefold()[-_SHARED_END:] for each in (one, two)}
    return len(ends) == 1 or not set(name_of(one.name)).isdisjoint(name_of(two.name))


def _card(asked: Entry, known: KnownConcept, cards: Sequence[Entry]) -> Entry:
    # A student knows it by the name that the notes use, but a clipped name would stand out.
    used = {card.names[0] for card in cards if not set(card.names[0]) < set(name_of(known.name))}
    term = next((each for each in known.names if name_of(each) in used), known.name)
    # Under the asked card's id, since it is no concept of the notes.
    back = f"{known.definition} {known.explanation}"
    in_its_sense = term if known.term == known.name else known.term
    concept = Concept(asked.concept.id, in_its_sense, back, known.topic, known.source)
    return stand_in(asked, concept, term, known.definition.removesuffix("."))
