"""A course's notes: adding them, and following their jobs."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from quizzes.access import INSTRUCTORS, STAFF, SignedInRequest, changing, membership
from quizzes.ids import ids_in
from quizzes.models import Concept, Course, Note, Question
from quizzes.refusal import Refusal
from quizzes.services.notes import add_note, approve_note, read_upload
from quizzes.views.pages import course_page, posted


class PasteForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=200, required=False, help_text=_("Optional."))
    text = forms.CharField(label=_("Notes"), strip=False, widget=forms.Textarea({"rows": 8}))


def notes(request: SignedInRequest, course_id: int) -> HttpResponse:
    member = membership(request.user, course_id, changing(request))
    form = PasteForm(posted(request) if "text" in request.POST else None)
    if form.is_valid():
        text = form.cleaned_data["text"]
        first_line = Truncator(text.strip().split("\n")[0].strip()).chars(30)
        return redirect(
            _add(
                request,
                member.course,
                form.cleaned_data["title"] or _("Pasted: %s") % first_line,
                text.encode(),
            )
        )
    if request.method == "POST" and not form.is_bound:
        return _upload(request, member.course)
    return course_page(request, member, "notes/list.html", "notes", form=form, **_listing(member.course))


def _upload(request: SignedInRequest, course: Course) -> HttpResponse:
    added = []
    for upload in request.FILES.getlist("files"):
        try:
            added.append(_add(request, course, upload.name or "", read_upload(upload)))
        except Refusal as problem:
            messages.error(request, str(problem))
    if not request.FILES:
        messages.error(request, _("Choose at least one file."))
    return redirect(added[0]) if len(added) == 1 else redirect("notes", course.pk)


def _add(request: SignedInRequest, course: Course, name: str, content: bytes) -> Note:
    note, is_new = add_note(course, name, content, preview=True)
    if not is_new:
        messages.info(request, _("This course has that file already, as “%s”.") % note.name)
    return note


@require_POST
def approve(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = membership(request.user, course_id, INSTRUCTORS).course
    for note in course.notes.filter(pk__in=ids_in(request.POST.getlist("note"))).order_by("pk"):
        approve_note(note)
    return redirect("notes", course_id)


def progress(request: SignedInRequest, course_id: int) -> HttpResponse:
    member = membership(request.user, course_id, STAFF)
    return render(
        request, "notes/progress.html", {"member": member, "course": member.course, **_listing(member.course)}
    )


def _listing(course: Course) -> dict[str, Any]:
    rows = list(course.notes.select_related("job").order_by("pk"))
    concepts = Concept.objects.visible().filter(course=course)
    counts = {
        each["note"]: each
        for each in concepts.values("note").annotate(
            all=Count("pk"), held=Count("pk", filter=Q(is_held_back=True))
        )
    }
    flagged = dict(concepts.flagged().values_list("note").annotate(Count("pk")))
    questions = dict(
        Question.objects.in_use().filter(course=course).values_list("concept__note").annotate(Count("pk"))
    )
    return {
        "notes": [
            (note, counts.get(note.pk), flagged.get(note.pk), questions.get(note.pk, 0)) for note in rows
        ],
        "working": any(note.is_busy for note in rows),
        "waiting": [note for note in rows if note.awaits_approval],
        "has_concepts": bool(counts),
        "question_count": sum(questions.values()),
    }
