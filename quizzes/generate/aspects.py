"""Cards on one side of a term, such as its drawbacks, turned round to ask for the term."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import takewhile

from quizzes.generate.asks import FRAMING
from quizzes.generate.closeness import gist, leads
from quizzes.generate.entries import Entry
from quizzes.generate.gate import ALSO_SAID
from quizzes.generate.relations import Subject
from quizzes.generate.statement.answers import points_in
from quizzes.generate.style import Style
from quizzes.notes.words import SORTS, words_in

# For each sort of question: the stem for one point, and for several. Inputs are too often shared to be here.
STEMS = {
    "advantage": ("is best known for this advantage", "is best known for these advantages"),
    "drawback": ("is best known for this limitation", "is best known for these limitations"),
    "application": ("is most often used for this", "is most often used like this"),
    "output": ("is best known for this output", "is best known for this output"),
    "working": ("works like this", "works like this"),
    "calculation": ("is calculated like this", "is calculated like this"),
    "purpose": ("has this purpose", "has these purposes"),
    "cause": ("is caused by this", "is caused by these"),
}
# What has a cause or is calculated is another sort of thing than what has uses and drawbacks.
OWN_SORT = ("calculation", "cause")
_ASKING = FRAMING | SORTS | words_in("output operate cause benefit strength weakness function aim mechanism")
_BRACKETED = re.compile(r"\([^()]*\)")
_MAX_CARDS_COMPARED = 12
_MIN_PEERS = 6
_MAX_PEERS = 40
_MIN_CLUES = 4
# One point alone is more often true of another term as well.
_MIN_LEAD = 0.05
_MIN_LEAD_OF_ONE_POINT = 0.12


class Aspects:
    def __init__(
        self, entries: Sequence[Entry], usable: Collection[Entry], subjects: Mapping[Entry, Subject]
    ) -> None:
        defining = {entry for entry in usable if entry.term}
        self._terms = {entry: term for entry in entries if (term := _term(entry, subjects[entry], defining))}
        self._alike = defaultdict(list)
        for entry in sorted(self._terms, key=_line):
            self._alike[_sort_of(entry)].append(entry)

    def term_of(self, entry: Entry) -> Entry | None:
        """The card that defines the one term whose side the entry gives."""
        return self._terms.get(entry)

    def peers(self, entry: Entry) -> list[Entry]:
        """Terms of which the writer asks such things too, and so of one sort; none if they are too few."""
        alike = self._alike[_sort_of(entry)]
        start = max(0, bisect(alike, _line(entry), key=_line) - _MAX_PEERS)
        terms = dict.fromkeys(self._terms[each] for each in alike[start : start + 2 * _MAX_PEERS])
        return list(terms) if len(terms) >= _MIN_PEERS else []


def telling_points(entry: Entry, style: Style, everyday: frozenset[str]) -> list[str]:
    """The back's opening points, or none if they say so little that they would fit many terms."""
    points = points_in(entry.lines, flattened=entry.file in style.flattened)
    points = list(takewhile(lambda point: not style.spelling.has_a_slip(point), points))
    return points if len(words_in(" ".join(points)) - everyday) >= _MIN_CLUES else []


def unlike(
    points: Sequence[str],
    term: Entry,
    others: Sequence[Entry],
    subjects: Mapping[Entry, Subject],
    everyday: frozenset[str],
) -> set[Entry]:
    """The other terms of which the points are plainly less true than of the term."""
    said = [words for point in points if (words := words_in(point) - everyday)]
    others = [
        other
        for other in others
        # What is built from the term inherits much of what is said of it.
        if subjects[term] not in subjects[other].defined_by
        and all(len(words & subjects[other].words) < ALSO_SAID * len(words) for words in said)
    ]
    ahead = leads("; ".join(points), gist(term), [gist(other) for other in others])
    if ahead is not None:
        least = _MIN_LEAD if len(points) > 1 else _MIN_LEAD_OF_ONE_POINT
        return {other for other, lead in zip(others, ahead, strict=True) if lead >= least}
    defining = term.words & frozenset().union(*said)
    return {other for other in others if defining - subjects[other].words}


def _term(entry: Entry, subject: Subject, defining: Collection[Entry]) -> Entry | None:
    if entry.ask not in STEMS or not entry.stem or entry.stem.startswith("Why"):
        return None
    # In "Rocks - Granite", the heading is no part of the name.
    named = _BRACKETED.sub("", entry.stem).rpartition(" - ")[2]
    asked = words_in(named) & entry.name_words - _ASKING
    cards = [
        card
        for parent in subject.parents
        for card in parent.entries[:_MAX_CARDS_COMPARED]
        if card in defining and any(set(name) - _ASKING == asked for name in card.names)
    ]
    return min(cards, key=lambda card: (card.file != entry.file, card.concept.id), default=None)


def _sort_of(entry: Entry) -> tuple[str, str]:
    return entry.file, entry.ask if entry.ask in OWN_SORT else ""


def _line(entry: Entry) -> int:
    return entry.concept.source.line
