"""Notes that someone keeps for their own practice."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from grading.practice.access import find_practice
from grading.practice.services.own_notes import delete_own_note, restore_questions
from quizzes.access import SignedInRequest
from quizzes.models import Course, Note, Question, Status
from quizzes.models.question import IN_USE
from quizzes.refusal import Refusal
from quizzes.services import private_notes
from quizzes.services.notes import read_upload
from quizzes.views.notes import PasteForm
from quizzes.views.pages import page_of, posted

CARDS_A_PAGE = 100


def own_notes(request: SignedInRequest) -> HttpResponse:
    form = PasteForm(posted(request) if "text" in request.POST else None)
    if form.is_valid():
        text = form.cleaned_data["text"]
        name = form.cleaned_data["title"] or Truncator(text.strip().split("\n")[0].strip()).chars(30)
        if _add(request, name, text.encode):
            return redirect("own_notes")
    elif request.method == "POST" and not form.is_bound:
        for upload in request.FILES.getlist("files"):
            _add(request, upload.name or "", partial(read_upload, upload))
        if not request.FILES:
            messages.error(request, _("Choose at least one file."))
        return redirect("own_notes")
    course = Course.objects.filter(private_to=request.user).first()
    limits = {
        "notes": private_notes.MOST_NOTES,
        "cards": private_notes.MOST_CARDS,
        "mb": private_notes.MOST_MB,
    }
    context = {"form": form, "limits": limits, "course": course, **(_listing(course) if course else {})}
    return render(request, "practice/own_notes.html", context)


def _add(request: SignedInRequest, name: str, content: Callable[[], bytes]) -> bool:
    try:
        note, is_new = private_notes.add_private_note(request.user, name, content())
    except Refusal as problem:
        messages.error(request, str(problem))
        return False
    if not is_new:
        messages.info(request, _("You have that file already, as “%s”.") % note.name)
    return True


def _listing(course: Course) -> dict[str, Any]:
    notes = list(course.notes.select_related("job").order_by("pk"))
    questions = Question.objects.filter(course=course)
    counts = dict(questions.in_use().values_list("concept__note").annotate(Count("pk")))
    return {
        "notes": [(note, counts.get(note.pk, 0)) for note in notes],
        "working": any(note.is_busy for note in notes),
        "has_cards": any(note.is_ready for note in notes),
        "question_count": sum(counts.values()),
        "dropped": questions.filter(status=Status.RETIRED).count(),
        "stored": private_notes.bytes_stored(course),
    }


def _own_note(request: SignedInRequest, note_id: int) -> Note:
    notes = Note.objects.filter(course__private_to=request.user).select_related("course", "job")
    return get_object_or_404(notes, pk=note_id)


def own_note(request: SignedInRequest, own_note_id: int) -> HttpResponse:
    note = _own_note(request, own_note_id)
    asked = Count("questions", filter=Q(questions__status__in=IN_USE))
    cards = note.concepts.visible().annotate(question_count=asked).order_by("line", "pk")
    context = {"note": note, "course": note.course, "page": page_of(request, cards, CARDS_A_PAGE)}
    return render(request, "practice/own_note.html", context)


@require_POST
def delete(request: SignedInRequest, own_note_id: int) -> HttpResponse:
    note = _own_note(request, own_note_id)
    delete_own_note(find_practice(request.user, note.course_id), note)
    messages.success(request, _("“%s” has been deleted.") % note.name)
    return redirect("own_notes")


@require_POST
def restore(request: SignedInRequest) -> HttpResponse:
    if restore_questions(request.user):
        messages.success(request, _("The dropped questions are back."))
    return redirect("own_notes")
