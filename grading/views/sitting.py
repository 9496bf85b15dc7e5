"""Taking a quiz in a browser: start, save, submit, review."""

import json
from datetime import UTC, datetime, timedelta
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from grading.access import AttemptView, find_attempt
from grading.paper import questions_of, saved
from grading.services.saving import save_answer
from grading.services.starting import start_attempt
from grading.services.submitting import submit_attempt
from quizzes.access import ANYONE, SignedInRequest, find_quiz
from quizzes.decimal_mark import decimal_mark
from quizzes.kinds.values import Value
from quizzes.refusal import Refusal
from quizzes.views.pages import course_page

CLOCK_SLACK = timedelta(seconds=2)


@require_POST
def start(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz, member = find_quiz(request.user, quiz_id, ANYONE)
    return redirect(start_attempt(quiz, member, now=timezone.now()))


def attempt(request: SignedInRequest, attempt_id: UUID) -> HttpResponse:
    view = find_attempt(request.user, attempt_id)
    sitting = view.is_own and view.attempt.is_open
    questions = questions_of(view, with_keys=not sitting)
    return course_page(
        request,
        view.member,
        "attempts/sitting.html" if sitting else "attempts/review.html",
        "quizzes",
        view=view,
        attempt=view.attempt,
        quiz=view.attempt.quiz,
        questions=questions,
        answered=sum(question["value"] not in (None, "") for question in questions),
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
    now, deadline = timezone.now(), view.attempt.deadline
    try:
        _save_changed_fields(request, view, now)
    except Refusal as problem:
        messages.error(request, str(problem))
        return redirect(view.attempt)
    if request.POST.get("action") == "time-up":
        # The browser's clock may have jumped; only the server's ends an attempt.
        if deadline and now >= deadline - CLOCK_SLACK:
            submit_attempt(view.attempt, now=deadline)
    elif request.POST.get("action") != "save":
        submit_attempt(view.attempt, now=now)
    return redirect(view.attempt)


def _save_changed_fields(request: SignedInRequest, view: AttemptView, now: datetime) -> None:
    """Without JavaScript the form brings the answers. Untouched fields must not undo another tab's saves."""
    for name, text in request.POST.dict().items():
        field, _, position = name.partition("-")
        if (
            field in ("option", "text")
            and position.isdecimal()
            and text != request.POST.get(f"saved-{position}")
        ):
            is_index = field == "option" and str(text).isdecimal() and len(text) < 4
            value: Value = int(str(text)) if is_index else str(text)
            save_answer(
                request.user,
                view.attempt.pk,
                int(position[:9]),
                value,
                now=now,
                decimal_mark=decimal_mark(request),
            )


def _milliseconds(moment: datetime) -> int:
    return int(moment.timestamp() * 1000)
