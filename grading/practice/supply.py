"""Which of a course's questions one person may practise now."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from grading.models import Exercise
from grading.practice.limits import Limits
from quizzes.models import Course, Question, Status, Topic
from quizzes.models.question import IN_USE, QuestionQuerySet

_MOST_AT_A_TIME = 500


class Askable(NamedTuple):
    pk: int
    subject: str
    topic: int
    kind: str
    calculation: str


@dataclass(frozen=True)
class Supply:
    course: Course
    limits: Limits

    def approved(self) -> QuestionQuerySet:
        """Questions from private notes need nobody's approval."""
        statuses = IN_USE if self.course.is_private else [Status.APPROVED]
        return Question.objects.filter(course=self.course, status__in=statuses)

    def bank(self, topic: Topic | None = None) -> QuestionQuerySet:
        """Before quizzes are counted."""
        questions = self.approved().filter(is_reserved=False)
        return questions.filter(topic=topic) if topic else questions

    def among(self, subjects: Iterable[str], topic: Topic | None = None) -> Iterator[list[Askable]]:
        """The questions that may be asked, for each subject in turn that has any. It is read lazily."""
        remaining = (subject for subject in subjects if subject not in self.limits.secrets.subjects)
        size = 2
        while batch := list(islice(remaining, size)):
            found = defaultdict(list)
            for question in self._askable(self.bank().filter(subject__in=batch)):
                # Given the topic, SQLite would read all of it rather than look the subjects up.
                if topic is None or question.topic == topic.pk:
                    found[question.subject].append(question)
            yield from (found[subject] for subject in batch if subject in found)
            size = min(8 * size, _MOST_AT_A_TIME)

    def still_allowed(self, exercises: Sequence[Exercise]) -> list[Exercise]:
        """Since they were asked, a question may have been retired, reserved or put in a quiz."""
        askable = self.askable_among({each.question_id for each in exercises})
        return [
            each
            for each in exercises
            if (question := askable.get(each.question_id or 0))
            and not (question.calculation and self.limits.secrets.hold_numbers(each.content.get("given")))
        ]

    def askable_among(self, question_ids: Collection[int | None]) -> dict[int, Askable]:
        questions = self._askable(self.bank().filter(pk__in=question_ids)) if question_ids else []
        return {question.pk: question for question in questions}

    def _askable(self, questions: QuestionQuerySet) -> list[Askable]:
        if self.limits.exam_under_way:
            return []
        rows = sorted(Askable(*row) for row in questions.visible().values_list(*Askable._fields))
        fixed = [row.pk for row in rows if not row.calculation]
        withheld = set(fixed) if self.limits.is_publishing else self.limits.secrets.telling(fixed)
        return [row for row in rows if row.pk not in withheld]
