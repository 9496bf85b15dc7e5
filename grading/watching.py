"""Who has started a quiz, how far they are, and who has submitted."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Count, Max, Q, QuerySet

from grading.models import Answer, Attempt, AttemptQuerySet
from grading.services.submitting import submit_overdue
from quizzes.models import Membership, Quiz, Role

STATES = ("not_started", "in_progress", "submitted")


@dataclass(frozen=True)
class Progress:
    member: Membership
    # The latest.
    attempt: Attempt | None = None
    answered: int = 0
    questions: int = 0
    last_answer_at: datetime | None = None

    @property
    def state(self) -> str:
        return "not_started" if not self.attempt else "in_progress" if self.attempt.is_open else "submitted"


class Watch:
    def __init__(self, quiz: Quiz, now: datetime) -> None:
        self.quiz = quiz
        self.attempts: AttemptQuerySet = Attempt.objects.graded().filter(quiz=quiz)
        submit_overdue(self.attempts, now=now)

    def students(self, state: str = "") -> QuerySet[Membership]:
        started = Q(user__in=self.attempts.values("user"))
        working = Q(user__in=self.attempts.open().values("user"))
        wanted = {"not_started": ~started, "in_progress": working, "submitted": started & ~working}
        students = Membership.objects.filter(course=self.quiz.course_id, role=Role.STUDENT)
        return students.filter(wanted.get(state, Q())).select_related("user")

    def counts(self) -> dict[str, int]:
        return {state: self.students(state).count() for state in STATES}

    def progress(self, members: Sequence[Membership]) -> list[Progress]:
        attempts = self.attempts.filter(user__in=[member.user_id for member in members])
        latest = {each.user_id: each for each in sorted(attempts, key=lambda a: (a.is_open, a.started_at))}
        rows: Any = (
            Answer.objects.filter(attempt__in=latest.values())
            .order_by()
            .values_list("attempt")
            .annotate(
                answered=Count("given_at", filter=~Q(reading__read_as="")),
                all=Count("pk"),
                last=Max("given_at"),
            )
        )
        figures = {attempt_id: rest for attempt_id, *rest in rows}
        return [
            Progress(member, attempt, *figures[attempt.pk])
            if (attempt := latest.get(member.user_id))
            else Progress(member)
            for member in members
        ]
