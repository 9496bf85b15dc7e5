"""What a list of slots adds up to: questions, points, time and topics."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import ceil

from quizzes.models import Level, Slot, Topic

# Rules of thumb, for one question or one part of a problem.
_MINUTES = {"true_false": 0.5, "multiple": 1.5, "cloze": 1.5, "ordering": 1.5, "matching": 2, "essay": 10}
_CALCULATION_MINUTES: dict[str, float] = {Level.EASY: 2, Level.MEDIUM: 3, Level.HARD: 4.5}


def minutes_each(slot: Slot) -> float:
    if slot.kind in ("numeric", "parts"):
        return slot.parts * _CALCULATION_MINUTES[slot.level]
    return _MINUTES.get(slot.kind, 1)


@dataclass(frozen=True)
class Outline:
    slots: Sequence[Slot]

    @property
    def questions(self) -> int:
        return sum(slot.count * slot.parts for slot in self.slots)

    @property
    def points(self) -> Decimal:
        return sum((slot.count * slot.parts * Decimal(slot.points) for slot in self.slots), Decimal())

    @property
    def minutes(self) -> int:
        return ceil(sum(slot.count * minutes_each(slot) for slot in self.slots))

    def by_topic(self) -> list[tuple[Topic | None, "Outline"]]:
        """Those with the most points first."""
        slots = defaultdict(list)
        for slot in self.slots:
            slots[slot.topic].append(slot)
        return sorted(((topic, Outline(its)) for topic, its in slots.items()), key=lambda row: -row[1].points)
