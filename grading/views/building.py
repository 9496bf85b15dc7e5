"""The page on which a quiz is built."""

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from grading.services.timing import apply_terms
from quizzes.access import INSTRUCTORS, SignedInRequest, find_quiz, membership
from quizzes.models import Membership, Quiz
from quizzes.refusal import Refusal
from quizzes.services import quizzes
from quizzes.views.pages import course_page, posted
from quizzes.views.quiz_form import CountsForm
from quizzes.views.settings_form import SettingsForm


def new_quiz(request: SignedInRequest, course_id: int) -> HttpResponse:
    return _builder(request, membership(request.user, course_id, INSTRUCTORS), None)


def edit(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz, member = find_quiz(request.user, quiz_id, INSTRUCTORS)
    return _builder(request, member, quiz)


def _builder(request: SignedInRequest, member: Membership, quiz: Quiz | None) -> HttpResponse:
    form = SettingsForm(posted(request), member.course, quiz)
    counts = CountsForm(posted(request), member.course, quiz) if quiz is None or quiz.is_draft else None
    if form.is_valid() and (counts is None or counts.is_valid()):
        slots = counts.slots() if counts is not None else None
        try:
            if quiz is None:
                quiz = quizzes.create_quiz(member.course, form.settings(), slots or [])
            else:
                with transaction.atomic():
                    quizzes.edit_quiz(quiz, form.settings(), slots)
                    apply_terms(quiz.course_id, quiz=quiz, by=request.user, now=timezone.now())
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
