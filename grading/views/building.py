"""The page on which a quiz is built, and what else is done to a draft."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from grading.services.building import change_quiz, delete_draft, start_preview
from quizzes.access import INSTRUCTORS, STAFF, SignedInRequest, find_quiz, membership
from quizzes.models import Membership, Quiz
from quizzes.refusal import Refusal
from quizzes.services.quizzes import create_quiz
from quizzes.views.builder.page import Builder
from quizzes.views.pages import course_page, posted

# builder.js asks for these parts of the page alone.
_PARTS = {"check": Builder.checked, "exposure": Builder.exposed, "found": Builder.found}


def new_quiz(request: SignedInRequest, course_id: int) -> HttpResponse:
    return _builder(request, membership(request.user, course_id, INSTRUCTORS), None)


def edit(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz, member = find_quiz(request.user, quiz_id, INSTRUCTORS)
    return _builder(request, member, quiz)


def _builder(request: SignedInRequest, member: Membership, quiz: Quiz | None) -> HttpResponse:
    builder = Builder(member.course, quiz, posted(request))
    action = request.POST.get("action", "save")
    if builder.is_posted and action in ("save", "preview"):
        builder.act("")
        if saved := _save(request, builder):
            onward = _preview(request, saved, member) if action == "preview" else redirect(saved)
            # A script would follow a redirect, and use up the messages meant for the next page.
            is_script = "X-Builder" in request.headers
            return HttpResponse(headers={"X-Saved": onward["Location"]}) if is_script else onward
    elif builder.is_posted:
        builder.act(action)
        if (part := request.POST.get("part", "")) in _PARTS:
            return render(
                request,
                f"builder/{part}.html",
                {"course": member.course, "quiz": quiz, **_PARTS[part](builder)},
            )
        builder.form.errors.clear()
    return course_page(request, member, "builder/page.html", "quizzes", **builder.context())


def _save(request: SignedInRequest, builder: Builder) -> Quiz | None:
    form, quiz = builder.form, builder.quiz
    slots = builder.slots() if builder.has_rows else None
    if not form.is_valid() or (builder.has_rows and slots is None):
        form.add_error(None, _("The quiz is not saved yet. Mend what is marked below."))
        return None
    try:
        if quiz is None:
            return create_quiz(builder.course, form.settings(), slots or [])
        change_quiz(quiz, form.settings(), slots, by=request.user, now=timezone.now())
    except Refusal as problem:
        form.add_error(None, str(problem))
        return None
    if builder.layout.keys and not builder.has_rows:
        messages.warning(request, _("The quiz was published meanwhile, so only its settings were saved."))
    return quiz


@require_POST
def preview(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    return _preview(request, *find_quiz(request.user, quiz_id, STAFF))


def _preview(request: SignedInRequest, quiz: Quiz, member: Membership) -> HttpResponse:
    try:
        return redirect(start_preview(quiz, member, now=timezone.now()))
    except Refusal as problem:
        messages.error(request, str(problem))
        return redirect(quiz)


@require_POST
def delete(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz, member = find_quiz(request.user, quiz_id, INSTRUCTORS)
    delete_draft(quiz)
    messages.success(request, _("The draft has been deleted."))
    return redirect(member.course)
