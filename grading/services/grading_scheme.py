"""Changes to how a course's scores become grades."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from django.db import transaction

from grading.models import Category, Excusal, Placement, Scale
from quizzes.models import Course, Quiz
from quizzes.services.courses import lock_course

if TYPE_CHECKING:
    from quizsite.accounts.models import User

_PLUS_AND_MINUS = [
    (name + sign, least + step)
    for name, least in (("A", 90), ("B", 80), ("C", 70), ("D", 60))
    for sign, step in (("+", 7), ("", 3), ("-", 0))
]
SCALES: dict[str, list[tuple[str, int]]] = {
    "letters": [("A", 90), ("B", 80), ("C", 70), ("D", 60), ("F", 0)],
    "signs": [*_PLUS_AND_MINUS, ("F", 0)],
    "none": [],
}


@transaction.atomic
def set_categories(course: Course, categories: Sequence[Category]) -> None:
    """Any other is deleted, and its quizzes go by their purpose again."""
    lock_course(course.pk)
    for category in categories:
        category.course = course
        category.save()
    course.categories.exclude(pk__in=[category.pk for category in categories]).delete()


@transaction.atomic
def place_quizzes(course: Course, quiz_ids: Iterable[int], placements: Iterable[Placement]) -> None:
    """Those of the quizzes that get no placement go by their purpose."""
    lock_course(course.pk)
    Placement.objects.filter(quiz__course=course, quiz__in=quiz_ids).delete()
    Placement.objects.bulk_create(placements)


def set_letters(course: Course, letters: Iterable[tuple[str, float]]) -> None:
    highest_first = sorted(letters, key=lambda each: -each[1])
    Scale.objects.update_or_create(course=course, defaults={"letters": highest_first})


def show_totals(course: Course, are_shown: bool) -> None:
    Scale.objects.update_or_create(course=course, defaults={"shows_totals": are_shown})


def excuse(quiz: Quiz, user_id: int, *, reason: str, by: "User") -> None:
    Excusal.objects.update_or_create(quiz=quiz, user_id=user_id, defaults={"reason": reason, "by": by})


def withdraw_excusal(quiz: Quiz, user_id: int) -> None:
    Excusal.objects.filter(quiz=quiz, user=user_id).delete()
