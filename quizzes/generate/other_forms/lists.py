"""Cards whose back lists the members of what their front names."""

import re
from dataclasses import dataclass

from quizzes.generate.entries import Entry
from quizzes.generate.style import MAX_BACK_CHARS
from quizzes.notes.escaping import without_emphasis
from quizzes.notes.structure import items_of
from quizzes.notes.words import GENERAL, words_in

_MIN_ITEMS = 2
_MAX_ITEMS = 12
_MAX_NAME_WORDS = 5
_MAX_ITEM_WORDS = 20
_COUNT = r"\d{1,2}|two|three|four|five|six|seven|eight|nine|ten"
_ASKED = re.compile(
    rf"(?:what are|name|list|do you know|which(?=.* do you know$)) (?P<the>the )?(?:some |any |other )*"
    rf"(?P<count>(?:{_COUNT}) )?(?P<members>.+?)(?: do you know)?",
    re.IGNORECASE,
)
_TITLED = re.compile(rf"(?P<the>the )?(?:some )?(?P<count>(?:{_COUNT}) )?(?P<members>[^?]+)", re.IGNORECASE)
# Nouns that collect things, each with the first of those that collect the same sort of thing.
_SORT_OF = {
    noun: nouns.split()[0]
    for nouns in (
        "types kinds forms categories classes branches",
        "parts components elements members layers levels",
        "rules laws principles criteria conditions preconditions",
        "methods techniques algorithms options tools",
        "metrics measures",
    )
    for noun in nouns.split()
}
# What is an advantage, a cause or a use of one thing is too often one of another.
_SHARED = re.compile(
    r"\b(?:(?:dis)?advantages|benefits|pros|cons|limitations|drawbacks|uses|applications|causes|reasons|problems"
    r"|examples|inputs|outputs|ways|steps|differences|symptoms|effects|\w*parameters|properties|features"
    r"|characteristics|assumptions|functions|roles|signs|factors|goals)\b",
    re.IGNORECASE,
)
_A_SELECTION = re.compile(r"(?:main|most|major|key|common|best|usual|typical)\b", re.IGNORECASE)
_DESCRIPTION = re.compile(r"(?: ?:| [-–—])\s.*| ?\(.*", re.DOTALL)
_NESTED = re.compile(r"^\s{2,}(?:[-*•]|\d+[.)]) ", re.MULTILINE)


@dataclass(frozen=True, slots=True, eq=False)
class Listing:
    entry: Entry
    # What the items are: "types of rock".
    members: str
    items: tuple[str, ...]
    # The sort of thing listed, and whether by name or in sentences.
    sort: tuple[str, bool]
    # Whether the front claims to list them all.
    is_complete: bool
    subject: frozenset[str]


def listing_of(entry: Entry) -> Listing | None:
    front = " ".join(entry.concept.front.split()).rstrip("?.:")
    asked = _ASKED.fullmatch(front) or (None if entry.stem else _TITLED.fullmatch(front))
    if not asked or len(entry.concept.back) > MAX_BACK_CHARS or _SHARED.search(front):
        return None
    members = asked["members"]
    noun = re.split(r" (?:of|for|in|to|that) ", members.casefold())[0].split()[-1]
    is_collection = noun in _SORT_OF or asked["count"] or (asked["the"] and noun.endswith("s"))
    if not is_collection or members.startswith("of ") or re.search(r"[?,]|```", members):
        return None
    items = [" ".join(without_emphasis(item).split()).rstrip(".;,") for item in _items(entry)]
    names = [_DESCRIPTION.sub("", item) for item in items]
    holds_names = all(0 < len(name.split()) <= _MAX_NAME_WORDS for name in names)
    fits = holds_names or all(len(item.split()) <= _MAX_ITEM_WORDS and "```" not in item for item in items)
    shown = tuple(dict.fromkeys(names if holds_names else items))
    if not fits or not _MIN_ITEMS <= len(shown) <= _MAX_ITEMS:
        return None
    sort = _SORT_OF.get(noun, "")
    claims_all = bool(asked["the"]) or (not entry.stem and sort in ("types", "parts"))
    is_complete = claims_all and not _A_SELECTION.match(members)
    if not (sort or is_complete):
        return None
    subject = words_in(members) - words_in(f"main {noun if sort else ''}") - GENERAL
    return Listing(entry, members, shown, (sort, holds_names), is_complete, subject)


def _items(entry: Entry) -> list[str]:
    if _NESTED.search(entry.concept.back):
        return []
    if items := items_of(entry.concept.back):
        return list(items)
    if len(entry.lines) == 1:
        parts = re.split(r", (?:and )?| and (?=[^,]+$)", entry.lines[0])
        return (
            parts
            if "," in entry.lines[0] and all(len(each.split()) < _MAX_NAME_WORDS for each in parts)
            else []
        )
    return [] if any(len(line.split()) > _MAX_NAME_WORDS for line in entry.lines) else list(entry.lines)
