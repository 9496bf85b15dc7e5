"""Ordering: the steps inside a card, cards that are the steps of one process, and dated cards."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import ceil

from quizzes.generate import wording
from quizzes.generate.concepts import Generated
from quizzes.generate.entries import Entry
from quizzes.generate.other_forms.filing import filed
from quizzes.generate.pool import Pool
from quizzes.generate.style import MAX_BACK_CHARS
from quizzes.kinds.ordering import Ordering
from quizzes.notes.escaping import escaped
from quizzes.notes.structure import structured
from quizzes.notes.verbatim import clipped

_MIN_ITEMS = 3
_MAX_ITEMS = 7
_ITEMS_ACROSS_CARDS = 5
_MAX_ITEM_CHARS = 220
_NUMBERED = re.compile(
    r"(?<![^\n])(?P<lead>[^\n]*)\n+(?P<list>(?:\d{1,2}[.)] .*(?:\n+|$)(?: .*(?:\n+|$))*)+)"
)
_ITEM = re.compile(r"^(\d{1,2})[.)] (.*(?:\n +[^\W\d].*)*)", re.MULTILINE)
_SEQUENCE = re.compile(
    r"\b(?:steps|stages|phases|procedure|sequence|process of|life ?cycle|order of|in (?:what|which) order"
    r"|in order(?! to| for)|étapes|pasos|etapas|passi|schritte)\b"
    r"|\bhow\b.*\bworks?\b|^how (?:is|are) .*(?:made|formed|done|produced)\?",
    re.IGNORECASE,
)
_ASKS_HOW = re.compile(r"(?:how (?:do|does|is|are|to)|comment|cómo|come|wie)\b", re.IGNORECASE)
_INVITATION = re.compile(r"^(?:Do you know|Can you explain) (how .*)\?")
_UNORDERED = re.compile(
    r"\b(?:any order|no particular order|ways|options|alternatives|either)\b", re.IGNORECASE
)
_IN_SEQUENCE = re.compile(
    r"(?:first(?:ly)?|then|next|finally|lastly|after that|afterwards)\b,? ", re.IGNORECASE
)
_STARTS_OR_REPEATS = re.compile(r"(?:start|begin|repeat)\b", re.IGNORECASE)
_NAMES_A_PLACE = re.compile(
    r"\b(?:steps?|stages?|phases?) \(?\d|\b(?:above|previous step|following)\b|```|\\\*", re.IGNORECASE
)
_YEAR = r"(?P<year>(?:1\d|20)\d\d|\d{1,4}(?= (?:BCE?|AD|CE)\b))(?: (?:(?P<bc>BCE?)|AD|CE))?"
_DATED_FRONTS = [
    re.compile(each)
    for each in (rf"{_YEAR}(?::| [-–—]) (?P<event>.+)", rf"(?P<event>.+?)(?: \(|, ){_YEAR}\)?")
]
_ONLY_A_YEAR = re.compile(rf"(?:[Ii]n )?{_YEAR}\.?")
_WHEN = re.compile(r"(?:when|(?:in )?(?:what|which) year) (?:was|were) (the [^?]+ [A-Z]\w+)\?", re.IGNORECASE)


def orderings_within_card(entry: Entry, pool: Pool) -> Iterator[Generated]:
    back = clipped(entry.concept.back, MAX_BACK_CHARS)
    found = _NUMBERED.search(f"\n{structured(back)}") if re.search(r"3[.)] ", back) else None
    if not found or back != entry.concept.back:
        return
    numbers, items = zip(*_ITEM.findall(found["list"]), strict=True)
    front = " ".join(entry.concept.front.split())
    is_whole = list(map(int, numbers)) == list(range(1, len(items) + 1))
    if (
        not is_whole
        or not _is_a_sequence(front, found["lead"], items)
        or any(map(_NAMES_A_PLACE.search, items))
    ):
        return
    shown = [wording.capitalised(_without_its_place(" ".join(item.split())).rstrip(".;,:")) for item in items]
    if entry.stem:
        stem = _INVITATION.sub(r"These steps show \1.", entry.stem) + "\n\nPut the steps in order."
    else:
        stem = f"Put these steps of {wording.quoted(entry.term or front)} in order."
    if _can_be_ordered(shown) and (entry.stem or "?" not in front):
        yield filed(Ordering(structured(stem), tuple(shown), wording.about(entry)), "ordering", entry, pool)


def _is_a_sequence(front: str, lead: str, items: Sequence[str]) -> bool:
    """People number any list, so something else must say that the order matters."""
    if _UNORDERED.search(f"{front} {lead}"):
        return False
    follows = any(_IN_SEQUENCE.match(item) or _STARTS_OR_REPEATS.match(item) for item in items)
    return bool(
        _SEQUENCE.search(f"{front}\n{lead}") or (follows and (_ASKS_HOW.match(front) or "?" not in front))
    )


def _without_its_place(item: str) -> str:
    return item[found.end() :] if (found := _IN_SEQUENCE.match(item)) else item


def _can_be_ordered(items: Sequence[str]) -> bool:
    # They are shown sorted, which must not be the answer.
    return (
        _MIN_ITEMS <= len({" ".join(item.casefold().split()) for item in items}) == len(items) <= _MAX_ITEMS
        and all(0 < len(item) <= _MAX_ITEM_CHARS for item in items)
        and sorted(items) != list(items)
    )


# A card, its text as an item, and the number or date that was taken off.
_Placed = tuple[Entry, str, str]


def orderings_across_cards(asked: Collection[Entry], pool: Pool) -> Iterator[Generated]:
    for entry in asked:
        steps = pool.processes.get(entry)
        if steps and steps[min(steps)].entry is entry:
            placed = [(step.entry, step.title, f"Step {number}") for number, step in sorted(steps.items())]
            stem = f"{wording.capitalised(steps[min(steps)].process)}: put these steps in order."
            yield from _in_groups(placed, stem, "step_order", pool)
    timelines: dict[tuple[str, str], dict[int, _Placed]] = defaultdict(dict)
    for entry in asked:
        if dated := _dated(entry):
            date, event = dated
            label = date["year"] + (f" {date['bc']}" if date["bc"] else "")
            year = int(date["year"]) * (-1 if date["bc"] else 1)
            timelines[entry.file, entry.concept.topic].setdefault(year, (entry, event, label))
    for events in timelines.values():
        placed = [events[year] for year in sorted(events)]
        yield from _in_groups(placed, "Put these in order of time, the earliest first.", "date_order", pool)


def _dated(entry: Entry) -> tuple[re.Match[str], str] | None:
    front, back = entry.concept.front.strip(), entry.concept.back.strip()
    if len(front) > _MAX_ITEM_CHARS:
        return None
    if date := _ONLY_A_YEAR.fullmatch(front):
        event = entry.statement
    elif date := _ONLY_A_YEAR.fullmatch(back):
        asked = _WHEN.fullmatch(front)
        event = asked[1] if asked else "" if "?" in front or entry.stem else front
    elif date := next(filter(None, (each.fullmatch(front) for each in _DATED_FRONTS)), None):
        event = date["event"]
    else:
        return None
    return (date, event) if event and "\n" not in event and not re.search(r"\d{3}", event) else None


def _in_groups(placed: Sequence[_Placed], stem: str, form: str, pool: Pool) -> Iterator[Generated]:
    """Runs of nearly equal length."""
    count = 1 if len(placed) <= _MAX_ITEMS else ceil(len(placed) / _ITEMS_ACROSS_CARDS)
    for start, end in pairwise(len(placed) * part // count for part in range(count + 1)):
        group = placed[start:end]
        first, *others = (entry for entry, _, _ in group)
        items = tuple(escaped(wording.capitalised(text)) for _, text, _ in group)
        if _can_be_ordered(items):
            explanation = "\n".join(
                f"- {place}: {item}" for (_, _, place), item in zip(group, items, strict=True)
            )
            question = Ordering(escaped(stem), items, replace(wording.about(first), explanation=explanation))
            yield filed(question, form, first, pool, offers=others, covers=others)
