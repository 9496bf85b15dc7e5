from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from quizzes.access import INSTRUCTORS, STAFF, SignedInRequest, changing, find, membership
from quizzes.ids import optional_id
from quizzes.models import Concept, Question, Topic
from quizzes.services.concepts import delete_concept, edit_concept
from quizzes.views.pages import LinesField, course_page, page_of, posted


class ConceptFilter(forms.Form):
    q = forms.CharField(required=False, max_length=200)
    note = optional_id()
    held = forms.BooleanField(required=False)


class ConceptForm(forms.Form):
    front = LinesField(label=_("Term or question"), max_length=20_000, widget=forms.Textarea({"rows": 2}))
    back = LinesField(label=_("Definition or answer"), max_length=100_000, widget=forms.Textarea({"rows": 6}))
    aliases = LinesField(
        label=_("Other names"),
        required=False,
        max_length=2000,
        widget=forms.Textarea({"rows": 2}),
        help_text=_(
            "One a line. A concept with one of these names is never offered as a wrong option for this one."
        ),
    )
    topic = forms.CharField(
        label=_("Topic"), max_length=Topic.TITLE_LENGTH, widget=forms.TextInput({"list": "topics"})
    )
    use_anyway = forms.BooleanField(
        label=_("The card is right as it stands: make questions from it"), required=False
    )


def concepts(request: SignedInRequest, course_id: int) -> HttpResponse:
    member = membership(request.user, course_id, STAFF)
    form = ConceptFilter(request.GET)
    form.full_clean()
    wanted = form.cleaned_data
    rows = Concept.objects.visible().filter(course=course_id).with_origin().order_by("note", "line")
    if words := wanted.get("q"):
        rows = rows.filter(Q(front__icontains=words) | Q(back__icontains=words))
    if wanted.get("note"):
        rows = rows.filter(note=wanted["note"])
    if wanted.get("held"):
        rows = rows.filter(is_held_back=True)
    page = page_of(request, rows, 50)
    notes = member.course.notes.filter(is_ready=True).order_by("pk")
    return course_page(
        request, member, "concepts/list.html", "concepts", page=page, wanted=wanted, notes=notes
    )


def concept(request: SignedInRequest, concept_id: int) -> HttpResponse:
    found, member = find(request.user, Concept.objects.visible(), concept_id, changing(request))
    initial = {
        "front": found.front,
        "back": found.back,
        "aliases": "\n".join(found.aliases),
        "topic": found.topic.title,
        "use_anyway": not found.is_held_back,
    }
    form = ConceptForm(posted(request), initial=initial)
    if not found.has_blocking_flag:
        del form.fields["use_anyway"]
    if form.is_valid():
        aliases = [alias.strip() for alias in form.cleaned_data["aliases"].splitlines() if alias.strip()]
        edit_concept(found, **{"use_anyway": False, **form.cleaned_data, "aliases": aliases})
        messages.success(request, _("Saved."))
        return redirect(found)
    return course_page(
        request,
        member,
        "concepts/concept.html",
        "concepts",
        concept=found,
        form=form,
        topics=member.course.topics.values_list("title", flat=True),
        questions=Question.objects.current().filter(concept=found).select_related("topic").order_by("pk"),
        working=found.needs_questions and not found.is_held_back and member.course.jobs.unfinished().exists(),
    )


@require_POST
def delete(request: SignedInRequest, concept_id: int) -> HttpResponse:
    found, member = find(request.user, Concept.objects.visible(), concept_id, INSTRUCTORS)
    delete_concept(found)
    messages.success(request, _("The concept has been deleted."))
    return redirect("concepts", member.course_id)
