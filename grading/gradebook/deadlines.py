"""Whether a quiz that a student has not sat is still to come for them."""

from datetime import datetime
from enum import StrEnum
from operator import attrgetter

from grading.gradebook.students import Student
from quizzes.models import Accommodation, Membership, Quiz
from quizzes.terms import Holdings, Terms, course_accommodations, terms_for

# All that an accommodation says, apart from whose it is.
_GRANTED = attrgetter(
    *(each.attname for each in Accommodation._meta.fields if each.name not in ("id", "member"))
)


class Due(StrEnum):
    LATER = "later"
    # Late work is still taken.
    OVERDUE = "overdue"
    MISSING = "missing"


class Deadlines:
    def __init__(self, course_id: int, now: datetime) -> None:
        self.now = now
        self._held = Holdings(course_accommodations(course_id))
        self._granted = {member: frozenset(map(_GRANTED, own)) for member, own in self._held.own.items()}
        self._known: dict[tuple[int, object, int | None], Due] = {}

    def due(self, student: Student, quiz: Quiz) -> Due:
        if not student.is_enrolled:
            # Nobody misses what closes after they have left.
            ends_at, left_at = self._terms(student, quiz).ends_at, student.dropped_at
            return Due.MISSING if ends_at and left_at and ends_at <= left_at else Due.LATER
        # Most students share their terms, which are slow to work out.
        group = student.group_id if student.group_id in self._held.shared else None
        key = quiz.pk, self._granted.get(student.member_id), group
        if key not in self._known:
            terms = self._terms(student, quiz)
            is_overdue = terms.due_at is not None and terms.due_at <= self.now
            still_open = Due.OVERDUE if is_overdue else Due.LATER
            self._known[key] = Due.MISSING if terms.is_closed(self.now) else still_open
        return self._known[key]

    def _terms(self, student: Student, quiz: Quiz) -> Terms:
        held = self._held.of(student.member_id, student.group_id)
        return terms_for(quiz, Membership(pk=student.member_id, group_id=student.group_id), held)
