"""How many questions a bank can give one attempt."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from django.utils.translation import gettext as _

from quizzes.models import Slot
from quizzes.models.question import QuestionQuerySet

MAX_QUESTIONS = 200
# One attempt can ask a calculation several times, each time with other numbers.
DRAWS_OF_A_CALCULATION = 5


class Capacity:
    def __init__(self, questions: QuestionQuerySet) -> None:
        self._draws: defaultdict[tuple[int | None, str], dict[str, int]] = defaultdict(dict)
        for topic, kind, subject, calculation in questions.values_list(
            "topic", "kind", "subject", "calculation"
        ):
            for scope in (topic, None):
                self._draws[scope, kind][subject] = DRAWS_OF_A_CALCULATION if calculation else 1

    def of(self, kind: str, topic_ids: Iterable[int | None]) -> int:
        """None stands for any topic. A subject that several of the topics share counts once."""
        subjects: dict[str, int] = {}
        for topic_id in topic_ids:
            subjects |= self._draws[topic_id, kind]
        return sum(subjects.values())

    def shortfalls(self, slots: list[Slot]) -> list[str]:
        problems = [
            _("%(topic)s: %(asked)d questions are asked for, and it has %(has)d of that kind.")
            % {"topic": slot.topic.title if slot.topic else _("The course"), "asked": slot.count, "has": has}
            for slot in slots
            if slot.count > (has := self.of(slot.kind, [slot.topic_id]))
        ]
        asked: Counter[str] = Counter()
        for slot in slots:
            asked[slot.kind] += slot.count
        return problems or [
            _("Together these topics have only %(has)d different questions of a kind, not %(asked)d.")
            % {"asked": count, "has": has}
            for kind, count in asked.items()
            if count > (has := self.of(kind, (slot.topic_id for slot in slots if slot.kind == kind)))
        ]
