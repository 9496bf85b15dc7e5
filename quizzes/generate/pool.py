"""All the concepts together: for any one of them, the cards that may give it wrong options."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from quizzes.generate import gate
from quizzes.generate.acquaintance import Acquaintance
from quizzes.generate.asks import gaps_in, is_loose
from quizzes.generate.aspects import Aspects
from quizzes.generate.concepts import Concept
from quizzes.generate.entries import Entry, entry_of
from quizzes.generate.files import Files
from quizzes.generate.kinship import Kinship
from quizzes.generate.neighbours import Neighbour, Neighbours
from quizzes.generate.relations import Subject, subjects_of
from quizzes.generate.statement.shapes import code_sort
from quizzes.generate.steps import processes_of
from quizzes.generate.style import style_of
from quizzes.notes.words import GENERAL, roots

# A word in this share of all backs, and in this many, points to no term in particular.
_EVERYDAY_SHARE = 0.08
_MIN_EVERYDAY_CARDS = 8
# A short glossary is often terse throughout, and has no card to spare.
_MAX_SHORT_GLOSSARY = 12
_NEARBY_LINES = 12
_MAX_RIVALS = 18
_MAX_CARDS_A_SUBJECT = 12
_MIN_OVERLAP = 0.06
_MIN_CLOSENESS = 0.4
_MEANING_WEIGHT = 1.2

_Type = tuple[str, str, bool, int]


@dataclass(frozen=True, slots=True)
class Rival:
    entry: Entry
    relatedness: float
    closeness: float = 0.0


class Pool:
    def __init__(self, concepts: Sequence[Concept], *, use_library: bool = True) -> None:
        self.style = style = style_of(concepts)
        entries = [entry_of(concept, style) for concept in concepts]
        self.all_entries = entries
        self.subjects = subjects_of(entries)
        self.processes = processes_of(entries)
        self.acquaintance = Acquaintance(entries if use_library else ())
        usable = [each for each in entries if gate.is_usable(each)]
        # Their terms can be offered, but not what they say.
        self.wanting = set(filter(self.acquaintance.is_wanting, usable))
        fuller = [entry for entry in usable if not gate.is_a_mere_label(entry)]
        self.entries = fuller if len(fuller) > _MAX_SHORT_GLOSSARY else usable
        self.files = Files(entries)
        self._usable_in = _by_file(self.entries)
        cards_with = Counter(word for entry in entries for word in entry.back_words)
        often = max(_MIN_EVERYDAY_CARDS, _EVERYDAY_SHARE * len(entries))
        self.everyday = GENERAL | {word for word, count in cards_with.items() if count >= often}
        self._alike = defaultdict(list)
        for entry in self.entries:
            self._alike[_type_of(entry)].append(entry)
        self._neighbours: dict[_Type, Neighbours] = {}
        self.aspects = Aspects(entries, self.entries, self.subjects)
        self._kinship = Kinship(self.subjects, self.everyday, self.acquaintance)
        self._qualified = defaultdict(set)
        for entry in entries:
            for *modifiers, head in entry.names if entry.term else ():
                for word in modifiers:
                    self._qualified[word, head].add(self.subjects[entry])
        self._family = {entry: self._family_of(entry) for entry in self.entries}
        self._telling = {entry: self._telling_words(entry) for entry in self.entries}
        self._self_naming = {
            entry
            for entry in self.entries
            if gate.names_itself(entry.statement, self._telling[entry]) or gate.quotes_its_term(entry)
        }
        self._partly_naming = {
            entry
            for entry in self._self_naming
            if entry.term and not gate.names_in_full(entry, self._telling[entry])
        }

    def telling_words(self, entry: Entry) -> frozenset[str]:
        """The words that would give the entry's term, or its question's subject, away."""
        return self._telling[entry]

    def names_itself(self, entry: Entry) -> bool:
        return entry in self._self_naming

    def names_itself_in_part(self, entry: Entry) -> bool:
        return entry in self._partly_naming

    def rivals(self, entry: Entry, among: Sequence[Entry] = ()) -> list[Rival]:
        """Cards that are surely about something else, the most related first."""
        if entry not in self._telling:
            return []
        confused = self.acquaintance.confused_with(entry)
        near = [
            each
            for each in self._neighbours_of(entry).nearest(entry, among, confused)
            if entry.file == each.entry.file
            or each.entry in confused
            or (self.files.are_related(entry.file, each.entry.file) and _is_near(each))
            or _same_topic(entry, each.entry)
        ]
        # A shared "what" does not make a city and a metal alike, and a large set can do better than it.
        if (
            not entry.term
            and is_loose(entry.ask)
            and entry.shape == "text"
            and (entry.is_gloss or len(near) > _MAX_RIVALS)
        ):
            near = [each for each in near if _is_near(each)]
        ranked = sorted(((self._relatedness(entry, each), each) for each in near), key=lambda each: -each[0])
        wrong = (
            Rival(each.entry, relatedness, each.closeness)
            for relatedness, each in ranked
            if not self._kinship.could_be_right(entry, each)
        )
        return list(islice(wrong, _MAX_RIVALS))

    def plausible(self, entry: Entry, rivals: Sequence[Rival]) -> list[Rival]:
        """Without those that anyone would rule out at a glance, such as a measure offered for a method."""
        return [
            each
            for each in rivals
            if not self.acquaintance.are_unlike(entry, each.entry)
            and not self.acquaintance.has_nearer_than(entry, each.entry, each.closeness)
        ]

    def fellows(self, entry: Entry) -> list[Rival]:
        """In a short glossary, the other terms. They all speak of each other, so that rules none out."""
        cards = self._usable_in.get(entry.file, [])
        if len(cards) > _MAX_SHORT_GLOSSARY or entry not in cards:
            return []
        return [
            Rival(each.entry, self._relatedness(entry, each), each.closeness)
            for each in self._neighbours_of(entry).nearest(entry, cards, ())
            if self._kinship.are_distinct(entry, each.entry)
        ]

    def _neighbours_of(self, entry: Entry) -> Neighbours:
        type_ = _type_of(entry)
        if type_ not in self._neighbours:
            self._neighbours[type_] = Neighbours(self._alike[type_], self._weights)
        return self._neighbours[type_]

    def _weights(self, entry: Entry) -> dict[str, float]:
        """How much each word says of what the entry is about. Other cards on its subject count too."""
        subject = self.subjects[entry]
        around = subject.words if len(subject.entries) <= _MAX_CARDS_A_SUBJECT else entry.back_words
        broader = {
            word for parent in subject.parents if not parent.is_field for word in parent.entries[0].name_words
        }
        weights = dict.fromkeys(sorted(around), 0.5)
        weights.update(dict.fromkeys(sorted(entry.words | broader), 1.0))
        weights.update(dict.fromkeys(sorted({*entry.name_words, *roots(entry.context)}), 1.5))
        return {word: weight * (0.4 if word in self.everyday else 1) for word, weight in weights.items()}

    def _relatedness(self, entry: Entry, neighbour: Neighbour) -> float:
        other = neighbour.entry
        same_file = entry.file == other.file
        nearby = same_file and abs(entry.concept.source.line - other.concept.source.line) <= _NEARBY_LINES
        shared_family = len(self._family[entry] & self._family[other])
        return (
            neighbour.overlap
            + _MEANING_WEIGHT * neighbour.closeness
            + 0.4 * self.acquaintance.are_confused(entry, other)
            + 0.12 * self.acquaintance.likeness_of_sort(entry, other)
            + 0.2 * (entry.head == other.head)
            + 0.05 * (bool(entry.term) and entry.term[-3:] == other.term[-3:])
            + (0.2 if entry.term else 0.06) * min(2, shared_family)
            + 0.1 * (same_file and " " in entry.context and entry.context == other.context)
            + 0.2 * (same_file and bool(entry.term) and entry.opening == other.opening)
            + 0.15 * (entry.is_gloss and entry.grammar == other.grammar)
            + 0.06 * same_file
            + 0.03 * _same_topic(entry, other)
            + 0.03 * nearby
        )

    def _family_of(self, entry: Entry) -> set[Subject]:
        """What it is a kind of, up to two steps away, leaving out what nearly everything is a kind of."""

        def parents_of(subject: Subject) -> set[Subject]:
            return {each for each in subject.parents if not each.is_field and each.key not in self.everyday}

        parents = parents_of(self.subjects[entry])
        return parents.union(*map(parents_of, parents))

    def _telling_words(self, entry: Entry) -> frozenset[str]:
        subject = self.subjects[entry]
        if not entry.term and entry.shape != "text":
            return frozenset()
        if not entry.term:
            asked = {word for term in subject.parents for word in term.entries[0].names[0]}
            leading = entry.name_words.intersection(roots(entry.statement)[:2])
            return (
                entry.name_words if is_loose(entry.ask) else entry.name_words & asked | leading
            ) - self.everyday
        said = f" {' '.join(roots(entry.statement))} "
        telling = {"".join(word[0] for word in entry.names[0])} if len(entry.names[0]) > 2 else set()
        for name in {*entry.names, *(subject.names if len(subject.entries) <= _MAX_CARDS_A_SUBJECT else ())}:
            if f" {' '.join(name)} " in said or (name in entry.names and len(name) == 1):
                telling.update(name)
            elif name == entry.names[0]:
                # In "red blood cell", "cell" is only the sort of thing, and "blood" is shared with a sibling.
                own = {word for word in name[:-1] if len(self._qualified[word, name[-1]]) == 1}
                telling.update(own - self.everyday)
        return frozenset(telling)


def _by_file(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    files = defaultdict(list)
    for entry in entries:
        files[entry.file].append(entry)
    return files


def _is_near(neighbour: Neighbour) -> bool:
    return neighbour.overlap >= _MIN_OVERLAP or neighbour.closeness >= _MIN_CLOSENESS


def _same_topic(entry: Entry, other: Entry) -> bool:
    return bool(entry.concept.topic) and entry.concept.topic == other.concept.topic


def _type_of(entry: Entry) -> _Type:
    """Only entries of one type give each other options."""
    is_value = entry.shape != "text" and not entry.term
    shape = code_sort(entry.statement) if entry.shape == "code" else entry.shape
    return ("value" if is_value else entry.ask), shape, entry.is_gloss, max(1, gaps_in(entry.stem))
