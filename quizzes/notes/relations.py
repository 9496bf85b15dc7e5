"""Cards that repeat, contradict or rename an earlier card. Only equal names or texts join two cards."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from quizzes.normal_form import normalised
from quizzes.notes.agreement import Agreement, Meaning, agreement, meaning_of
from quizzes.notes.cards import PICTURE, Flag
from quizzes.notes.terms import Heading, fields_among, heading_of, without_field
from quizzes.notes.verbatim import VERBATIM

# A front, its back and its aliases.
CardText = tuple[str, str, Sequence[str]]
Kind = Literal["duplicate", "conflicting_duplicate", "synonym_of_other_card"]

# Keeps the work linear when thousands of cards have one front.
_MAX_COMPARED = 4
_MIN_DEFINING_WORDS = 3
_MAX_GLOSS_WORDS = 3
_MAX_QUOTED_CHARS = 60
_IDLE = re.compile(r"^(?:an?|the) (?=\w\w)|(?<=\w\w)[-‐–](?=\w)|(?<=\w)[-‐–](?=\w\w)|[“”\"]")
_PLURAL = re.compile(r"(?<=[a-z]{3})(?:(?<![siu])s|(?<=ss)es|(?<=[cs]h)es)$")
_ONLY_GAPS = re.compile(r"\W*___[\W_]*")
_BRACKETED = re.compile(r" \(([^()]+)\)")
_MESSAGES = {
    "duplicate": "This repeats {other}. Merge the two, drop one, or keep both.",
    "conflicting_duplicate": (
        "{other} has the same front and a different answer, so a student who learnt one could be marked "
        "wrong by the other. Edit or drop the wrong one, merge the two, or keep both if both are right."
    ),
    "synonym_of_other_card": (
        "This seems to be another name for {other}. Merge the two, keep both, or edit the cards to tell "
        "them apart."
    ),
}


@dataclass(frozen=True, slots=True)
class Relation:
    index: int
    # The index of an earlier card.
    other: int
    kind: Kind


class _Compared:
    """A card, as it is compared with others."""

    def __init__(self, index: int, card: CardText, heading: Heading, fields: frozenset[str]) -> None:
        front, back, aliases = card
        self.index, self.term = index, without_field(heading.term, fields)
        self.back = " ".join(back.split()).rstrip(".")
        self.aliases = [alias for alias in aliases if alias.strip()]
        pictures = "".join(digest for _, digest in PICTURE.findall(front))
        self.spelling = _spelling(self.term or PICTURE.sub("", front)) + pictures
        self.name = _singular(self.spelling) if self.term else self.spelling
        # What tells "Mercury (planet)" from "Mercury (metal)".
        remarks = [each for each in _BRACKETED.findall(heading.written) if each not in aliases]
        self.setting = _spelling(" ".join([heading.context, *remarks]))

    @cached_property
    def meaning(self) -> Meaning:
        return meaning_of(self.back, self.term)


def find_relations(cards: Sequence[CardText]) -> list[Relation]:
    """At most one relation of each kind for a card, in the order of the cards."""
    headings = [heading_of(front) for front, _, _ in cards]
    fields = fields_among(headings)
    compared = [
        _Compared(index, card, headings[index], fields)
        for index, card in enumerate(cards)
        if _says_something(card)
    ]
    return sorted([*_repeats(compared), *_synonyms(compared)], key=lambda relation: relation.index)


def relation_flag(kind: Kind, other_front: str, where: str) -> Flag:
    """`where` places the other card: "week1.txt, line 4"."""
    front = " ".join(PICTURE.sub("[picture]", other_front).split())
    if len(front) > _MAX_QUOTED_CHARS:
        front = front[:_MAX_QUOTED_CHARS].rstrip() + "…"
    return Flag(kind, False, _MESSAGES[kind].format(other=f"“{front}” ({where})"))


def _says_something(card: CardText) -> bool:
    """An empty back, or a front that is only a gap, has its own flag and is nothing to compare by."""
    front, back, _ = card
    return bool(back.strip() and not _ONLY_GAPS.fullmatch(front))


def _repeats(cards: Sequence[_Compared]) -> Iterator[Relation]:
    namesakes: dict[str, list[_Compared]] = defaultdict(list)
    first_copy: dict[tuple[str, str], _Compared] = {}
    for card in cards:
        copied = first_copy.setdefault((card.name, card.back), card)
        if copied is not card:
            yield Relation(card.index, copied.index, "duplicate")
            continue
        found: dict[Agreement, int] = {}
        for other in namesakes[card.name][:_MAX_COMPARED]:
            if _in_two_fields(card, other):
                continue
            verdict = agreement(card.meaning, other.meaning)
            if verdict is Agreement.SAME or not _are_two_forms(card, other):
                found.setdefault(verdict, other.index)
        namesakes[card.name].append(card)
        if Agreement.SAME in found:
            yield Relation(card.index, found[Agreement.SAME], "duplicate")
            found.pop(Agreement.UNRELATED, None)
        if (rival := found.get(Agreement.CONTRARY, found.get(Agreement.UNRELATED))) is not None:
            yield Relation(card.index, rival, "conflicting_duplicate")


def _in_two_fields(one: _Compared, two: _Compared) -> bool:
    return one.setting not in two.setting and two.setting not in one.setting


def _are_two_forms(one: _Compared, two: _Compared) -> bool:
    """In a vocabulary list, a word and its plural can mean different things."""
    are_glosses = max(len(one.back.split()), len(two.back.split())) <= _MAX_GLOSS_WORDS
    return are_glosses and one.spelling != two.spelling


def _synonyms(cards: Sequence[_Compared]) -> Iterator[Relation]:
    # The first card with each term, alias and definition.
    terms: dict[str, _Compared] = {}
    aliases: dict[str, _Compared] = {}
    definitions: dict[str, _Compared] = {}
    for card in cards:
        if not card.term:
            continue
        names = {_singular(_spelling(alias)): alias for alias in card.aliases}
        # Two terms can share an abbreviation or a one-word alias by chance.
        phrases = [name for name, alias in names.items() if " " in alias]
        twin = definitions.setdefault(card.back.casefold(), card)
        candidates = [
            aliases.get(card.name),
            *map(terms.get, names),
            *map(aliases.get, phrases),
            twin if twin is not card and len(card.meaning.words) >= _MIN_DEFINING_WORDS else None,
        ]
        if other := next((each for each in candidates if each and each.name != card.name), None):
            yield Relation(card.index, other.index, "synonym_of_other_card")
        terms.setdefault(card.name, card)
        for name in names:
            aliases.setdefault(name, card)


def _spelling(text: str) -> str:
    """Equal however it is spaced or capitalised, save where case is meaning: "Co" and "CO", or code."""
    text = normalised("NFC", " ".join(text.split())).replace("’", "'")
    if len(text) <= 2 or VERBATIM.search(text):
        return text
    return re.sub(r" (?!\d)|(?<!\d) ", "", _IDLE.sub("", text.casefold().rstrip("?？؟.: ")))


def _singular(spelling: str) -> str:
    return _PLURAL.sub("", re.sub(r"(?<=[a-z]{3})ies$", "y", spelling))
