"""Which questions of the bank a quiz's slots can draw."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable

from django.db.models import Q

from quizzes.models import Purpose, Question, Slot, Status, Topic
from quizzes.models.question import Form, QuestionQuerySet

# The built-in course's written questions are published with the program, keys included.
PUBLIC = Q(form=Form.APPLIED)
CALCULATED_KINDS = ("numeric", "parts")


def on_topics(topics: Collection[Topic]) -> Q:
    """A calculation is on its own topic, and on each one whose concepts bring it in."""
    brought = {name for topic in topics for name in topic.calculations}
    return Q(topic__in=topics) | Q(calculation__in=brought)


def any_is_on(topic: Topic, topic_ids: Container[int], calculations: set[str]) -> bool:
    """As `on_topics`, for questions whose topics and calculations have been read already."""
    return topic.pk in topic_ids or not calculations.isdisjoint(topic.calculations)


class Candidates:
    """The slots need not be saved yet. Load them with their topics and questions."""

    def __init__(
        self, course_id: int, purpose: str, slots: Iterable[Slot], *, approved_only: bool = False
    ) -> None:
        self.purpose, self.slots = purpose, list(slots)
        in_use = Question.objects.in_use().filter(course=course_id)
        self._bank = in_use.filter(status=Status.APPROVED) if approved_only else in_use
        self._fixed = [slot.question for slot in self.slots if slot.question]

    def of(self, slot: Slot, *, without_public: bool = False) -> QuestionQuerySet:
        if slot.is_fixed:
            return self._bank.filter(pk=slot.question_id or 0)
        return self.of_rules(slot.kind, [slot.topic], slot.only_reserved, without_public=without_public)

    def of_rules(
        self, kind: str, topics: list[Topic | None], only_reserved: bool, *, without_public: bool = False
    ) -> QuestionQuerySet:
        """Of several that differ only in their topic."""
        return self._bank.filter(self._drawn(kind, topics, only_reserved, without_public))

    def having(self, kind: str, topics: Iterable[Topic]) -> list[Topic]:
        """Those of the topics on which a rule would find a question of this kind."""
        rows = list(self.of(Slot(kind=kind)).values_list("topic", "calculation").distinct())
        own, calculations = {topic for topic, _name in rows}, {name for _topic, name in rows}
        return [each for each in topics if any_is_on(each, own, calculations)]

    def fixed(self) -> QuestionQuerySet:
        return self._bank.filter(pk__in=[question.pk for question in self._fixed])

    def all(self, without_public: Collection[int] = ()) -> QuestionQuerySet:
        """Takes the indexes of the slots that do without public questions."""
        topics = defaultdict(list)
        for index, slot in enumerate(self.slots):
            if not slot.is_fixed:
                topics[slot.kind, slot.only_reserved, index in without_public].append(slot.topic)
        wanted = Q(pk__in=[question.pk for question in self._fixed])
        for (kind, only_reserved, is_private), among in topics.items():
            wanted |= self._drawn(kind, among, only_reserved, is_private)
        return self._bank.filter(wanted)

    def _drawn(self, kind: str, topics: list[Topic | None], only_reserved: bool, without_public: bool) -> Q:
        # Another question on a fixed one's subject would give it away.
        wanted = Q(kind=kind) & ~Q(subject__in={question.subject for question in self._fixed})
        if None not in topics:
            named = {topic for topic in topics if topic}
            wanted &= on_topics(named) if kind in CALCULATED_KINDS else Q(topic__in=named)
        if self.purpose != Purpose.EXAM:
            wanted &= Q(is_reserved=False)
        if only_reserved:
            wanted &= Q(is_reserved=True)
        return wanted & ~PUBLIC if without_public else wanted
