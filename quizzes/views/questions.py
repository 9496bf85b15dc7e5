"""The bank, and reviewing its questions."""

from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.paginator import Page, Paginator
from django.db.models import Count, Max, Prefetch, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from quizzes.access import INSTRUCTORS, SignedInRequest, changing, find, membership
from quizzes.ids import ids_in, optional_id
from quizzes.models import Concept, Difficulty, Question, Quiz, Report, Status
from quizzes.models.difficulty import BANDS
from quizzes.models.question import QuestionQuerySet
from quizzes.question_filter import filtered
from quizzes.refusal import Refusal
from quizzes.services import questions as services
from quizzes.views.kind_names import KIND_NAMES
from quizzes.views.pages import course_page

SETTABLE = [Status.DRAFT, Status.APPROVED, Status.RETIRED]
PAGE_SIZE = 20


class QuestionFilter(forms.Form):
    q = forms.CharField(required=False, max_length=200)
    topic = optional_id()
    quiz = optional_id()
    kind = forms.ChoiceField(required=False, choices=list(KIND_NAMES.items()))
    difficulty = forms.ChoiceField(required=False, choices=[(band, band) for band in BANDS])
    status = forms.ChoiceField(
        required=False, choices=[(each, each) for each in (*SETTABLE, "reported", "reserved")]
    )


def for_review(questions: QuestionQuerySet) -> QuestionQuerySet:
    concepts = Prefetch("concept", Concept.objects.with_origin())
    reports = Prefetch("reports", Report.objects.select_related("user"))
    return questions.select_related("topic", "difficulty").prefetch_related(concepts, reports).order_by("pk")


def questions(request: SignedInRequest, course_id: int) -> HttpResponse:
    member = membership(request.user, course_id, changing(request))
    form = QuestionFilter(request.GET)
    form.full_clean()
    wanted = {name: value for name, value in form.cleaned_data.items() if value}
    quiz = Quiz.objects.filter(course=course_id, pk=wanted["quiz"]).first() if "quiz" in wanted else None
    rows = filtered(course_id, quiz, wanted)
    if request.method == "POST":
        if "reserve" in request.POST:
            _reserve(request, rows)
        else:
            _approve(request, course_id, rows)
        return redirect(request.get_full_path())
    is_draft = Q(status=Status.DRAFT)
    found = rows.aggregate(
        all=Count("pk"), drafts=Count("pk", filter=is_draft), newest=Max("pk", filter=is_draft)
    )
    page = _page(request, rows, found["all"])
    return course_page(
        request,
        member,
        "questions/list.html",
        "questions",
        page=page,
        wanted=wanted,
        quiz=quiz,
        topics=Question.objects.visible().topics_in(member.course),
        statuses=SETTABLE,
        bands=BANDS.items() if Difficulty.objects.filter(question__course=course_id).exists() else (),
        kinds=KIND_NAMES.items(),
        drafts=[question.pk for question in page if question.status == Status.DRAFT],
        draft_count=found["drafts"],
        newest=found["newest"],
        reported=Report.objects.in_bank(course_id).values("question").distinct().count(),
    )


def _page(request: SignedInRequest, rows: QuestionQuerySet, count: int) -> Page[Any]:
    """Its ids are found first, from the nearer end, so that no row is read only to be passed over."""
    page: Page[Any] = Paginator(range(count), PAGE_SIZE).get_page(request.GET.get("page"))
    start, end = max(page.start_index() - 1, 0), page.end_index()
    ids = rows.values_list("pk", flat=True)
    shown = (
        ids.order_by("pk")[start:end]
        if start < count - end
        else ids.order_by("-pk")[count - end : count - start]
    )
    page.object_list = list(for_review(Question.objects.filter(pk__in=list(shown))))
    return page


def _approve(request: SignedInRequest, course_id: int, rows: QuestionQuerySet) -> None:
    # "All" means those that the page counted, not drafts that a job has written since.
    newest = ids_in(request.POST.getlist("up_to"))
    chosen = (
        rows.filter(pk__lte=newest[0])
        if newest
        else rows.filter(pk__in=ids_in(request.POST.getlist("approve")))
    )
    count = services.set_status(course_id, chosen.filter(status=Status.DRAFT), Status.APPROVED)
    messages.success(request, ngettext("%d question approved.", "%d questions approved.", count) % count)


def _reserve(request: SignedInRequest, rows: QuestionQuerySet) -> None:
    count = services.set_reserved(rows, request.POST["reserve"] == "yes")
    messages.success(request, ngettext("%d question changed.", "%d questions changed.", count) % count)


@require_POST
def review(request: SignedInRequest, question_id: int) -> HttpResponse:
    question, member = find(request.user, Question.objects.visible(), question_id, INSTRUCTORS)
    status, swap, problem = request.POST.get("status"), ids_in(request.POST.getlist("swap")), ""
    try:
        if status in SETTABLE:
            services.set_status(
                question.course_id, Question.objects.filter(pk=question.pk), Status(str(status))
            )
        elif swap:
            question = services.swap_option(question, swap[0])
        elif "regenerate" in request.POST:
            services.regenerate_question(question)
        elif "reserve" in request.POST:
            services.set_reserved(Question.objects.filter(pk=question.pk), request.POST["reserve"] == "yes")
        elif "dismiss" in request.POST:
            services.dismiss_reports(question)
        else:
            raise BadRequest
    except Refusal as refusal:
        if "HX-Request" not in request.headers:
            raise
        problem = str(refusal)
    if "HX-Request" not in request.headers:
        return redirect("questions", question.course_id)
    page = urlsplit(request.headers.get("HX-Current-URL", ""))
    context = {
        "member": member,
        "course": member.course,
        "problem": problem,
        "back": f"{page.path}?{page.query}",
    }
    question = for_review(Question.objects.filter(pk=question.pk)).get()
    return render(request, "questions/question.html", {"question": question, **context})
