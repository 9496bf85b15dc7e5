"""Writing or editing a question by hand."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from quizzes.access import INSTRUCTORS, SignedInRequest, find, membership
from quizzes.kinds import KINDS
from quizzes.kinds.values import InvalidQuestion
from quizzes.models import Membership, Question
from quizzes.services.questions import write_question
from quizzes.views.kind_names import KIND_NAMES
from quizzes.views.pages import course_page, posted
from quizzes.views.writing_forms import FORMS


def new(request: SignedInRequest, course_id: int) -> HttpResponse:
    member = membership(request.user, course_id, INSTRUCTORS)
    if (kind := request.GET.get("kind", "choice")) not in FORMS:
        raise Http404
    return _editor(request, member, kind, None)


def edit(request: SignedInRequest, question_id: int) -> HttpResponse:
    question, member = find(
        request.user, Question.objects.visible().filter(calculation=""), question_id, INSTRUCTORS
    )
    return _editor(request, member, question.kind, question)


def _editor(request: SignedInRequest, member: Membership, kind: str, old: Question | None) -> HttpResponse:
    content = {**old.content, "topic": old.topic.title} if old else {"topic": _("Written questions")}
    form = FORMS[kind](posted(request), content)
    if form.is_valid():
        try:
            question = write_question(member.course, KINDS[kind].from_json(form.to_json()), old)
        except InvalidQuestion as problem:
            form.add_error(None, str(problem))
        else:
            messages.success(request, _("The question has been saved and approved."))
            back = request.GET.get("next", "")
            return (
                redirect(back)
                if back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
                else redirect("edit_question", question.pk)
            )
    return course_page(
        request,
        member,
        "questions/editor.html",
        "questions",
        form=form,
        question=old,
        kind=kind,
        kinds=[(name, KIND_NAMES[name]) for name in FORMS],
        topics=member.course.topics.values_list("title", flat=True),
    )
