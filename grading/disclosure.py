"""The one rule for what students may see of their submitted attempts."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q

from grading.models import GRACE, Attempt
from quizzes.models import Membership, Quiz, When
from quizzes.terms import course_accommodations, terms_for


class Shows(NamedTuple):
    score: bool
    # With them come each answer's credit and feedback.
    keys: bool
    solutions: bool


EVERYTHING = Shows(True, True, True)
NOTHING = Shows(False, False, False)


def shown_to_students(quiz: Quiz, now: datetime) -> Shows:
    return shown_of_each([quiz], now)[quiz.pk]


def shown_of_each(quizzes: Iterable[Quiz], now: datetime) -> dict[int, Shows]:
    """Keys would tell the score, and solutions the keys, so each waits for the one before."""
    settings = {quiz: (quiz.scores_shown, quiz.keys_shown, quiz.solutions_shown) for quiz in quizzes}
    over = _those_over([quiz for quiz in settings if When.CLOSED in settings[quiz]], now)
    shown = {}
    for quiz, whens in settings.items():
        is_due = {When.SUBMITTED.value: True, When.CLOSED.value: quiz.pk in over}
        score, keys, solutions = (is_due.get(when, False) for when in whens)
        shown[quiz.pk] = Shows(score, score and keys, score and keys and solutions)
    return shown


def is_over(quiz: Quiz, now: datetime) -> bool:
    """Nobody can start any more, whatever their own dates, and nobody is still at work."""
    return bool(_those_over([quiz], now))


def _those_over(quizzes: Iterable[Quiz], now: datetime) -> set[int]:
    closed = {quiz for quiz in quizzes if terms_for(quiz, None, ()).is_closed(now)}
    for course_id in {quiz.course_id for quiz in closed}:
        held = course_accommodations(course_id)
        for member in Membership.objects.filter(
            Q(pk__in={each.member_id for each in held}) | Q(group__in={each.group_id for each in held})
        ):
            own = [each for each in held if each.member_id in (None, member.pk)]
            in_course = (quiz for quiz in closed if quiz.course_id == course_id)
            closed -= {quiz for quiz in in_course if not terms_for(quiz, member, own).is_closed(now)}
    at_work = Attempt.objects.graded().open().filter(quiz__in=closed).exclude(deadline__lt=now - GRACE)
    return {quiz.pk for quiz in closed} - set(at_work.values_list("quiz", flat=True))
