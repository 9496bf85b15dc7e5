"""The one rule for what students may see of their submitted attempts."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from grading.models import GRACE, Attempt
from quizzes.models import Accommodation, Membership, Quiz, When
from quizzes.terms import Holdings, course_accommodations, terms_for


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
    over = over_among([quiz for quiz, each in settings.items() if When.CLOSED in each], now)
    shown = {}
    for quiz, each in settings.items():
        is_due = {When.SUBMITTED.value: True, When.CLOSED.value: quiz.pk in over}
        score, keys, solutions = (is_due.get(when, False) for when in each)
        shown[quiz.pk] = Shows(score, score and keys, score and keys and solutions)
    return shown


def over_among(quizzes: Iterable[Quiz], now: datetime) -> set[int]:
    """Nobody can start these any more, whatever their own dates, and nobody is still at work."""
    closed = defaultdict(list)
    for quiz in quizzes:
        if terms_for(quiz, None, ()).is_closed(now):
            closed[quiz.course_id].append(quiz)
    over: set[int] = set()
    for course_id, of_course in closed.items():
        others = _with_other_closing_times(course_id)
        over.update(
            quiz.pk
            for quiz in of_course
            if all(terms_for(quiz, member, held).is_closed(now) for member, held in others)
        )
    if not over:
        return over
    at_work = Attempt.objects.graded().open().filter(quiz__in=over).exclude(deadline__lt=now - GRACE)
    enrolled = Membership.objects.filter(user=OuterRef("user"), course=OuterRef("quiz__course"))
    return over - set(at_work.filter(Exists(enrolled)).values_list("quiz", flat=True))


def _with_other_closing_times(course_id: int) -> list[tuple[Membership, list[Accommodation]]]:
    """Of students whose dates are alike, one stands for all."""
    held = Holdings(
        each for each in course_accommodations(course_id) if each.closes_at or each.extra_days is not None
    )
    members = Membership.objects.filter(Q(pk__in=held.own) | Q(group__in=held.shared))
    unlike = {}
    for pk, group in members.values_list("pk", "group"):
        dates = frozenset((each.quiz_id, each.closes_at, each.extra_days) for each in held.own.get(pk, ()))
        unlike[dates, group if group in held.shared else None] = pk, group
    return [(Membership(pk=pk, group_id=group), held.of(pk, group)) for pk, group in unlike.values()]
