"""Every built-in calculation and problem, each with a live example."""

from collections import defaultdict
from random import Random

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from quizzes.access import STAFF, SignedInRequest, changing, membership
from quizzes.answers import MAX_ANSWER_LENGTH
from quizzes.calculations.built_in import BUILT_IN, BuiltIn
from quizzes.calculations.problems import PROBLEMS
from quizzes.decimal_mark import decimal_mark
from quizzes.ids import optional_id
from quizzes.kinds import Content
from quizzes.kinds.numeric import Numeric
from quizzes.kinds.parts import Parts
from quizzes.kinds.values import Json
from quizzes.models import Level, Question
from quizzes.models.question import Form
from quizzes.services.calculations import choose_calculations
from quizzes.views.pages import course_page


class ExampleChoice(forms.Form):
    level = forms.ChoiceField(required=False, choices=Level.choices)
    kind = forms.ChoiceField(required=False, choices=[("numeric", ""), ("choice", "")])
    seed = optional_id()


def gallery(request: SignedInRequest, course_id: int) -> HttpResponse:
    member = membership(request.user, course_id, changing(request))
    if request.method == "POST":
        chosen = [BUILT_IN[name] for name in dict.fromkeys(request.POST.getlist("add")) if name in BUILT_IN]
        choose_calculations(member.course, chosen)
        added = ngettext("%d calculation has been added.", "%d calculations have been added.", len(chosen))
        messages.success(request, added % len(chosen))
        return (
            redirect("calculation", course_id, chosen[0].id)
            if len(chosen) == 1
            else redirect("gallery", course_id)
        )
    in_bank = Question.objects.in_use().filter(course=course_id).exclude(calculation="")
    in_use = set(in_bank.values_list("calculation", flat=True))
    own = Question.objects.current().filter(course=course_id, form=Form.OWN)
    words = request.GET.get("q", "").casefold().split()
    topics: defaultdict[str, list[BuiltIn]] = defaultdict(list)
    for each in BUILT_IN.values():
        if all(word in f"{each.id} {each.title} {each.topic}".casefold() for word in words):
            topics[_("Problems in three parts") if each.id in PROBLEMS else each.topic].append(each)
    return course_page(
        request,
        member,
        "calculations/gallery.html",
        "calculations",
        topics=[
            (title, found, [each.id for each in found if each.id not in in_use])
            for title, found in topics.items()
        ],
        in_use=in_use,
        own=Question.objects.filter(pk__in=own.values("pk")).order_by("calculation"),
    )


def calculation(request: SignedInRequest, course_id: int, name: str) -> HttpResponse:
    member = membership(request.user, course_id, STAFF)
    if name not in BUILT_IN:
        raise Http404
    form = ExampleChoice(request.GET)
    form.full_clean()
    level, kind = form.cleaned_data.get("level") or Level.MEDIUM, form.cleaned_data.get("kind") or "numeric"
    seed = form.cleaned_data.get("seed") or Random().randrange(1, 10**9)
    example = next(BUILT_IN[name].variants(Random(seed), kind, level))
    typed = [text[:MAX_ANSWER_LENGTH] for text in request.GET.getlist("answer")]
    names = list(BUILT_IN)
    return course_page(
        request,
        member,
        "calculations/calculation.html",
        "calculations",
        calculation=BUILT_IN[name],
        following=BUILT_IN[names[(names.index(name) + 1) % len(names)]],
        example=example.to_json(),
        tries=tries_of(example, typed, decimal_mark(request)),
        level=level,
        levels=Level.choices,
        kind=kind,
        seed=seed,
        question=Question.objects.in_use().filter(course=course_id, calculation=name).first(),
    )


def tries_of(example: Content, typed: list[str], mark: str) -> list[Json]:
    """Each field of the example, with what was typed into it and how that is marked."""
    questions = [part.question for part in example.parts] if isinstance(example, Parts) else [example]
    if not isinstance(questions[0], Numeric):
        return []
    texts = (typed + [""] * len(questions))[: len(questions)]
    readings = [each.read(each.shown(), text, mark) for each, text in zip(questions, texts, strict=True)]
    return [
        {
            "content": question.to_json(),
            "text": texts[index],
            "reading": readings[index],
            "mark": example.mark_part(index, readings)
            if isinstance(example, Parts)
            else example.mark(readings[0]),
        }
        for index, question in enumerate(questions)
    ]
