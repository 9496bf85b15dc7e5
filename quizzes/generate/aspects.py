"""Cards on one side of a term, such as its drawbacks, turned round to ask for the term."""

import re
from collections.abc import Sequence

from quizzes.generate.asks import FRAMING
from quizzes.generate.closeness import gist, leads
from quizzes.generate.entries import Entry
from quizzes.generate.gate import ALSO_SAID
from quizzes.generate.pool import Pool, Rival
from quizzes.generate.statement import points_in
from quizzes.notes.words import SORTS, roots, words_in

# For each sort of question: the stem for one point, and for several.
STEMS = {
    "advantage": ("is best known for this advantage", "is best known for these advantages"),
    "drawback": ("is best known for this limitation", "is best known for these limitations"),
    "application": ("is most often used for this", "is most often used for these"),
    "input": ("takes this input", "takes these inputs"),
    "output": ("gives this output", "gives these outputs"),
    "working": ("works like this", "works like this"),
    "calculation": ("is calculated like this", "is calculated like this"),
    "purpose": ("has this purpose", "has these purposes"),
    "cause": ("is caused by this", "is caused by these"),
}
_ASKING = FRAMING | SORTS | words_in("input output operate cause benefit strength weakness function aim")
_BRACKETED = re.compile(r"\([^()]*\)")
_MIN_CLUES = 4
_MIN_LEAD = 0.08


def term_asked_about(entry: Entry, pool: Pool) -> Entry | None:
    """The card that defines the one term whose side the entry gives."""
    if entry.ask not in STEMS or not entry.stem or entry.stem.startswith("Why"):
        return None
    # In "Rocks - Granite", the heading is no part of the name.
    named = _BRACKETED.sub("", entry.stem).rpartition(" - ")[2]
    asked = words_in(named) & entry.name_words - _ASKING
    cards = [
        card
        for subject in pool.subjects[entry].parents
        for card in pool.definitions(subject)
        if any(set(name) - _ASKING == asked for name in card.names)
    ]
    return min(cards, key=lambda card: (card.file != entry.file, card.concept.id), default=None)


def telling_points(entry: Entry, pool: Pool) -> list[str]:
    """The back's opening points, or none if they say so little that they would fit many terms."""
    points = points_in(entry.lines, flattened=entry.file in pool.style.flattened)
    return points if len(words_in(" ".join(points)) - pool.everyday) >= _MIN_CLUES else []


def unlike(points: Sequence[str], term: Entry, pool: Pool) -> list[Rival]:
    """The term's rivals of which the points are plainly less true than of the term."""
    said = [words_in(point) - pool.everyday for point in points]
    rivals = [
        rival
        for rival in pool.rivals(term)
        for words in [pool.subjects[rival.entry].words]
        if not any(len(each & words) >= ALSO_SAID * len(each) for each in said if each)
    ]
    ahead = leads("; ".join(points), gist(term), [gist(rival.entry) for rival in rivals])
    if ahead is not None:
        return [rival for rival, lead in zip(rivals, ahead, strict=True) if lead >= _MIN_LEAD]
    defining = set(roots(term.statement)) & frozenset().union(*said)
    return [rival for rival in rivals if defining - pool.subjects[rival.entry].words]
