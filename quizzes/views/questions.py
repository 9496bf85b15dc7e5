from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from quizzes.access import INSTRUCTORS, SignedInRequest, changing, find, membership
from quizzes.ids import ids_in, optional_id
from quizzes.models import Question, Quiz, Status
from quizzes.services.questions import set_status
from quizzes.services.quizzes import candidates_for
from quizzes.views.pages import course_page, page_of
from quizzes.views.quiz_form import KIND_NAMES

SETTABLE = [Status.DRAFT, Status.APPROVED, Status.RETIRED]


class QuestionFilter(forms.Form):
    topic = optional_id()
    quiz = optional_id()
    kind = forms.ChoiceField(required=False, choices=[(kind, kind) for kind in KIND_NAMES])
    status = forms.ChoiceField(required=False, choices=[(status, status) for status in SETTABLE])


def questions(request: SignedInRequest, course_id: int) -> HttpResponse:
    member = membership(request.user, course_id, changing(request))
    form = QuestionFilter(request.GET)
    form.full_clean()
    wanted = {name: value for name, value in form.cleaned_data.items() if value}
    quiz = Quiz.objects.filter(course=course_id, pk=wanted.pop("quiz")).first() if "quiz" in wanted else None
    rows = (candidates_for(quiz) if quiz else Question.objects.visible().filter(course=course_id)).filter(
        **wanted
    )
    if request.method == "POST":
        shown = ids_in(request.POST.getlist("approve"))
        drafts = Question.objects.visible().filter(course=course_id, pk__in=shown, status=Status.DRAFT)
        count = set_status(course_id, drafts, Status.APPROVED)
        messages.success(request, ngettext("%d question approved.", "%d questions approved.", count) % count)
        return redirect(request.get_full_path())
    page = page_of(request, rows.select_related("topic").order_by("pk"), 20)
    return course_page(
        request,
        member,
        "questions/list.html",
        "questions",
        page=page,
        wanted=wanted,
        quiz=quiz,
        topics=member.course.topics.filter(pk__in=Question.objects.visible().values("topic")).order_by("pk"),
        statuses=SETTABLE,
        kinds=KIND_NAMES.items(),
        drafts=[question.pk for question in page if question.status == Status.DRAFT],
    )


@require_POST
def status(request: SignedInRequest, question_id: int) -> HttpResponse:
    question, member = find(request.user, Question.objects.visible(), question_id, INSTRUCTORS)
    if request.POST.get("status") not in SETTABLE:
        raise BadRequest
    question.status = request.POST["status"]
    set_status(question.course_id, Question.objects.filter(pk=question.pk), Status(question.status))
    if "HX-Request" in request.headers:
        return render(request, "questions/status.html", {"question": question, "member": member})
    return redirect("questions", question.course_id)
