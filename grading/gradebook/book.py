"""Each student's standing in each quiz, and their total."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet

from grading.disclosure import shown_of_each
from grading.gradebook.counting import Counted, counting_scores, counting_shares
from grading.gradebook.deadlines import Deadlines, Due
from grading.gradebook.scheme import Column, Scheme
from grading.gradebook.students import Student, students_of
from grading.gradebook.totals import Grade, grade, letter, percent
from grading.models import Attempt, AttemptQuerySet, Excusal
from grading.services.submitting import submit_overdue
from quizzes.models import Course, Membership


@dataclass(frozen=True, slots=True)
class Row:
    """Quizzes are given by their ids."""

    student: Student
    # The share of the points that counts, where an attempt has been submitted.
    shares: dict[int, float]
    # Attempts that are under way.
    open: dict[int, Any]
    missing: list[int]
    overdue: list[int]
    excused: Collection[int]
    # What the total is made from: missing work is 0, and excused work is left out.
    counted: dict[int, float]
    grade: Grade
    letter: str


class Cell(NamedTuple):
    column: Column
    result: Counted | None
    # The attempt that counts, or else the one that is under way.
    attempt_id: Any
    # One of: scored, excused, open, missing, overdue, hidden, or nothing.
    state: str
    is_dropped: bool

    @property
    def score(self) -> float:
        """Out of the column's points."""
        if not (self.result and self.result.max_score):
            return 0
        return round(float(self.result.score / self.result.max_score) * self.column.points, 4)


class Gradebook:
    """Its queries are as many for one student and one quiz as for thousands."""

    def __init__(self, course: Course, *, now: datetime) -> None:
        self.course, self.now = course, now
        self.scheme = Scheme(course)
        # Quizzes whose scores are never read, so that nothing can depend on them.
        self.hidden: set[int] = set()

    @classmethod
    def seen_by(cls, member: Membership, *, now: datetime) -> "Gradebook":
        book = cls(member.course, now=now)
        if not member.is_staff:
            shown = shown_of_each((column.quiz for column in book.scheme.columns), now)
            book.hidden = {quiz_id for quiz_id, shows in shown.items() if not shows.score}
        return book

    def rows(self, user_ids: Collection[int] | None = None) -> list[Row]:
        """Of everyone, unless `user_ids` says whose. In no order."""
        attempts, excusals = self._attempts(user_ids), Excusal.objects.filter(quiz__course=self.course)
        submit_overdue(attempts, now=self.now)
        # In this order, an attempt that is submitted meanwhile is in both, and never in neither.
        under_way = _ids_by_user_and_quiz(attempts.open())
        quizzes = {each.quiz.pk: each.quiz for each in self.scheme.columns if each.quiz.pk not in self.hidden}
        all_shares = counting_shares(attempts, {pk: quiz.counts for pk, quiz in quizzes.items()})
        excused = _ids_by_user_and_quiz(excusals if user_ids is None else excusals.filter(user__in=user_ids))
        deadlines = Deadlines(self.course.pk, self.now)
        expected = {pk for part in self.scheme.parts for pk in part.points} - self.hidden
        rows = []
        for student in students_of(self.course.pk, {*all_shares, *under_way}, user_ids):
            shares, working, let_off = all_shares[student.id], under_way[student.id], excused[student.id]
            due = defaultdict(list)
            for pk in sorted(expected.difference(shares, working, let_off)):
                due[deadlines.due(student, quizzes[pk])].append(pk)
            counted = shares | dict.fromkeys(due[Due.MISSING], 0.0)
            for pk in let_off:
                counted.pop(pk, None)
            made = grade(self.scheme.parts, counted)
            named = letter(self.scheme.letters, made.total)
            rows.append(
                Row(
                    student,
                    shares,
                    working,
                    due[Due.MISSING],
                    due[Due.OVERDUE],
                    let_off,
                    counted,
                    made,
                    named,
                )
            )
        return rows

    def cells(self, rows: Sequence[Row]) -> list[list[Cell]]:
        """For the few rows on show."""
        attempts = self._attempts([row.student.id for row in rows])
        results = counting_scores(attempts.exclude(quiz__in=self.hidden))
        return [
            [
                self._cell(row, each, results.get((row.student.id, each.quiz.pk)))
                for each in self.scheme.columns
            ]
            for row in rows
        ]

    def waiting(self, user_ids: Collection[int]) -> set[tuple[int, int]]:
        """The users and quizzes whose counting score may still rise."""
        attempts = self._attempts(user_ids).exclude(quiz__in=self.hidden)
        unmarked = set(attempts.filter(waiting__gt=0).values_list("quiz", flat=True))
        return {
            key for key, result in counting_scores(attempts.filter(quiz__in=unmarked)).items() if result.waits
        }

    def _cell(self, row: Row, column: Column, result: Counted | None) -> Cell:
        pk = column.quiz.pk
        if pk in row.excused:
            state = "excused"
        elif result:
            state = "scored"
        elif pk in row.open:
            state = "open"
        elif pk in self.hidden:
            state = "hidden"
        else:
            state = "missing" if pk in row.missing else "overdue" if pk in row.overdue else ""
        attempt_id = result.attempt_id if result else row.open.get(pk)
        return Cell(column, result, attempt_id, state, pk in row.grade.dropped)

    def _attempts(self, user_ids: Collection[int] | None) -> AttemptQuerySet:
        attempts = Attempt.objects.graded().filter(quiz__in=[each.quiz.pk for each in self.scheme.columns])
        return attempts if user_ids is None else attempts.filter(user__in=user_ids)


def mean_shares(rows: Iterable[Row]) -> dict[int, float]:
    """For each quiz, of the enrolled students who submitted it and are not excused."""
    by_quiz = defaultdict(list)
    for row in rows:
        if row.student.is_enrolled:
            for pk, share in row.shares.items():
                if pk not in row.excused:
                    by_quiz[pk].append(share)
    return {pk: sum(shares) / len(shares) for pk, shares in by_quiz.items()}


def mean_percent(percents: Iterable[float | None]) -> float | None:
    known = [each for each in percents if each is not None]
    return percent(sum(known) / len(known) / 100) if known else None


def _ids_by_user_and_quiz(rows: QuerySet[Any]) -> defaultdict[int, dict[int, Any]]:
    found: defaultdict[int, dict[int, Any]] = defaultdict(dict)
    for user, quiz, pk in rows.values_list("user", "quiz", "pk"):
        found[user][quiz] = pk
    return found
