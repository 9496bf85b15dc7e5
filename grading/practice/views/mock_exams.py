from collections.abc import Iterable
from random import Random
from uuid import UUID

from django import forms
from django.http import HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from grading.models import MockExam
from grading.practice.access import find_mock_exam, find_practice
from grading.practice.paper import view_of
from grading.practice.services import mock_exams
from grading.practice.services.opening import Practice
from grading.practice.views.exercises import back_to_overview
from grading.practice.views.shown import fields_in, practice_page
from grading.views.fields import changed_values
from quizzes.access import SignedInRequest
from quizzes.decimal_mark import decimal_mark
from quizzes.kinds.values import Json
from quizzes.models import Topic
from quizzes.refusal import Refusal
from quizzes.views.feedback import cleaned

MOST_MINUTES = 300


class MockExamForm(forms.Form):
    count = forms.IntegerField(
        label=_("Questions"), initial=20, min_value=1, max_value=mock_exams.MOST_QUESTIONS
    )
    minutes = forms.IntegerField(
        label=_("Minutes"),
        required=False,
        min_value=1,
        max_value=MOST_MINUTES,
        help_text=_("Empty is no limit."),
    )

    def __init__(self, data: QueryDict | None, topics: Iterable[Topic]) -> None:
        super().__init__(data)
        self.fields["topics"] = forms.TypedMultipleChoiceField(
            label=_("Topics"),
            coerce=int,
            required=False,
            choices=[(topic.pk, topic.title) for topic in topics],
            widget=forms.CheckboxSelectMultiple,
            help_text=_("With none ticked, all are used."),
        )


@require_POST
def start(request: SignedInRequest, course_id: int) -> HttpResponse:
    practice = find_practice(request.user, course_id)
    form = MockExamForm(request.POST, practice.course.topics.all())
    try:
        chosen = cleaned(form)
        return redirect(
            mock_exams.start_mock_exam(
                practice, chosen["count"], chosen["minutes"], chosen["topics"], Random()
            )
        )
    except Refusal as problem:
        return back_to_overview(request, practice, problem)


def mock_exam(request: SignedInRequest, mock_exam_id: UUID) -> HttpResponse:
    mock_exam, practice = find_mock_exam(request.user, mock_exam_id)
    if practice.why_paused:
        return redirect("practice", practice.course.pk)
    if mock_exams.is_due_for_marking(practice, mock_exam):
        mock_exams.submit_mock_exam(practice, mock_exam)
    if request.method == "POST":
        return _save(request, practice, mock_exam)
    questions = _questions(practice, mock_exam)
    if mock_exam.submitted_at is None:
        left = mock_exam.deadline and int((mock_exam.deadline - practice.now).total_seconds())
        answered = sum(not question["is_blank"] for question in questions)
        return practice_page(
            request,
            practice,
            "mock_exam",
            mock_exam=mock_exam,
            questions=questions,
            answered=answered,
            seconds_left=left,
        )
    return practice_page(
        request,
        practice,
        "mock_review",
        mock_exam=mock_exam,
        questions=questions,
        view=questions and view_of(questions[0]["exercise"]),
        score=sum(question["credit"] or 0 for question in questions),
        waiting=[question["position"] for question in questions if question["waits"]],
        left_out=sum(each.part_count for each in mock_exam.exercises.all()) - len(questions),
    )


def _save(request: SignedInRequest, practice: Practice, mock_exam: MockExam) -> HttpResponse:
    changed = dict(changed_values(request.POST, _questions(practice, mock_exam)))
    mock_exams.save_mock_answers(practice, mock_exam, changed, decimal_mark=decimal_mark(request))
    action = request.POST.get("action")
    if action == "submit":
        mock_exams.submit_mock_exam(practice, mock_exam)
    if action != "autosave":
        return redirect(mock_exam)
    names = ("position", "saved", "is_blank", "valid", "read_as", "message", "choices")
    answers = [{name: question[name] for name in names} for question in _questions(practice, mock_exam)]
    return JsonResponse({"submitted": mock_exam.submitted_at is not None, "answers": answers})


def _questions(practice: Practice, mock_exam: MockExam) -> list[Json]:
    exercises = mock_exams.exercises_of(practice, mock_exam)
    return [question for exercise in exercises for question in fields_in(practice, exercise)]
