"""Select all: some items of a card's list, among items of lists that surely hold other things."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from quizzes.generate import wording
from quizzes.generate.concepts import Generated
from quizzes.generate.entries import Entry
from quizzes.generate.other_forms.filing import filed
from quizzes.generate.other_forms.lists import Listing, listing_of
from quizzes.generate.pool import Pool
from quizzes.kinds.multiple import Multiple
from quizzes.kinds.options import Option
from quizzes.notes.escaping import escaped
from quizzes.notes.words import GENERAL, words_in

_OPTIONS = 6
_MIN_OF_EACH = 2
_NEARBY_LISTS = 15


class SelectAllWriter:
    def __init__(self, pool: Pool, rng: Random) -> None:
        self._pool, self._rng = pool, rng
        self._alike: dict[tuple[str, tuple[str, bool]], list[Listing]] = defaultdict(list)
        self._places: dict[Entry, tuple[Listing, int]] = {}
        for listing in filter(None, map(listing_of, pool.all_entries)):
            alike = self._alike[listing.entry.file, listing.sort]
            self._places[listing.entry] = listing, len(alike)
            alike.append(listing)

    def questions(self, entry: Entry) -> Iterator[Generated]:
        if entry not in self._places:
            return
        listing, place = self._places[entry]
        nearby = self._alike[entry.file, listing.sort][max(0, place - _NEARBY_LISTS) : place + _NEARBY_LISTS]
        wrong = self._wrong_items(listing, nearby)
        # An item that repeats the question's words would be ticked by anyone.
        right = [item for item in listing.items if words_in(item).isdisjoint(listing.subject)]
        if min(len(right), len(wrong)) < _MIN_OF_EACH:
            return
        right = self._rng.sample(
            right, min(len(right), self._rng.randint(_MIN_OF_EACH, _OPTIONS - _MIN_OF_EACH))
        )
        offered = [*((item, listing) for item in right), *wrong[: _OPTIONS - len(right)]]
        self._rng.shuffle(offered)
        texts = wording.uniform([item for item, _ in offered], glosses=False)
        options = tuple(
            Option(
                escaped(text),
                owner is listing,
                escaped(f"That is one of the {_members(owner)}."),
                owner.entry.concept.source,
            )
            for text, (_, owner) in zip(texts, offered, strict=True)
        )
        stem = f"Which of these are {'among the ' * listing.is_complete}{_members(listing)}?"
        others = [owner.entry for _, owner in offered if owner is not listing]
        question = Multiple(escaped(stem), options, wording.about(entry))
        yield filed(question, "select_all", entry, self._pool, offers=others)

    def _wrong_items(self, listing: Listing, nearby: Sequence[Listing]) -> list[tuple[str, Listing]]:
        """From the lists most like it first."""
        front = words_in(listing.members)
        others = [other for other in nearby if self._are_distinct(listing, other)]
        others.sort(key=lambda other: -len(front & words_in(other.members)))
        subject = self._pool.subjects[listing.entry]
        known = subject.words.union(*(parent.words for parent in subject.parents if not parent.is_field))
        wrong = {
            item.casefold(): (item, other)
            for other in others
            for item in self._rng.sample(other.items, len(other.items))
            if not words_in(item) - GENERAL <= known and words_in(item).isdisjoint(listing.subject)
        }
        return list(wrong.values())

    def _are_distinct(self, one: Listing, two: Listing) -> bool:
        """Lists of one thing, of a thing and its kind, or with an item in common may share more."""
        everyday = self._pool.everyday
        first, second = (self._pool.subjects[each.entry] for each in (one, two))
        terms = [{term for term in each.parents if not term.is_field} for each in (first, second)]
        # "Types of igneous rock" and "types of sedimentary rock".
        are_parallel = len(one.subject - two.subject) == len(two.subject - one.subject) == 1
        return (
            bool(one.subject - two.subject and two.subject - one.subject)
            and (are_parallel or not (one.subject & two.subject) - everyday)
            and (one.is_complete or bool(one.subject - everyday))
            and (terms[0] - terms[1]).isdisjoint(second.ancestors)
            and (terms[1] - terms[0]).isdisjoint(first.ancestors)
            and {words_in(item) for item in one.items}.isdisjoint(map(words_in, two.items))
        )


def _members(listing: Listing) -> str:
    first, _, rest = listing.members.partition(" ")
    is_heading = (
        first.istitle() and listing.entry.concept.front.startswith(first) and rest.startswith(("of ", "for "))
    )
    return f"{first.lower()} {rest}" if is_heading else listing.members
