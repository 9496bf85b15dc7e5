"""Whether the bank can fill a quiz's slots, all in one attempt."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from quizzes.candidates import Candidates
from quizzes.models import Purpose, Quiz, Slot

MAX_QUESTIONS = 200
# One attempt can ask a calculation several times, each time with other numbers.
DRAWS_OF_A_CALCULATION = 5

# For each kind and subject, how often one attempt can ask it.
Supply = Mapping[tuple[str, str], int]


class Capacity:
    """It reads no more subjects for a slot than a whole quiz could use, so a large bank costs no more."""

    def __init__(
        self, course_id: int, purpose: str, slots: Iterable[Slot], *, approved_only: bool = False
    ) -> None:
        self.candidates = Candidates(course_id, purpose, slots, approved_only=approved_only)
        self.slots = self.candidates.slots
        self._supplies: dict[tuple[object, ...], Supply] = {}

    @classmethod
    def of(cls, quiz: Quiz, *, approved_only: bool = False) -> "Capacity":
        slots = quiz.slots.select_related("topic", "question")
        return cls(quiz.course_id, quiz.purpose, slots, approved_only=approved_only)

    def supply(self, slot: Slot, *, without_public: bool = False) -> Supply:
        key = slot.kind, slot.topic_id, slot.only_reserved, without_public
        if key not in self._supplies:
            rows = self.candidates.of(slot, without_public=without_public).some_subjects(MAX_QUESTIONS)
            self._supplies[key] = {
                (slot.kind, subject): DRAWS_OF_A_CALCULATION if calculation else 1
                for subject, calculation in rows
            }
        return self._supplies[key]

    @cached_property
    def shortfalls(self) -> dict[int, str]:
        """By the index of the slot."""
        found = {}
        usable = set(self.candidates.fixed().values_list("pk", flat=True))
        for index, (slot, filled) in enumerate(zip(self.slots, self._filled(set()), strict=True)):
            if slot.is_fixed and slot.question_id not in usable:
                found[index] = _("This question is retired, gone or not approved. Pick another.")
            elif not slot.is_fixed and filled < slot.count:
                found[index] = _shortfall(slot, filled, sum(self.supply(slot).values()))
        return found

    @cached_property
    def without_public(self) -> set[int]:
        """The indexes of those rules of an exam that can be filled without public questions."""
        if self.candidates.purpose != Purpose.EXAM:
            return set()
        able = {
            index
            for index, slot in enumerate(self.slots)
            if not slot.is_fixed and sum(self.supply(slot, without_public=True).values()) >= slot.count
        }
        filled = sum(self._filled(able))
        asked = sum(slot.count for slot in self.slots if not slot.is_fixed)
        # Counting with the public ones takes a query for each rule.
        most = asked if filled == asked else sum(self._filled(set()))
        if filled == most:
            return able
        chosen: set[int] = set()
        for index in sorted(able):
            if sum(self._filled(chosen | {index})) == most:
                chosen.add(index)
        return chosen

    def _filled(self, without_public: set[int]) -> list[int]:
        supplies = [
            {} if slot.is_fixed else self.supply(slot, without_public=index in without_public)
            for index, slot in enumerate(self.slots)
        ]
        return fill([slot.count for slot in self.slots], supplies)


def fill(counts: Sequence[int], supplies: Sequence[Supply]) -> list[int]:
    """How many questions each slot gets at best. An earlier slot gives up a subject if it has another."""
    holders: defaultdict[tuple[str, str], list[int]] = defaultdict(list)

    def take(slot: int, asked: set[int]) -> bool:
        asked.add(slot)
        for subject, room in supplies[slot].items():
            if len(holders[subject]) < room:
                holders[subject].append(slot)
                return True
        for subject in supplies[slot]:
            for holder in list(holders[subject]):
                if holder not in asked and take(holder, asked):
                    holders[subject].remove(holder)
                    holders[subject].append(slot)
                    return True
        return False

    return [
        next((got for got in range(count) if not take(slot, set())), count)
        for slot, count in enumerate(counts)
    ]


def _shortfall(slot: Slot, filled: int, alone: int) -> str:
    if filled < min(alone, slot.count):
        message = _("%(topic)s: the rules above leave only %(has)d of the %(asked)d questions asked for.")
    elif alone:
        message = ngettext(
            "%(topic)s: the bank has only %(has)d question of that kind to draw, not %(asked)d.",
            "%(topic)s: the bank has only %(has)d different questions of that kind, not %(asked)d.",
            alone,
        )
    else:
        message = _("%(topic)s: the bank has no question of that kind to draw.")
    topic = slot.topic.title if slot.topic else _("Any topic")
    return message % {"topic": topic, "has": filled, "asked": slot.count}
