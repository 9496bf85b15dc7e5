"""A quiz's report: the whole, one question, and the students' draws."""

from typing import Any, cast

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from grading.report import plots
from grading.report.attempts import WHICH, scored
from grading.report.shapes import Chosen, QuestionReport, Report, Which
from quizzes.access import INSTRUCTORS, STAFF, SignedInRequest, find_quiz
from quizzes.ids import ids_in
from quizzes.models import Membership, Question, Quiz
from quizzes.services.follow_up import follow_up_question, follow_up_slot
from quizzes.views.kind_names import KIND_NAMES
from quizzes.views.pages import course_page

_FIRST_FINDINGS, _MOST_FINDINGS = 5, 20
_COLUMNS = {
    "title": gettext_lazy("Question"),
    "responses": gettext_lazy("Answers"),
    "difficulty": gettext_lazy("Right"),
    "discrimination": gettext_lazy("Discrimination"),
    "rasch_difficulty": gettext_lazy("Rasch difficulty"),
}
_OUTCOMES = {
    "right": gettext_lazy("Right"),
    "partly_right": gettext_lazy("Partly right"),
    "wrong": gettext_lazy("Another wrong answer"),
    "blank": gettext_lazy("No answer, or unreadable"),
}


def _report(request: SignedInRequest, quiz_id: int, *detailed: int) -> tuple[Quiz, Membership, Report]:
    quiz, member = find_quiz(request.user, quiz_id, STAFF)
    # Here, so that the web process loads NumPy only once a report is asked for.
    from grading.report.build import build_report

    which = request.GET.get("attempts", "")
    return (
        quiz,
        member,
        build_report(quiz, cast(Which, which if which in WHICH else "first"), detailed=detailed),
    )


def report(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz, member, found = _report(request, quiz_id)
    findings, sort = found["findings"], request.GET.get("sort", "")
    sort = sort if sort.removeprefix("-") in _COLUMNS else "difficulty"
    doubted = {each["question"] for each in findings if each["kind"] in ("miskeyed", "works_backwards")}
    shown = len(findings) if "all" in request.GET else _MOST_FINDINGS
    return course_page(
        request,
        member,
        "reports/report.html",
        "quizzes",
        quiz=quiz,
        report=found,
        choices=WHICH.items() if scored().filter(quiz=quiz).count() > found["students"] else (),
        first_findings=findings[:_FIRST_FINDINGS],
        more_findings=findings[_FIRST_FINDINGS:shown],
        has_hidden_findings=len(findings) > shown,
        thin_questions=sum(each["students"] < found["fewest_responses"] for each in found["questions"]),
        histogram=found["students"] and plots.histogram(found["scores"]),
        question_map=plots.question_map(found["questions"], doubted),
        doubted=doubted,
        columns=[_heading(name, sort) for name in _COLUMNS],
        page=Paginator(_sorted(found["questions"], sort), 30).get_page(request.GET.get("page")),
        slots=[(slot, KIND_NAMES[slot["kind"]]) for slot in found["slots"] if slot["questions"] > 1],
    )


def _heading(name: str, sort: str) -> dict[str, Any]:
    direction = {name: "ascending", f"-{name}": "descending"}.get(sort)
    return {"title": _COLUMNS[name], "direction": direction, "sort": f"-{name}" if sort == name else name}


def _sorted(questions: list[QuestionReport], sort: str) -> list[Any]:
    """Those without the figure come last, whichever way it is sorted."""
    rows: list[Any] = questions
    name = sort.removeprefix("-")
    known = sorted(
        (row for row in rows if row[name] is not None), key=lambda row: row[name], reverse=name != sort
    )
    return known + [row for row in rows if row[name] is None]


def question(request: SignedInRequest, quiz_id: int, question_id: int) -> HttpResponse:
    quiz, member, found = _report(request, quiz_id, question_id)
    asked = get_object_or_404(Question, pk=question_id, course=quiz.course_id)
    parts = [each for each in found["questions"] if each["question"] == question_id]
    variant = None if asked.calculation else asked.variants.first()
    return course_page(
        request,
        member,
        "reports/question.html",
        "quizzes",
        quiz=quiz,
        report=found,
        question=asked,
        content=variant.marking if variant else asked.content,
        findings=[each for each in found["findings"] if each["question"] == question_id],
        parts=[(part, [_row(answer, part) for answer in part["answers"]]) for part in parts],
    )


def _row(answer: Chosen, part: QuestionReport) -> dict[str, Any]:
    counts = zip([answer["count"], *answer["by_third"]], [part["responses"], *part["thirds"]], strict=True)
    cells = [{"count": count, "share": count / among if among else None} for count, among in counts]
    return {**answer, "name": _OUTCOMES.get(answer["outcome"]), "cells": cells}


def draws(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz, member, found = _report(request, quiz_id)
    page = Paginator(found["draws"]["harder"], 100).get_page(request.GET.get("page"))
    return course_page(request, member, "reports/draws.html", "quizzes", quiz=quiz, report=found, page=page)


@require_POST
def follow_up(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz, _member = find_quiz(request.user, quiz_id, INSTRUCTORS)
    if questions := ids_in(request.GET.getlist("question")):
        draft = follow_up_question(quiz, get_object_or_404(Question, pk=questions[0], course=quiz.course_id))
    elif slots := ids_in(request.GET.getlist("slot")):
        draft = follow_up_slot(quiz, get_object_or_404(quiz.slots, pk=slots[0]))
    else:
        raise BadRequest
    messages.success(request, _("Here is a draft. Change it as you like, then publish it."))
    return redirect(draft)
