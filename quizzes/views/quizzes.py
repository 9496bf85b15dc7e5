from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from quizzes.access import INSTRUCTORS, SignedInRequest, find_quiz
from quizzes.refusal import Refusal
from quizzes.services import quizzes


@require_POST
def publish(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz, _member = find_quiz(request.user, quiz_id, INSTRUCTORS)
    if quiz.is_draft:
        try:
            quizzes.publish_quiz(quiz, approve_drafts="approve_drafts" in request.POST)
        except Refusal as problem:
            messages.error(request, str(problem))
    return redirect(quiz)


@require_POST
def set_open(request: SignedInRequest, quiz_id: int, is_open: bool) -> HttpResponse:
    quiz, _member = find_quiz(request.user, quiz_id, INSTRUCTORS)
    quizzes.set_open(quiz, is_open)
    return redirect(quiz)


@require_POST
def release_keys(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz, _member = find_quiz(request.user, quiz_id, INSTRUCTORS)
    if "scores_only" in request.POST:
        quizzes.release(quiz, keys=False)
        messages.success(request, _("Students who have submitted can now see their scores."))
    else:
        quizzes.release(quiz, keys=True)
        messages.success(request, _("Students who have submitted can now review their answers."))
    return redirect(quiz)
