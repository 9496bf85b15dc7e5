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
    """Keys would tell the score, and solutions the keys, so each waits for the one before."""
    settings = (quiz.scores_shown, quiz.keys_shown, quiz.solutions_shown)
    is_due = {When.SUBMITTED.value: True, When.CLOSED.value: When.CLOSED in settings and is_over(quiz, now)}
    score, keys, solutions = (is_due.get(when, False) for when in settings)
    return Shows(score, score and keys, score and keys and solutions)


def shown_of_each(quizzes: Iterable[Quiz], now: datetime) -> dict[int, Shows]:
    return {quiz.pk: shown_to_students(quiz, now) for quiz in set(quizzes)}


def is_over(quiz: Quiz, now: datetime) -> bool:
    """Nobody can start any more, whatever their own dates, and nobody is still at work."""
    if not terms_for(quiz, None, ()).is_closed(now):
        return False
    held = course_accommodations(quiz.course_id)
    members = Membership.objects.filter(
        Q(pk__in={each.member_id for each in held}) | Q(group__in={each.group_id for each in held})
    )
    if held and not all(terms_for(quiz, member, held).is_closed(now) for member in members):
        return False
    return not Attempt.objects.graded().open().filter(quiz=quiz).exclude(deadline__lt=now - GRACE).exists()
