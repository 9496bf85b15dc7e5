from datetime import datetime
from random import Random

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from grading.models import Answer, Attempt, Mode
from grading.services.access_codes import require_access_code
from grading.services.drawing import draw_answers
from grading.services.submitting import submit_if_overdue
from quizzes.models import Membership, Quiz, WayIn
from quizzes.prepared import Given, Select, insert
from quizzes.refusal import Refusal
from quizzes.terms import Terms, accommodations_of, terms_for

_MINE = Attempt.objects.filter(quiz=Given("quiz"), user=Given("user"))
_PREVIEWS, _GRADED = Select(_MINE.filter(mode=Mode.PREVIEW)), Select(_MINE.graded())


def why_not_start(quiz: Quiz, terms: Terms, attempts_made: int, now: datetime, *, is_launched: bool) -> str:
    if not quiz.is_published:
        return _("This quiz has not been published yet.")
    if terms.attempts_allowed is not None and attempts_made >= terms.attempts_allowed:
        return _("You have used all your attempts at this quiz.")
    if terms.is_closed(now):
        return _("This quiz is closed.")
    if terms.opens_at and now < terms.opens_at:
        return _("This quiz is not open yet.")
    if quiz.way_in == WayIn.LMS and not is_launched:
        return _("To start this quiz, open its link in your school's LMS, such as Moodle or Canvas.")
    return ""


def start_attempt(
    quiz: Quiz, member: Membership, *, now: datetime, code: str = "", is_launched: bool = False
) -> Attempt:
    """Returns the member's open attempt, and starts one if there is none."""
    made = (_PREVIEWS if member.is_staff else _GRADED)(quiz=quiz.pk, user=member.user_id)
    for attempt in made:
        submit_if_overdue(attempt, now=now)
        if attempt.is_open:
            return attempt
    number = max((each.number for each in made), default=0) + 1
    attempt = Attempt(quiz=quiz, user_id=member.user_id, number=number, started_at=now)
    if member.is_staff:
        if not quiz.is_published:
            raise Refusal(_("This quiz has not been published yet."))
        attempt.mode, attempt.deadline = Mode.PREVIEW, terms_for(quiz, None, ()).time_runs_out(now)
    else:
        terms = terms_for(quiz, member, accommodations_of(member))
        if reason := why_not_start(quiz, terms, len(made), now, is_launched=is_launched):
            raise Refusal(reason)
        require_access_code(quiz, member, code, now)
        attempt.mode, attempt.due_at, attempt.deadline = Mode.GRADED, terms.due_at, terms.deadline(now)
    try:
        store_attempt(attempt, draw_answers(quiz, Random()))
    except IntegrityError:
        # Start was pressed twice, and the other request got there first.
        return quiz.attempts.filter(user=member.user_id, mode=attempt.mode).latest("number")
    return attempt


def store_attempt(attempt: Attempt, answers: list[Answer]) -> None:
    attempt.max_score = sum(answer.points for answer in answers)
    for answer in answers:
        answer.attempt_id = attempt.pk
    with transaction.atomic():
        insert([attempt])
        insert(answers)
