"""One student's grades: as they see them, and as staff do."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from grading.gradebook.book import Gradebook, Row
from grading.gradebook.topics import topic_results
from grading.models import Category, Excusal
from grading.services.grading_scheme import excuse, withdraw_excusal
from quizzes.access import ANYONE, SignedInRequest, changing, membership
from quizzes.models import Membership, Quiz
from quizzes.views.pages import course_page, posted


class ExcusalForm(forms.Form):
    quiz = forms.TypedChoiceField(label=gettext_lazy("Quiz"), coerce=int)
    reason = forms.CharField(
        label=gettext_lazy("Reason"),
        max_length=200,
        required=False,
        help_text=gettext_lazy("Optional. Only staff see it."),
    )

    def offer(self, quizzes: list[Quiz]) -> "ExcusalForm":
        choices = [("", _("Choose a quiz")), *((quiz.pk, quiz.title) for quiz in quizzes)]
        self.fields["quiz"].choices = choices  # type: ignore[attr-defined]
        return self


def own_grades(request: SignedInRequest, course_id: int) -> HttpResponse:
    member = membership(request.user, course_id, ANYONE)
    if member.is_staff:
        return redirect("scores", course_id)
    book = Gradebook.seen_by(member, now=timezone.now())
    [row] = book.rows([member.user_id])
    return _page(request, member, book, row, {}, shows_totals=book.scheme.scale.shows_totals)


def student_grades(request: SignedInRequest, course_id: int, user_id: int) -> HttpResponse:
    member = membership(request.user, course_id, changing(request))
    book = Gradebook(member.course, now=timezone.now())
    row = next(iter(book.rows([user_id])), None)
    if row is None:
        raise Http404
    quizzes = {column.quiz.pk: column.quiz for column in book.scheme.columns}
    form = ExcusalForm(posted(request)).offer(list(quizzes.values()))
    if form.is_valid():
        quiz = quizzes[form.cleaned_data["quiz"]]
        if "withdraw" in request.POST:
            withdraw_excusal(quiz, user_id)
            messages.success(request, _("“%s” counts for this student again.") % quiz.title)
        else:
            excuse(quiz, user_id, reason=form.cleaned_data["reason"], by=request.user)
            messages.success(request, _("“%s” no longer counts for this student.") % quiz.title)
        return redirect(request.path)
    excusals = Excusal.objects.filter(user=user_id, quiz__in=quizzes).select_related("by")
    results = topic_results(course_id, [user_id])[user_id]
    topics = [(topic, results[topic.pk]) for topic in member.course.topics.filter(pk__in=results)]
    return _page(
        request,
        member,
        book,
        row,
        {each.quiz_id: each for each in excusals},
        shows_totals=True,
        form=form,
        topics=sorted(topics, key=lambda each: each[1].share),
    )


def _page(
    request: SignedInRequest,
    member: Membership,
    book: Gradebook,
    row: Row,
    excusals: dict[int, Excusal],
    **context: object,
) -> HttpResponse:
    scheme = book.scheme
    cells = [(cell, excusals.get(cell.column.quiz.pk)) for cell in book.cells([row])[0]]
    counted = [each for each in cells if each[0].column.is_counted]
    categories: list[Category | None] = [*scheme.categories] or [None]
    sections = [
        {
            "category": category,
            "share": category and scheme.weight and 100 * category.weight / scheme.weight,
            "percent": percent,
            "cells": [each for each in counted if each[0].column.category is category],
        }
        for category, percent in zip(categories, row.grade.parts, strict=True)
    ]
    return course_page(
        request,
        member,
        "gradebook/grades.html",
        "scores",
        row=row,
        scheme=scheme,
        sections=sections,
        uncounted=[each for each in cells if not each[0].column.is_counted],
        has_hidden=any(cell.column.quiz.pk in book.hidden for cell, _excusal in counted),
        may_rise=any(
            cell.state == "scored" and cell.result and cell.result.waits for cell, _excusal in counted
        ),
        **context,
    )
