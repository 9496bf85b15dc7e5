"""Marking by hand, with names hidden."""

from decimal import Decimal

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from grading.services.judging import groups_in, judge
from quizzes.access import STAFF, SignedInRequest, find_quiz
from quizzes.views.pages import LinesField, course_page

MOST_SHOWN = 100


class RulingForm(forms.Form):
    group = forms.CharField()
    percent = forms.DecimalField(min_value=0, max_value=100, decimal_places=2)
    comment = LinesField(required=False, max_length=5000)


def judging(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz, member = find_quiz(request.user, quiz_id, STAFF)
    groups = groups_in(quiz)
    if request.method == "POST":
        form = RulingForm(request.POST)
        group = form.is_valid() and next(
            (each for each in groups if each.id == form.cleaned_data["group"]), None
        )
        if group:
            judge(
                group, form.cleaned_data["percent"] / Decimal(100), form.cleaned_data["comment"], request.user
            )
        else:
            messages.error(request, _("That mark was not saved. Give a percentage from 0 to 100."))
        return redirect(request.get_full_path())
    done = "done" in request.GET
    listed = [group for group in groups if (group.ruling is not None) == done]
    return course_page(
        request,
        member,
        "quizzes/judging.html",
        "quizzes",
        quiz=quiz,
        done=done,
        page=Paginator(listed, MOST_SHOWN).get_page(request.GET.get("page")),
        other_count=len(groups) - len(listed),
    )
