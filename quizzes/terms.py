"""When and for how long one student may sit a quiz, once their accommodations are counted."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil
from typing import Any

from django.db.models import Q

from quizzes.models import Accommodation, Group, Membership, Purpose, Quiz, QuizState
from quizzes.prepared import Given, Select

_HELD = Select(Accommodation.objects.filter(Q(member=Given("member")) | Q(group=Given("group"))))


@dataclass(frozen=True)
class Terms:
    opens_at: datetime | None
    closes_at: datetime | None
    # The closing time, or the end of the days on which late work is taken.
    ends_at: datetime | None
    # `extra` is in it.
    minutes: int | None
    extra: timedelta
    attempts_allowed: int | None
    is_closed_by_hand: bool

    @property
    def due_at(self) -> datetime | None:
        return self.closes_at and self.closes_at + self.extra

    def is_closed(self, now: datetime) -> bool:
        return self.is_closed_by_hand or (self.ends_at is not None and now >= self.ends_at)

    def time_runs_out(self, started_at: datetime) -> datetime | None:
        return started_at + timedelta(minutes=self.minutes) if self.minutes else None

    def deadline(self, started_at: datetime) -> datetime | None:
        """The closing time cuts the usual time short, but never the extra time."""
        ends = [self.time_runs_out(started_at), self.ends_at and self.ends_at + self.extra]
        return min(filter(None, ends), default=None)


def accommodations_of(member: Membership) -> list[Accommodation]:
    return _HELD(member=member.pk, group=member.group_id)


def course_accommodations(course_id: int) -> list[Accommodation]:
    return list(Accommodation.objects.filter(Q(member__course=course_id) | Q(group__course=course_id)))


class Holdings:
    """Accommodations by who holds them, so that many students' terms need not each search them all."""

    def __init__(self, accommodations: Iterable[Accommodation]) -> None:
        self.own: dict[int | None, list[Accommodation]] = {}
        self.shared: dict[int | None, list[Accommodation]] = {}
        for each in accommodations:
            held = self.own if each.member_id else self.shared
            held.setdefault(each.member_id or each.group_id, []).append(each)

    def of(self, member_id: int | None, group_id: int | None) -> list[Accommodation]:
        return [*self.own.get(member_id, ()), *self.shared.get(group_id, ())]


def terms_for(quiz: Quiz, who: Membership | Group | None, accommodations: Iterable[Accommodation]) -> Terms:
    """Field by field, the student's own accommodation beats the group's, and a quiz's the course's."""
    member = Membership(group=who) if isinstance(who, Group) else who
    held = sorted(
        (
            each
            for each in accommodations
            if member
            and each.quiz_id in (None, quiz.pk)
            and (each.member_id == member.pk if each.member_id else each.group_id == member.group_id)
        ),
        key=lambda each: (each.member_id is None, each.quiz_id is None),
    )

    def granted(name: str) -> Any:
        return next((value for each in held if (value := getattr(each, name)) is not None), None)

    has_own_date = any(each.member_id and each.closes_at for each in held)
    opens_at, closes_at = granted("opens_at") or quiz.opens_at, granted("closes_at") or quiz.closes_at
    usual = quiz.minutes or 0
    # An exam without a limit lasts as long as it is open. A make-up a week later does not lengthen that.
    start, end = (
        (quiz.opens_at, quiz.closes_at) if quiz.opens_at and quiz.closes_at else (opens_at, closes_at)
    )
    if not usual and quiz.purpose == Purpose.EXAM and start and end:
        usual = max(end - start, timedelta()) // timedelta(minutes=1)
    extra = ceil(usual * (granted("extra_percent") or 0) / 100) + (granted("extra_minutes") or 0)
    if closes_at and not has_own_date and (days := granted("extra_days")):
        closes_at = quiz.course.days_later(closes_at, days)
    return Terms(
        opens_at=opens_at,
        closes_at=closes_at,
        ends_at=closes_at and closes_at + timedelta(days=quiz.late_days),
        minutes=quiz.minutes and quiz.minutes + extra,
        extra=timedelta(minutes=extra),
        attempts_allowed=quiz.attempts_allowed and quiz.attempts_allowed + (granted("extra_attempts") or 0),
        is_closed_by_hand=quiz.state == QuizState.CLOSED and not has_own_date,
    )
