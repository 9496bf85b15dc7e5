"""The quizzes that a student has yet to sit or finish, by their own dates."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from grading.models import Excusal
from grading.standing import Standing, standings
from quizzes.access import quizzes_seen_by
from quizzes.models import Course, Membership


@dataclass(frozen=True)
class ToDo:
    course: Course
    standing: Standing
    now: datetime

    @property
    def opens_at(self) -> datetime | None:
        """If that is still to come."""
        opens_at = self.standing.terms.opens_at
        return opens_at if opens_at and opens_at > self.now else None

    @property
    def due_at(self) -> datetime | None:
        attempt = self.standing.open_attempt
        if attempt is None:
            return self.standing.terms.closes_at
        return min(filter(None, [attempt.due_at, attempt.deadline]), default=None)

    @property
    def is_late(self) -> bool:
        return self.due_at is not None and self.due_at <= self.now


def agenda(members: Iterable[Membership], now: datetime) -> list[ToDo]:
    """Those under way come first, then those that can be started, each with the soonest first."""
    members = list(members)
    excusals = Excusal.objects.filter(user__in={member.user_id for member in members})
    excused = set(excusals.values_list("quiz", flat=True))
    to_do = [
        ToDo(member.course, standing, now)
        for member in members
        for standing in standings(member, quizzes_seen_by(member).order_by("pk"))
        if standing.open_attempt
        or not (standing.attempts or standing.terms.is_closed(now) or standing.quiz.pk in excused)
    ]
    return sorted(
        to_do,
        key=lambda each: (
            each.standing.open_attempt is None,
            each.opens_at or now,
            each.due_at is None,
            each.due_at or now,
        ),
    )
