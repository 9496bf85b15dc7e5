from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from quizzes.access import INSTRUCTORS, SignedInRequest, find_quiz, membership
from quizzes.models import Membership, Quiz
from quizzes.refusal import Refusal
from quizzes.services import quizzes
from quizzes.views.pages import course_page, posted
from quizzes.views.quiz_form import CountsForm, SettingsForm


def new_quiz(request: SignedInRequest, course_id: int) -> HttpResponse:
    return _builder(request, membership(request.user, course_id, INSTRUCTORS), None)


def edit(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz, member = find_quiz(request.user, quiz_id, INSTRUCTORS)
    return _builder(request, member, quiz)


def _builder(request: SignedInRequest, member: Membership, quiz: Quiz | None) -> HttpResponse:
    form = SettingsForm(posted(request), quiz)
    counts = CountsForm(posted(request), member.course, quiz) if quiz is None or quiz.is_draft else None
    if form.is_valid() and (counts is None or counts.is_valid()):
        slots = counts.slots() if counts is not None else None
        try:
            if quiz is None:
                quiz = quizzes.create_quiz(member.course, form.settings(), slots or [])
            else:
                quizzes.edit_quiz(quiz, form.settings(), slots)
        except Refusal as problem:
            form.add_error(None, str(problem))
        else:
            return redirect(quiz)
    return course_page(
        request,
        member,
        "quizzes/builder.html",
        "quizzes",
        form=form,
        counts=counts,
        quiz=quiz,
    )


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
    quizzes.release(quiz, keys=True)
    messages.success(request, _("Students who have submitted can now review their answers."))
    return redirect(quiz)


@require_POST
def delete(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz, member = find_quiz(request.user, quiz_id, INSTRUCTORS)
    quizzes.delete_quiz(quiz)
    messages.success(request, _("The draft has been deleted."))
    return redirect(member.course)
