"""An attempt after it has ended, and what its student and the staff can do about a question in it."""

from collections import defaultdict
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from grading.access import AttemptView, find_attempt, find_attempt_as
from grading.history import changes_of, refused_saves
from grading.models import THE_ATTEMPT, Attempt, RegradeRequest
from grading.paper import questions_of
from grading.services import disputes
from grading.views.fields import with_fields
from grading.views.review_rows import review_rows
from quizzes.access import INSTRUCTORS, STAFF, SignedInRequest
from quizzes.prepared import Select
from quizzes.services.questions import report_question
from quizzes.views.feedback import cleaned, refusals_as_messages
from quizzes.views.pages import LinesField, course_page

_REQUESTS = Select(RegradeRequest.objects.filter(attempt=THE_ATTEMPT))


class TextForm(forms.Form):
    text = LinesField(max_length=2000)


class PointsForm(forms.Form):
    points = forms.DecimalField(required=False, max_digits=10, decimal_places=4)
    comment = LinesField(required=False, max_length=2000)


def review_page(request: SignedInRequest, view: AttemptView) -> HttpResponse:
    attempt = view.attempt
    requests = defaultdict(list)
    for each in _REQUESTS(attempt=attempt.pk):
        requests[each.position].append(each)
    questions = [with_fields(question) for question in questions_of(view, with_keys=True)]
    for question in questions:
        question["rows"] = review_rows(question, with_keys=view.shows.keys)
        question["requests"] = requests[question["position"]]
    return course_page(
        request,
        view.member,
        "attempts/review.html",
        "quizzes",
        view=view,
        attempt=attempt,
        quiz=attempt.quiz,
        questions=questions,
        answered=sum(not question["is_blank"] for question in questions),
        changes=changes_of(view),
        refused=refused_saves(attempt),
    )


@require_POST
def report(request: SignedInRequest, attempt_id: UUID, position: int) -> HttpResponse:
    attempt = find_attempt(request.user, attempt_id, own=True).attempt
    answer = get_object_or_404(attempt.answers.select_related("variant"), position=position)
    with refusals_as_messages(request):
        text = cleaned(TextForm(request.POST))["text"]
        if "regrade" in request.POST:
            disputes.ask_for_regrade(attempt, position, text)
            return _back_to(attempt, position)
        report_question(answer.variant.question_id, request.user, text)
        messages.success(
            request, _("Thank you. Your instructor will see your report on question %d.") % position
        )
    return redirect(attempt)


@require_POST
def reply(request: SignedInRequest, attempt_id: UUID, position: int) -> HttpResponse:
    attempt = find_attempt_as(request.user, attempt_id, STAFF).attempt
    with refusals_as_messages(request):
        text = cleaned(TextForm(request.POST))["text"]
        disputes.reply_to_request(attempt, position, text, by=request.user, now=timezone.now())
        return _back_to(attempt, position)
    return redirect(attempt)


@require_POST
def mark(request: SignedInRequest, attempt_id: UUID, position: int) -> HttpResponse:
    attempt = find_attempt_as(request.user, attempt_id, STAFF).attempt
    with refusals_as_messages(request):
        given = cleaned(PointsForm(request.POST))
        disputes.mark_answer(attempt, position, given["points"], given["comment"], by=request.user)
        return _back_to(attempt, position)
    return redirect(attempt)


@require_POST
def override(request: SignedInRequest, attempt_id: UUID) -> HttpResponse:
    attempt = find_attempt_as(request.user, attempt_id, INSTRUCTORS).attempt
    with refusals_as_messages(request):
        given = cleaned(PointsForm(request.POST))
        disputes.override_score(attempt, given["points"], given["comment"], by=request.user)
    return redirect(attempt)


def _back_to(attempt: Attempt, position: int) -> HttpResponse:
    return redirect(f"{attempt.get_absolute_url()}#question-{position}")
