"""Taking a quiz in a browser: start, save, submit."""

import json
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from grading.access import AttemptView, find_attempt
from grading.launched import launched_quizzes
from grading.paper import questions_of, saved
from grading.services.saving import flag_answer, save_answer
from grading.services.starting import start_attempt
from grading.services.submitting import submit_attempt
from grading.views.fields import changed_values, with_fields
from grading.views.review import review_page
from quizzes.access import ANYONE, SignedInRequest, find_quiz
from quizzes.decimal_mark import decimal_mark
from quizzes.refusal import Refusal
from quizzes.views.pages import course_page

CLOCK_SLACK = timedelta(seconds=2)


@require_POST
def start(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz, member = find_quiz(request.user, quiz_id, ANYONE)
    code, is_launched = request.POST.get("code", ""), quiz.pk in launched_quizzes(request)
    try:
        return redirect(start_attempt(quiz, member, now=timezone.now(), code=code, is_launched=is_launched))
    except Refusal as problem:
        messages.error(request, str(problem))
        return redirect(quiz)


def attempt(request: SignedInRequest, attempt_id: UUID) -> HttpResponse:
    view = find_attempt(request.user, attempt_id)
    if not (view.is_own and view.attempt.is_open):
        return review_page(request, view)
    questions = [with_fields(question) for question in questions_of(view, with_keys=False)]
    return course_page(
        request,
        view.member,
        "attempts/sitting.html",
        "quizzes",
        attempt=view.attempt,
        quiz=view.attempt.quiz,
        questions=questions,
        answered=sum(not question["is_blank"] for question in questions),
        **_clock(timezone.now(), view.attempt.deadline),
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
    return JsonResponse(saved(answer) | _clock(now, answer.attempt.deadline))


@require_http_methods(["PUT", "DELETE"])
def flag(request: SignedInRequest, attempt_id: UUID, position: int) -> HttpResponse:
    flag_answer(request.user, attempt_id, position, request.method == "PUT")
    return HttpResponse(status=204)


def state(request: SignedInRequest, attempt_id: UUID) -> HttpResponse:
    """How a page learns of added time, and of what was done in another tab or on another device."""
    attempt = find_attempt(request.user, attempt_id, own=True).attempt
    answers = attempt.answers.all() if "answers" in request.GET else ()
    return JsonResponse(
        {
            "is_open": attempt.is_open,
            "answers": [saved(answer) | {"flagged": answer.is_flagged} for answer in answers],
            **_clock(timezone.now(), attempt.deadline),
        }
    )


@require_POST
def submit(request: SignedInRequest, attempt_id: UUID) -> HttpResponse:
    view = find_attempt(request.user, attempt_id, own=True)
    now = timezone.now()
    if problems := _save_changed_fields(request, view, now):
        messages.error(request, problems[0])
    elif request.POST.get("action") == "time-up":
        # The browser's clock may have jumped; only the server's ends an attempt.
        submit_attempt(view.attempt, now=now + CLOCK_SLACK, only_if_time_is_up=True)
    elif request.POST.get("action") != "save":
        submit_attempt(view.attempt, now=now)
    return redirect(view.attempt)


def _save_changed_fields(request: SignedInRequest, view: AttemptView, now: datetime) -> list[str]:
    """Without JavaScript the form brings the answers. Each is tried, so that late ones are on record."""
    problems: list[str] = []
    if not any(name.startswith("saved-") for name in request.POST):
        return problems
    for position, value in changed_values(request.POST, questions_of(view, with_keys=False)):
        try:
            save_answer(
                request.user, view.attempt.pk, position, value, now=now, decimal_mark=decimal_mark(request)
            )
        except Refusal as problem:
            problems.append(str(problem))
    return problems


def _clock(now: datetime, deadline: datetime | None) -> dict[str, Any]:
    """In milliseconds."""
    return {"now": int(now.timestamp() * 1000), "deadline": deadline and int(deadline.timestamp() * 1000)}
