"""What students may know of a quiz's questions beforehand, and what practice loses to it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from quizzes.candidates import CALCULATED_KINDS, PUBLIC
from quizzes.models import Note, Question, Quiz, Slot, Status, When
from quizzes.models.quiz import PUBLISHED
from quizzes.services.capacity import Capacity
from quizzes.services.pools import pool_size


@dataclass(frozen=True)
class Shared:
    quiz: Quiz
    count: int

    @property
    def shows_keys(self) -> bool:
        return When.RELEASED not in (self.quiz.scores_shown, self.quiz.keys_shown)


@dataclass(frozen=True)
class Exposure:
    """Calculations are left out of every count, since each draw of one is new."""

    drawable: int
    public: int
    avoids_public: bool
    shared: list[Shared]
    open_to_practice: int
    # In subjects: practice withholds all its questions on a pooled one.
    practice_loses: int
    practice_has: int


def exposure(course_id: int, capacity: Capacity, quiz: Quiz | None) -> Exposure:
    if quiz and quiz.is_published:
        questions = Question.objects.filter(pk__in=_pooled([quiz]), calculation="")
    else:
        questions = capacity.candidates.all(capacity.without_public).filter(calculation="")
    practised = Q(status=Status.APPROVED, is_reserved=False)
    counts = questions.aggregate(
        drawable=Count("pk"),
        public=Count("pk", filter=PUBLIC),
        practised=Count("pk", filter=practised),
    )
    others = Quiz.objects.filter(course=course_id, state__in=PUBLISHED).exclude(pk=quiz.pk if quiz else 0)
    # From the pools' side, since they are far smaller than the bank.
    shared = dict(
        _pooled(others)
        .filter(Exists(questions.filter(pk=OuterRef("variant__question"))))
        .values_list("slot__quiz")
        .annotate(Count("variant__question", distinct=True))
    )
    pools = sum(pool_size(slot, capacity.slots) for slot in capacity.slots if slot.kind != "parts")
    in_practice = Question.objects.filter(practised, course=course_id)
    calculations = in_practice.filter(kind__in=CALCULATED_KINDS).exclude(calculation="").count()
    practice_has = in_practice.values("subject").distinct().count() - calculations
    subjects = len(questions.some_subjects(min(pools, practice_has))) if counts["practised"] else 0
    return Exposure(
        drawable=counts["drawable"],
        public=counts["public"],
        avoids_public=bool(capacity.without_public)
        and Note.objects.filter(course=course_id).exclude(library_topic="").exists(),
        shared=[Shared(other, shared[other.pk]) for other in others.filter(pk__in=shared).order_by("pk")],
        open_to_practice=counts["practised"],
        practice_loses=subjects,
        practice_has=practice_has,
    )


def _pooled(quizzes: Iterable[Quiz]) -> QuerySet[Any]:
    return Slot.pool.through.objects.filter(slot__quiz__in=quizzes).values("variant__question")
