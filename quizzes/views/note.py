"""One note: its preview, or what was read from it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from quizzes.access import INSTRUCTORS, SignedInRequest, changing, find
from quizzes.ids import ids_in
from quizzes.models import Note
from quizzes.services.notes import delete_note, read_again
from quizzes.views.pages import course_page


def note(request: SignedInRequest, note_id: int) -> HttpResponse:
    found, member = find(request.user, Note.objects.select_related("job"), note_id, changing(request))
    others = member.course.notes.filter(is_ready=True, library_topic="").exclude(pk=found.pk).order_by("pk")
    if request.method == "POST":
        layout = request.POST.get("layout", "")
        read_again(
            found,
            layout=layout if layout in dict(found.report.get("layouts", ())) else "",
            swap="swap" in request.POST,
            replaces=others.filter(pk__in=ids_in(request.POST.getlist("replaces"))).first(),
        )
        return redirect(found)
    concept_count = found.concepts.visible().count()
    return course_page(
        request, member, "notes/note.html", "notes", note=found, others=others, concept_count=concept_count
    )


@require_POST
def delete(request: SignedInRequest, note_id: int) -> HttpResponse:
    found, member = find(request.user, Note.objects.all(), note_id, INSTRUCTORS)
    delete_note(found)
    messages.success(request, _("“%s” has been deleted.") % found.name)
    return redirect("notes", member.course_id)
