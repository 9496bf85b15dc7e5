from random import Random
from typing import Any
from uuid import UUID

from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.response import Response

from grading.models import MockExam
from grading.practice.access import find_mock_exam, find_practice
from grading.practice.api.practice import PractisedSerializer
from grading.practice.paper import questions_in
from grading.practice.services import mock_exams
from grading.practice.services.opening import Practice
from grading.practice.views.mock_exams import MOST_MINUTES
from quizzes.access import ANYONE
from quizzes.api.endpoint import Endpoint, operation
from quizzes.api.fields import Shape, all_named, ids
from quizzes.api.question_json import ValueSerializer
from quizzes.decimal_mark import decimal_mark
from quizzes.kinds.values import Json
from quizzes.refusal import Refusal


class MockExamChoiceSerializer(Shape):
    count = serializers.IntegerField(default=20, min_value=1, max_value=mock_exams.MOST_QUESTIONS)
    minutes = serializers.IntegerField(default=None, allow_null=True, min_value=1, max_value=MOST_MINUTES)
    topics = ids(default=list, help_text="Default: all.")


class MockExamSerializer(Shape):
    id = serializers.UUIDField()
    started_at = serializers.DateTimeField()
    deadline = serializers.DateTimeField(allow_null=True)
    submitted_at = serializers.DateTimeField(allow_null=True)


class MockQuestionSerializer(PractisedSerializer):
    exercise = serializers.UUIDField(help_text="For a verdict or a report, once it is submitted.")


class WholeMockExamSerializer(MockExamSerializer):
    score = serializers.FloatField(allow_null=True)
    questions = MockQuestionSerializer(many=True)


def _questions(practice: Practice, mock_exam: MockExam) -> list[Json]:
    return [
        question | {"exercise": exercise.pk}
        for exercise in mock_exams.exercises_of(practice, mock_exam)
        for question in questions_in(exercise, practice.limits)
    ]


def _response(practice: Practice, mock_exam: MockExam) -> Response:
    questions = _questions(practice, mock_exam)
    score = sum(each["credit"] or 0 for each in questions) if mock_exam.submitted_at else None
    return Response({**MockExamSerializer(mock_exam).data, "score": score, "questions": questions})


def _find(view: Endpoint, mock_exam_id: UUID) -> tuple[Practice, MockExam]:
    mock_exam, practice = find_mock_exam(view.request.user, mock_exam_id)
    practice.require_no_exam()
    if mock_exam.is_overdue(practice.now):
        mock_exams.submit_mock_exam(practice, mock_exam)
    return practice, mock_exam


class MockExams(Endpoint):
    @operation("List your mock exams", ANYONE, MockExamSerializer(many=True))
    def get(self, course_id: int) -> Any:
        return list(find_practice(self.request.user, course_id).learner.mock_exams.order_by("started_at"))

    @operation("Start or resume a mock exam", ANYONE, WholeMockExamSerializer, body=MockExamChoiceSerializer)
    def post(self, course_id: int) -> Response:
        practice, asked = find_practice(self.request.user, course_id), self.body
        topics = list(all_named(practice.course.topics.all(), asked["topics"], "topics"))
        started = mock_exams.start_mock_exam(practice, asked["count"], asked["minutes"], topics, Random())
        return _response(practice, started)


class OneMockExam(Endpoint):
    @operation("Read a mock exam", ANYONE, WholeMockExamSerializer)
    def get(self, mock_exam_id: UUID) -> Response:
        return _response(*_find(self, mock_exam_id))


class Save(Endpoint):
    @operation("Save an answer in a mock exam", ANYONE, MockQuestionSerializer, body=ValueSerializer)
    def put(self, mock_exam_id: UUID, position: int) -> Response:
        practice, mock_exam = _find(self, mock_exam_id)
        values = {position: self.body["value"]}
        mock_exams.save_mock_answers(practice, mock_exam, values, decimal_mark=decimal_mark(self.request))
        if mock_exam.submitted_at:
            raise Refusal(_("This mock exam has ended, so this answer was not saved."))
        for question in _questions(practice, mock_exam):
            if question["position"] == position:
                return Response(question)
        raise Http404


class Submit(Endpoint):
    @operation("Submit a mock exam", ANYONE, WholeMockExamSerializer)
    def post(self, mock_exam_id: UUID) -> Response:
        practice, mock_exam = _find(self, mock_exam_id)
        mock_exams.submit_mock_exam(practice, mock_exam)
        return _response(practice, mock_exam)
