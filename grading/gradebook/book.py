"""Each student's standing in each quiz, and their total."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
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


class Row(NamedTuple):
    """Quizzes are given by their ids."""

    student: Student
    # The share of the points that counts, where an attempt has been submitted.
    shares: dict[int, float]
    # Attempts that are under way.
    open: Collection[int]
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
        under_way = quizzes_by_user(attempts.open())
        quizzes = {each.quiz.pk: each.quiz for each in self.scheme.columns if each.quiz.pk not in self.hidden}
        rules = {pk: quiz.counts for pk, quiz in quizzes.items()}
        all_shares = counting_shares(attempts.exclude(quiz__in=self.hidden), rules)
        excused = quizzes_by_user(excusals if user_ids is None else excusals.filter(user__in=user_ids))
        deadlines = Deadlines(self.course.pk, self.now)
        expected = {pk for part in self.scheme.parts for pk in part.points} - self.hidden
        parts, letters, rows = self.scheme.parts, self.scheme.letters, []
        for student in students_of(self.course.pk, {*all_shares, *under_way}, user_ids):
            shares = all_shares.get(student.id) or {}
            working, let_off = under_way.get(student.id, ()), excused.get(student.id, ())
            missing, overdue = [], []
            for pk in sorted(expected.difference(shares, working, let_off)):
                if (due := deadlines.due(student, quizzes[pk])) is Due.MISSING:
                    missing.append(pk)
                elif due is Due.OVERDUE:
                    overdue.append(pk)
            counted = shares | dict.fromkeys(missing, 0.0) if missing or let_off else shares
            for pk in let_off:
                counted.pop(pk, None)
            made = grade(parts, counted)
            named = letter(letters, made.total)
            rows.append(Row(student, shares, working, missing, overdue, let_off, counted, made, named))
        return rows

    def cells(self, rows: Sequence[Row]) -> list[list[Cell]]:
        """For the few rows on show."""
        attempts = self._attempts([row.student.id for row in rows])
        under_way = {(user, quiz): pk for user, quiz, pk in attempts.open().values_list("user", "quiz", "pk")}
        results = counting_scores(attempts.exclude(quiz__in=self.hidden))

        def cell(row: Row, column: Column) -> Cell:
            key = row.student.id, column.quiz.pk
            result = results.get(key)
            attempt_id = result.attempt_id if result else under_way.get(key)
            return Cell(
                column, result, attempt_id, self._state(row, key[1], result), key[1] in row.grade.dropped
            )

        return [[cell(row, each) for each in self.scheme.columns] for row in rows]

    def waiting(self, user_ids: Collection[int]) -> set[tuple[int, int]]:
        """The users and quizzes whose counting score may still rise."""
        attempts = self._attempts(user_ids).exclude(quiz__in=self.hidden)
        unmarked = set(attempts.filter(waiting__gt=0).values_list("quiz", flat=True))
        return {
            key for key, result in counting_scores(attempts.filter(quiz__in=unmarked)).items() if result.waits
        }

    def _state(self, row: Row, pk: int, result: Counted | None) -> str:
        if pk in row.excused:
            return "excused"
        if result:
            return "scored"
        if pk in row.open:
            return "open"
        if pk in self.hidden:
            return "hidden"
        return "missing" if pk in row.missing else "overdue" if pk in row.overdue else ""

    def _attempts(self, user_ids: Collection[int] | None) -> AttemptQuerySet:
        attempts = Attempt.objects.graded().filter(quiz__in=[each.quiz.pk for each in self.scheme.columns])
        return attempts if user_ids is None else attempts.filter(user__in=user_ids)


def mean_shares(rows: Iterable[Row]) -> dict[int, float]:
    """For each quiz, of the enrolled students who submitted it and are not excused."""
    by_quiz = defaultdict(list)
    for row in rows:
        if row.student.is_enrolled:
            excused = row.excused
            for pk, share in row.shares.items():
                if pk not in excused:
                    by_quiz[pk].append(share)
    return {pk: sum(shares) / len(shares) for pk, shares in by_quiz.items()}


def mean_percent(percents: Iterable[float | None]) -> float | None:
    known = [each for each in percents if each is not None]
    return percent(sum(known) / len(known) / 100) if known else None


def quizzes_by_user(rows: QuerySet[Any]) -> dict[int, set[int]]:
    found = defaultdict(set)
    for user, quiz in rows.values_list("user", "quiz"):
        found[user].add(quiz)
    return found
