"""Taking a quiz in a browser: start, save, submit, review."""

import json
from datetime import UTC, datetime, timedelta
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from grading.access import AttemptView, find_attempt
from grading.paper import questions_of, saved
from grading.services.saving import save_answer
from grading.services.starting import start_attempt
from grading.services.submitting import submit_attempt
from grading.views.fields import changed_values, with_fields
from grading.views.review_rows import review_rows
from quizzes.access import ANYONE, SignedInRequest, find_quiz
from quizzes.decimal_mark import decimal_mark
from quizzes.refusal import Refusal
from quizzes.services.questions import report_question
from quizzes.storable import storable
from quizzes.views.pages import course_page

CLOCK_SLACK = timedelta(seconds=2)
MAX_REPORT_LENGTH = 2000


@require_POST
def start(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz, member = find_quiz(request.user, quiz_id, ANYONE)
    return redirect(start_attempt(quiz, member, now=timezone.now()))


def attempt(request: SignedInRequest, attempt_id: UUID) -> HttpResponse:
    view = find_attempt(request.user, attempt_id)
    sitting = view.is_own and view.attempt.is_open
    questions = [with_fields(question) for question in questions_of(view, with_keys=not sitting)]
    for question in () if sitting else questions:
        question["rows"] = review_rows(question, with_keys=view.shows_keys)
    return course_page(
        request,
        view.member,
        "attempts/sitting.html" if sitting else "attempts/review.html",
        "quizzes",
        view=view,
        attempt=view.attempt,
        quiz=view.attempt.quiz,
        questions=questions,
        answered=sum(not question["is_blank"] for question in questions),
        now=_milliseconds(timezone.now()),
        deadline=view.attempt.deadline and _milliseconds(view.attempt.deadline),
    )


@require_http_methods(["PUT"])
def save(request: SignedInRequest, attempt_id: UUID, position: int) -> HttpResponse:
    try:
        sent = json.loads(request.body)
        value, given_at = sent["value"], datetime.fromtimestamp(sent["at"] / 1000, UTC)
    except (ValueError, KeyError, TypeError, OverflowError, OSError, RecursionError):
        raise BadRequest from None
    now = timezone.now()
    answer = save_answer(
        request.user,
        attempt_id,
        position,
        value,
        now=now,
        given_at=given_at,
        decimal_mark=decimal_mark(request),
    )
    return JsonResponse({**saved(answer), "now": _milliseconds(now)})


@require_POST
def submit(request: SignedInRequest, attempt_id: UUID) -> HttpResponse:
    view = find_attempt(request.user, attempt_id, own=True)
    now = timezone.now()
    try:
        _save_changed_fields(request, view, now)
    except Refusal as problem:
        messages.error(request, str(problem))
        return redirect(view.attempt)
    if request.POST.get("action") == "time-up":
        # The browser's clock may have jumped; only the server's ends an attempt.
        submit_attempt(view.attempt, now=now + CLOCK_SLACK, only_if_time_is_up=True)
    elif request.POST.get("action") != "save":
        submit_attempt(view.attempt, now=now)
    return redirect(view.attempt)


@require_POST
def report(request: SignedInRequest, attempt_id: UUID, position: int) -> HttpResponse:
    attempt = find_attempt(request.user, attempt_id, own=True).attempt
    answer = get_object_or_404(attempt.answers.select_related("variant"), position=position)
    if text := storable(request.POST.get("text", "")).strip()[:MAX_REPORT_LENGTH]:
        report_question(answer.variant.question_id, request.user, text)
        messages.success(
            request, _("Thank you. Your instructor will see your report on question %d.") % position
        )
    return redirect(attempt)


def _save_changed_fields(request: SignedInRequest, view: AttemptView, now: datetime) -> None:
    """Without JavaScript the form brings the answers."""
    for position, value in changed_values(request.POST, questions_of(view, with_keys=False)):
        save_answer(
            request.user, view.attempt.pk, position, value, now=now, decimal_mark=decimal_mark(request)
        )


def _milliseconds(moment: datetime) -> int:
    return int(moment.timestamp() * 1000)
