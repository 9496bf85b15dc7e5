"""Rules that fill a given time with given topics: "Build it for me"."""

from collections import Counter
from collections.abc import Sequence

from quizzes.models import Purpose, Slot, Topic
from quizzes.outline import Outline, minutes_each
from quizzes.services.capacity import MAX_QUESTIONS, Capacity

# The rest is for reading the instructions and checking the answers.
SHARE_OF_THE_TIME = 0.9
# Fresh numbers cannot be looked up or passed on, so an exam spends more of its time on them.
NUMERIC_SHARE = {Purpose.EXAM: 0.6, Purpose.HOMEWORK: 0.4, Purpose.PRACTICE: 0.4}
# For subjects that multiple choice does not cover. Essays are the instructor's to add.
FURTHER_KINDS = ("multiple", "matching", "ordering", "true_false", "cloze", "short")


def propose_rules(
    course_id: int, purpose: str, held: Sequence[Slot], topics: Sequence[Topic], minutes: int
) -> list[Slot]:
    """Those to add to the slots `held`. The topics share the time evenly, and no subject comes twice."""
    plan = _Plan(Capacity(course_id, purpose, held), topics, SHARE_OF_THE_TIME * minutes)
    while plan.room > 0:
        wants_numeric = plan.numeric_time < NUMERIC_SHARE[Purpose(purpose)] * plan.spent.total()
        kinds = ("numeric", "choice") if wants_numeric else ("choice", "numeric")
        if not any(plan.add(kind) for kind in (*kinds, *FURTHER_KINDS)):
            break
    return [
        Slot(topic=topic, kind=kind, count=plan.counts[topic, kind])
        for topic in topics
        for kind in ("choice", "numeric", *FURTHER_KINDS)
        if plan.counts[topic, kind]
    ]


class _Plan:
    def __init__(self, capacity: Capacity, topics: Sequence[Topic], minutes: float) -> None:
        self.capacity, self.minutes = capacity, minutes
        self.room = MAX_QUESTIONS - Outline(capacity.slots).questions
        self.counts: Counter[tuple[Topic, str]] = Counter()
        # In half minutes, which keeps the sums whole.
        self.spent: Counter[Topic | None] = Counter()
        self.numeric_time = 0
        self.used: set[str] = set()
        self.topics = topics
        # For each kind, the topics that may have another question.
        self.open: dict[str, list[Topic]] = {}
        for slot in sorted(capacity.slots, key=lambda slot: slot.topic is None):
            self._count(slot)
            for _each in range(0 if slot.is_fixed else slot.count):
                self._take(slot)

    def add(self, kind: str) -> bool:
        """One question, on the topic that has had least time."""
        if self.spent.total() / 2 + minutes_each(Slot(kind=kind)) > self.minutes:
            return False
        if kind not in self.open:
            self.open[kind] = self.capacity.candidates.having(kind, self.topics)
        while self.open[kind]:
            topic = min(self.open[kind], key=lambda topic: self.spent[topic])
            slot = Slot(topic=topic, kind=kind, count=1)
            if self._take(slot):
                self._count(slot)
                self.counts[topic, kind] += 1
                self.room -= 1
                return True
            self.open[kind].remove(topic)
        return False

    def _take(self, slot: Slot) -> bool:
        for _kind, subject in self.capacity.supply(slot):
            if subject not in self.used:
                self.used.add(subject)
                return True
        return False

    def _count(self, slot: Slot) -> None:
        halves = round(2 * slot.count * minutes_each(slot))
        self.spent[slot.topic] += halves
        self.numeric_time += halves if slot.kind == "numeric" else 0
