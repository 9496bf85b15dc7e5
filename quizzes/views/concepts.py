from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from quizzes.access import INSTRUCTORS, STAFF, SignedInRequest, changing, find, membership
from quizzes.ids import ids_in, optional_id
from quizzes.models import Concept, Question, Topic
from quizzes.models.concept import ConceptQuerySet
from quizzes.models.job import HEAVY_KINDS
from quizzes.services import concepts as services
from quizzes.services.concept_fixes import FIXES, checked_version, fix_concept
from quizzes.views.pages import LinesField, course_page, page_of, posted
from quizzes.views.questions import for_review

SHOWN = {"": _("All concepts"), "flagged": _("To check"), "held": _("Held back"), "dropped": _("Dropped")}


class ConceptFilter(forms.Form):
    q = forms.CharField(required=False, max_length=200)
    note = optional_id()
    show = forms.ChoiceField(required=False, choices=list(SHOWN.items()))


class ConceptForm(forms.Form):
    front = LinesField(
        label=_("Term or question"), max_length=20_000, widget=forms.Textarea({"rows": 2, "dir": "auto"})
    )
    back = LinesField(
        label=_("Definition or answer"), max_length=100_000, widget=forms.Textarea({"rows": 6, "dir": "auto"})
    )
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


def concepts(request: SignedInRequest, course_id: int) -> HttpResponse:
    member = membership(request.user, course_id, STAFF)
    form = ConceptFilter(request.GET)
    form.full_clean()
    wanted = form.cleaned_data
    rows = concepts_found(course_id, wanted)
    page = page_of(request, rows.with_origin().order_by("note", "line", "pk"), 50)
    notes = member.course.notes.filter(is_ready=True).order_by("pk")
    return course_page(
        request,
        member,
        "concepts/list.html",
        "concepts",
        page=page,
        wanted=wanted,
        notes=notes,
        shown=SHOWN.items(),
    )


def concepts_found(course_id: int, wanted: dict[str, Any]) -> ConceptQuerySet:
    rows = Concept.objects.stored().filter(course=course_id, is_dropped=wanted.get("show") == "dropped")
    if words := wanted.get("q"):
        rows = rows.filter(Q(front__icontains=words) | Q(back__icontains=words))
    if wanted.get("note"):
        rows = rows.filter(note=wanted["note"])
    if wanted.get("show") == "held":
        return rows.filter(is_held_back=True)
    return rows.flagged() if wanted.get("show") == "flagged" else rows


def concept(request: SignedInRequest, concept_id: int) -> HttpResponse:
    found, member = find(request.user, Concept.objects.stored(), concept_id, changing(request))
    initial = {
        "front": found.front,
        "back": found.back,
        "aliases": "\n".join(found.aliases),
        "topic": found.topic.title,
    }
    form = ConceptForm(posted(request), initial=initial)
    if form.is_valid():
        aliases = [alias.strip() for alias in form.cleaned_data["aliases"].splitlines() if alias.strip()]
        services.edit_concept(found, **{**form.cleaned_data, "aliases": aliases})
        messages.success(request, _("Saved."))
        return redirect(found)
    in_course = Concept.objects.visible().filter(course=found.course_id)
    others = in_course.in_bulk([flag["other"] for flag in found.relations])
    flagged = in_course.flagged().exclude(pk=found.pk).order_by("pk")
    makes_questions = not (found.is_held_back or found.is_dropped)
    return course_page(
        request,
        member,
        "concepts/concept.html",
        "concepts",
        concept=found,
        form=form,
        relations=[(flag, others[flag["other"]]) for flag in found.relations if flag["other"] in others],
        next_flagged=flagged.filter(pk__gt=found.pk).first() or flagged.first(),
        topics=member.course.topics.values_list("title", flat=True),
        questions=for_review(Question.objects.current().filter(concept=found)),
        checked=checked_version(found),
        working=found.needs_questions
        and makes_questions
        and member.course.jobs.unfinished().filter(kind__in=HEAVY_KINDS).exists(),
    )


@require_POST
def settle(request: SignedInRequest, concept_id: int) -> HttpResponse:
    """The fixes that a flag offers, other than editing."""
    found, _member = find(request.user, Concept.objects.stored(), concept_id, INSTRUCTORS)

    def other() -> Concept:
        others = Concept.objects.stored().filter(course=found.course_id).exclude(pk=found.pk)
        return get_object_or_404(others, pk__in=ids_in(request.POST.getlist("other")[:1]))

    if (fix := request.POST.get("fix", "")) not in FIXES:
        raise BadRequest
    found = fix_concept(found, fix, other)
    messages.success(request, gettext("Saved."))
    return redirect(found)
