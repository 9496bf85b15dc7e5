"""Who is in a gradebook."""

import re
import unicodedata
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.contrib.auth import get_user_model

from quizzes.models import Membership, Role
from quizzes.models.course import STAND_IN_PREFIX

_DIGITS = re.compile(r"\d+")


class Student(NamedTuple):
    id: int
    username: str
    name: str
    number: str = ""
    group: str | None = None
    group_id: int | None = None
    # None for someone who sat quizzes and is no student any more.
    member_id: int | None = None
    dropped_at: datetime | None = None
    listed_email: str = ""

    def __str__(self) -> str:
        return self.name or self.username

    @property
    def known_as(self) -> str:
        """The user name, or the address of a rostered student whose user name is still a made-up one."""
        return self.listed_email if self.username.startswith(STAND_IN_PREFIX) else self.username

    @property
    def other_name(self) -> str:
        """What tells two of the same name apart."""
        return self.number or (self.known_as if self.name else "")

    @property
    def is_enrolled(self) -> bool:
        return self.member_id is not None and self.dropped_at is None

    def matches(self, words: Collection[str]) -> bool:
        text = folded(f"{self.name} {self.known_as} {self.number}")
        return all(word in text for word in words)

    def alphabetically(self) -> tuple[str, str]:
        """Student 9 comes before student 10."""
        return _DIGITS.sub(_padded, folded(self.name or self.username)), self.username


def _padded(digits: re.Match[str]) -> str:
    return digits[0].zfill(12)


def students_of(course_id: int, with_attempts: set[int], only: Collection[int] | None) -> list[Student]:
    """Those who have left stay if they sat a quiz."""
    members = Membership.with_dropped.filter(course=course_id, role=Role.STUDENT)
    members = members if only is None else members.filter(user__in=only)
    fields = ("user", "user__username", "user__name", "student_number", "group__title", "group", "pk")
    found = list(map(Student._make, members.values_list(*fields, "dropped_at", "listed_email")))
    others = get_user_model().objects.filter(pk__in=with_attempts - {student.id for student in found})
    return [
        *(student for student in found if student.is_enrolled or student.id in with_attempts),
        *(Student(*row) for row in others.values_list("pk", "username", "name")),
    ]


def folded(text: str) -> str:
    """Without case or accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(each for each in letters if not unicodedata.combining(each))
