"""Fixing a key, accepting another answer, giving everyone the points, or voiding a question."""

from collections import Counter
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import get_user_model
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from grading.drawn import answers_in, drawn_in
from grading.models import Action
from grading.services.regrading import KEY_ACTIONS, Effect, Plan, preview_regrade, regrade
from grading.services.scoring import waivers_in
from quizzes.access import INSTRUCTORS, STAFF, SignedInRequest, find_quiz
from quizzes.decimal_mark import decimal_mark
from quizzes.ids import ids_in
from quizzes.kinds.matching import Matching
from quizzes.kinds.ordering import Ordering
from quizzes.kinds.rekeying import NewKey, can_accept_another
from quizzes.models import Question, Quiz, Variant
from quizzes.refusal import Refusal
from quizzes.storable import storable
from quizzes.templatetags.display import as_plain_text
from quizzes.views.feedback import cleaned
from quizzes.views.pages import LinesField, course_page

MOST_LISTED = 300


class ReasonForm(forms.Form):
    reason = LinesField(max_length=2000)


def regrades(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz, member = find_quiz(request.user, quiz_id, STAFF)
    return course_page(
        request,
        member,
        "quizzes/regrades.html",
        "quizzes",
        quiz=quiz,
        page=Paginator(drawn_in(quiz), 100).get_page(request.GET.get("page")),
        done=quiz.regrades.select_related("by", "question").order_by("-pk"),
    )


def regrade_question(request: SignedInRequest, quiz_id: int, question_id: int) -> HttpResponse:
    """The plan is in the address, so a link can lead straight to a preview. Posting carries it out."""
    quiz, member = find_quiz(request.user, quiz_id, INSTRUCTORS)
    question = get_object_or_404(
        Question.objects.exclude(variants=None), pk=question_id, course=quiz.course_id
    )
    variant = _variant(request.GET, question)
    context: dict[str, Any] = {}
    try:
        if plan := _plan(request, quiz, question, variant):
            context |= _listed(preview_regrade(plan, by=request.user, now=timezone.now()))
            if request.method == "POST":
                reason = cleaned(ReasonForm(request.POST))["reason"]
                count = len(regrade(plan, reason, by=request.user, now=timezone.now()).changes)
                words = ngettext("Regraded: %d score changed.", "Regraded: %d scores changed.", count)
                messages.success(request, words % count)
                return redirect("regrades", quiz.pk)
    except Refusal as problem:
        context["problem"] = str(problem)
    return course_page(
        request,
        member,
        "quizzes/regrade.html",
        "quizzes",
        quiz=quiz,
        question=question,
        **_other_versions(quiz, question),
        action=request.GET.get("action", ""),
        waiver=waivers_in([quiz.pk]).get((quiz.pk, question.pk), ""),
        **_key_fields(request.GET, quiz, question, variant),
        **context,
    )


def _other_versions(quiz: Quiz, question: Question) -> dict[str, Any]:
    """An edit makes a new question, which a regrade of this one does not reach."""
    others = question.versions().exclude(pk=question.pk).order_by("pk")
    drawn = others.filter(Exists(answers_in(quiz).filter(variant__question=OuterRef("pk"))))
    return {"versions_drawn": drawn, "version_in_bank": others.visible().filter(calculation="").first()}


def _variant(query: QueryDict, question: Question) -> Variant | None:
    if not question.calculation:
        return question.variants.first()
    return question.variants.filter(pk__in=ids_in(query.getlist("variant"))[:1]).first()


def _plan(request: SignedInRequest, quiz: Quiz, question: Question, variant: Variant | None) -> Plan | None:
    query = request.GET
    if query.get("action") not in Action.values:
        return None
    action = Action(str(query["action"]))
    if action not in KEY_ACTIONS:
        return Plan(quiz, question, action)
    key = NewKey(
        adds=action == Action.ACCEPT,
        options=ids_in(query.getlist("option")),
        text=storable(query.get("text", "")),
        place=next(iter(ids_in(query.getlist("place"))), 0),
        decimal_mark=decimal_mark(request),
    )
    return Plan(quiz, question, action, key, variant.pk if variant else None)


def _listed(effect: Effect) -> dict[str, Any]:
    changes = sorted(effect.changes, key=lambda change: change.difference)[:MOST_LISTED]
    users = get_user_model().objects.in_bulk({change.attempt.user_id for change in changes})
    quizzes = Quiz.objects.in_bulk({change.attempt.quiz_id for change in changes})
    return {
        "effect": effect,
        "rows": [(users[each.attempt.user_id], quizzes[each.attempt.quiz_id], each) for each in changes],
        "rising": sum(change.difference > 0 for change in effect.changes),
        "falling": sum(change.difference < 0 for change in effect.changes),
    }


def _key_fields(query: QueryDict, quiz: Quiz, question: Question, variant: Variant | None) -> dict[str, Any]:
    if variant is None:
        return {"content": question.content}
    content, picked = variant.load(), ids_in(query.getlist("option"))
    readings = answers_in(quiz).filter(variant=variant, part=None).values_list("reading", flat=True)
    given = Counter(reading["read_as"] for reading in readings if reading.get("read_as"))
    options = variant.shown.get("options", ())
    chosen = [as_plain_text(options[index]) for index in picked if index < len(options)]
    fields: dict[str, Any] = {
        "new_key": "; ".join(chosen) or query.get("text", ""),
        "variant": variant,
        "content": variant.marking,
        "has_key": content.kind != "essay",
        "can_accept": can_accept_another(content),
        "given": [] if content.kind == "essay" else given.most_common(8),
        "picked": picked,
        "place_count": range(len(variant.marking.get("gaps") or variant.marking.get("parts") or ())),
        "place": next(iter(ids_in(query.getlist("place"))), 0),
    }
    if isinstance(content, Matching | Ordering):
        labels = variant.shown.get("prompts") or [_("Place %d") % (n + 1) for n in range(len(content.key))]
        fields["places"] = list(
            zip(labels, picked if len(picked) == len(labels) else content.key, strict=True)
        )
    return fields
