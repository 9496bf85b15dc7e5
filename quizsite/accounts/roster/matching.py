"""Which member of a course each entry of a roster is. Accounts outside the course are never looked at."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeVar

from quizsite.accounts.roster.entries import Entry
from quizsite.accounts.roster.names import name_words, outer_words
from quizzes.models import Membership
from quizzes.student_numbers import number_key

Item = TypeVar("Item")


class Certainty(Enum):
    SURE = auto()
    # These two are the instructor's to decide.
    LIKELY = auto()
    UNLIKELY = auto()


@dataclass(frozen=True)
class Match:
    entry: Entry
    member: Membership
    certainty: Certainty


def match(entries: Sequence[Entry], members: Sequence[Membership]) -> list[Match]:
    """By the best evidence first, and only where it points to one entry and one member."""
    found: dict[Entry, Match] = {}
    taken: set[int] = set()

    def pair(
        of_entry: Callable[[Entry], Hashable],
        of_member: Callable[[Membership], Hashable],
        judge: Callable[[Entry, Membership], Certainty | None],
    ) -> None:
        free = dict(_unique((each for each in members if each.pk not in taken), of_member))
        for key, entry in list(_unique((each for each in entries if each not in found), of_entry)):
            if (member := free.get(key)) and (certainty := judge(entry, member)):
                found[entry] = Match(entry, member, certainty)
                taken.add(member.pk)

    pair(_number, lambda member: number_key(member.student_number), lambda *both: Certainty.SURE)
    pair(_name_and_email, _listed_name_and_email, lambda *both: Certainty.SURE)
    pair(_email, lambda member: member.listed_email.lower(), _by_email)
    pair(_email, lambda member: member.user.confirmed_email.lower(), _by_email)
    pair(_name, lambda member: name_words(member.listed_name), _by_listed_name)
    # What people called themselves on joining proves nothing.
    pair(_name, lambda member: name_words(member.user.name), _by_own_word)
    pair(_number, lambda member: number_key(member.user.username), _by_own_word)
    pair(lambda entry: outer_words(entry.name), lambda member: outer_words(member.name), _by_own_word)
    return sorted(found.values(), key=lambda each: each.entry.row)


def has_another_name(entry: Entry, member: Membership) -> bool:
    names = name_words(entry.name), name_words(member.listed_name)
    return all(names) and names[0].isdisjoint(names[1])


def _unique(items: Iterable[Item], key_of: Callable[[Item], Hashable]) -> Iterator[tuple[Hashable, Item]]:
    by_key: defaultdict[Hashable, list[Item]] = defaultdict(list)
    for item in items:
        by_key[key_of(item)].append(item)
    return ((key, same[0]) for key, same in by_key.items() if key and len(same) == 1)


def _number(entry: Entry) -> str:
    return number_key(entry.number)


def _email(entry: Entry) -> str:
    return entry.email.lower()


def _name(entry: Entry) -> frozenset[str]:
    return name_words(entry.name)


def _name_and_email(entry: Entry) -> Hashable:
    return entry.email and (_name(entry), _email(entry))


def _listed_name_and_email(member: Membership) -> Hashable:
    return name_words(member.listed_name), member.listed_email.lower()


def _has_another_number(entry: Entry, member: Membership) -> bool:
    return bool(entry.number and member.student_number)


def _by_email(entry: Entry, member: Membership) -> Certainty:
    # Siblings share an address, and offices put their own where a student has none.
    if has_another_name(entry, member) or _has_another_number(entry, member):
        return Certainty.UNLIKELY
    is_renamed = entry.name and member.listed_name
    return Certainty.LIKELY if is_renamed else Certainty.SURE


def _by_listed_name(entry: Entry, member: Membership) -> Certainty:
    if _has_another_number(entry, member):
        return Certainty.UNLIKELY
    return Certainty.LIKELY if entry.email and member.listed_email else Certainty.SURE


def _by_own_word(entry: Entry, member: Membership) -> Certainty | None:
    return None if _has_another_number(entry, member) else Certainty.LIKELY
