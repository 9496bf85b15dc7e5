"""Students by quizzes. A student's best submitted attempt counts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple
from uuid import UUID

from django.contrib.auth import get_user_model
from django.db.models import DecimalField, F, Q, QuerySet, Sum, Value
from django.db.models.functions import Coalesce, Lower, NullIf
from django.http import HttpResponse
from django.utils import timezone

from grading.models import Attempt
from grading.services.submitting import submit_overdue
from quizzes.models import Course, Quiz, Role
from quizzes.models.quiz import PUBLISHED
from quizzes.student_numbers import student_numbers
from quizzes.templatetags.display import points
from quizzes.views.spreadsheets import as_text, csv_response

if TYPE_CHECKING:
    from quizsite.accounts.models import User


class Best(NamedTuple):
    attempt_id: UUID
    score: Decimal


@dataclass(frozen=True)
class Row:
    student: "User"
    best: dict[int, Best]
    # The quizzes in which one of the student's answers waits for a marker, so that the score may still rise.
    waiting: set[int]


def with_totals(quizzes: QuerySet[Quiz]) -> QuerySet[Quiz]:
    questions = F("slots__count") * F("slots__parts")
    worth = Sum(questions * F("slots__points"), output_field=DecimalField())
    return quizzes.annotate(question_count=Sum(questions), max_score=worth).order_by("pk")


class Gradebook:
    def __init__(self, course: Course) -> None:
        self.course = course
        self.attempts = Attempt.objects.graded().filter(quiz__course=course)
        submit_overdue(self.attempts, now=timezone.now())

    def quizzes(self) -> QuerySet[Quiz]:
        return with_totals(self.course.quizzes.filter(state__in=PUBLISHED))

    def students(self) -> QuerySet["User"]:
        """Those who have left the course stay here if they sat a quiz."""
        enrolled = self.course.memberships.filter(role=Role.STUDENT).values("user")
        users = get_user_model().objects.filter(Q(pk__in=enrolled) | Q(pk__in=self.attempts.values("user")))
        shown_name = Coalesce(NullIf("name", Value("")), "username")
        return users.only("username", "name").order_by(Lower(shown_name), "username")

    def rows(self, students: Iterable["User"]) -> list[Row]:
        students = list(students)
        best: defaultdict[int, dict[int, Best]] = defaultdict(dict)
        submitted = self.attempts.filter(user__in=students, score__isnull=False).order_by("score", "number")
        for user_id, quiz_id, attempt_id, score in submitted.values_list("user", "quiz", "pk", "score"):
            best[user_id][quiz_id] = Best(attempt_id, score or Decimal(0))
        waiting: defaultdict[int, set[int]] = defaultdict(set)
        for user_id, quiz_id in submitted.filter(waiting__gt=0).values_list("user", "quiz"):
            waiting[user_id].add(quiz_id)
        return [Row(student, best[student.pk], waiting[student.pk]) for student in students]

    @cached_property
    def numbers(self) -> dict[int, str]:
        return student_numbers(self.course.pk)

    def as_csv(self) -> HttpResponse:
        return csv_response(f"scores-course-{self.course.pk}.csv", self._table())

    def _table(self) -> Iterator[list[str]]:
        quizzes = list(self.quizzes())
        yield ["username", "name", "student_number", *(as_text(quiz.title) for quiz in quizzes)]
        students = iter(self.students())
        while some := list(islice(students, 500)):
            for row in self.rows(some):
                who = (row.student.username, row.student.name, self.numbers.get(row.student.pk, ""))
                scores = (points(row.best[quiz.pk].score) if quiz.pk in row.best else "" for quiz in quizzes)
                yield [*map(as_text, who), *scores]
