"""What the practice pages share."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from grading.models import Exercise
from grading.practice.paper import questions_in
from grading.practice.services.opening import Practice
from grading.views.fields import with_fields
from grading.views.review_rows import review_rows
from quizzes.kinds.values import Json


def practice_page(request: HttpRequest, practice: Practice, template: str, **context: Any) -> HttpResponse:
    frame = {"practice": practice, "course": practice.course, "member": practice.member, "tab": "practice"}
    return render(request, f"practice/{template}.html", frame | context)


def fields_in(practice: Practice, exercise: Exercise) -> list[Json]:
    """As the templates of an attempt take them."""
    questions = [
        with_fields(each) | {"exercise": exercise} for each in questions_in(exercise, practice.limits)
    ]
    for question in questions if exercise.answered_at else ():
        question["rows"] = review_rows(question, with_keys=True)
    return questions
