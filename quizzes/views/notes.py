from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from quizzes.access import INSTRUCTORS, STAFF, SignedInRequest, changing, find, membership
from quizzes.models import Course, Note, Question
from quizzes.refusal import Refusal
from quizzes.services.notes import MAX_SKIPPED_LINES, add_note, delete_note, read_upload
from quizzes.views.pages import course_page, posted


class PasteForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=200, required=False, help_text=_("Optional."))
    text = forms.CharField(label=_("Notes"), strip=False, widget=forms.Textarea({"rows": 8}))


def notes(request: SignedInRequest, course_id: int) -> HttpResponse:
    member = membership(request.user, course_id, changing(request))
    form = PasteForm(posted(request) if "text" in request.POST else None)
    if request.method == "POST" and not form.is_bound:
        for upload in request.FILES.getlist("files"):
            try:
                _add(request, member.course, upload.name or "", read_upload(upload))
            except Refusal as problem:
                messages.error(request, str(problem))
        if not request.FILES:
            messages.error(request, _("Choose at least one file."))
        return redirect("notes", course_id)
    if form.is_valid():
        text = form.cleaned_data["text"]
        name = form.cleaned_data["title"] or _("Pasted: %s") % Truncator(
            text.strip().split("\n")[0].strip()
        ).chars(30)
        _add(request, member.course, name, text.encode())
        return redirect("notes", course_id)
    return course_page(request, member, "notes/list.html", "notes", form=form, **_listing(member.course))


def _add(request: SignedInRequest, course: Course, name: str, content: bytes) -> None:
    note, is_new = add_note(course, name, content)
    if not is_new:
        messages.info(request, _("“%s” is in this course already, so it was not added again.") % note.name)


def progress(request: SignedInRequest, course_id: int) -> HttpResponse:
    member = membership(request.user, course_id, STAFF)
    return render(
        request, "notes/progress.html", {"member": member, "course": member.course, **_listing(member.course)}
    )


def _listing(course: Course) -> dict[str, Any]:
    ready = Q(is_ready=True)
    rows = list(
        course.notes.select_related("job")
        .annotate(
            concept_count=Count("concepts", filter=ready),
            held_back=Count("concepts", filter=ready & Q(concepts__is_held_back=True)),
        )
        .order_by("pk")
    )
    questions = dict(
        Question.objects.in_use().filter(course=course).values_list("concept__note").annotate(Count("pk"))
    )
    return {
        "notes": [(note, questions.get(note.pk, 0)) for note in rows],
        "working": any(note.job and note.job.is_unfinished for note in rows),
        "question_count": sum(questions.values()),
    }


def note(request: SignedInRequest, note_id: int) -> HttpResponse:
    found, member = find(request.user, Note.objects.all(), note_id, STAFF)
    concept_count = found.concepts.visible().count()
    return course_page(
        request,
        member,
        "notes/note.html",
        "notes",
        note=found,
        concept_count=concept_count,
        most=MAX_SKIPPED_LINES,
    )


@require_POST
def delete(request: SignedInRequest, note_id: int) -> HttpResponse:
    found, member = find(request.user, Note.objects.all(), note_id, INSTRUCTORS)
    delete_note(found)
    messages.success(request, _("“%s” has been deleted.") % found.name)
    return redirect("notes", member.course_id)
