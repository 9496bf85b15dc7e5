from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.response import Response

from quizzes.access import INSTRUCTORS, STAFF, find, membership
from quizzes.answers import read_answer
from quizzes.api.endpoint import Endpoint, TokenRequest, answers, valid
from quizzes.api.question_json import BankQuestionSerializer, QuestionSerializer, ValueSerializer
from quizzes.decimal_mark import decimal_mark
from quizzes.kinds import KINDS
from quizzes.kinds.parts import Parts
from quizzes.kinds.values import InvalidQuestion, Json
from quizzes.models import Question
from quizzes.refusal import Refusal
from quizzes.services.questions import write_question


class CheckSerializer(serializers.Serializer[Any]):
    valid = serializers.BooleanField()
    read_as = serializers.CharField(allow_null=True)
    credit = serializers.FloatField(min_value=0, max_value=1)
    waits = serializers.BooleanField(help_text="In a quiz, a person would have to judge it.")
    feedback = serializers.CharField(allow_blank=True)
    message = serializers.CharField(
        allow_blank=True, help_text="Why the text is unreadable, or can be read two ways."
    )


def _as_json(question: Question) -> Json:
    return {"id": question.pk, "status": question.status, **question.content, "topic": question.topic.title}


class Questions(Endpoint):
    @extend_schema(summary="List a course's questions", responses=answers(BankQuestionSerializer(many=True)))
    def get(self, request: TokenRequest, course_id: int) -> Response:
        """Drafts too, and each calculation once, as a sample."""
        course = membership(request.user, course_id, STAFF).course
        page = self.paginate_queryset(
            Question.objects.visible().filter(course=course).select_related("topic")
        )
        return self.get_paginated_response([_as_json(question) for question in page or ()])

    @extend_schema(
        summary="Add a question", request=QuestionSerializer, responses=answers(QuestionSerializer, 201)
    )
    def post(self, request: TokenRequest, course_id: int) -> Response:
        course = membership(request.user, course_id, INSTRUCTORS).course
        data = valid(QuestionSerializer, request)
        try:
            content = KINDS[data["kind"]].from_json(data)
        except InvalidQuestion as problem:
            raise Refusal(str(problem), status=400) from None
        return Response(_as_json(write_question(course, content)), status=201)


class Check(Endpoint):
    @extend_schema(summary="Try an answer", request=ValueSerializer, responses=answers(CheckSerializer))
    def post(self, request: TokenRequest, question_id: int) -> Response:
        question, _member = find(request.user, Question.objects.visible(), question_id, STAFF)
        content = question.load()
        if isinstance(content, Parts):
            raise Refusal(_("This problem has several parts. Try it on the course's Calculations page."))
        reading = read_answer(
            content.shown(), valid(ValueSerializer, request)["value"], decimal_mark(request)
        )
        mark = content.mark(reading)
        return Response(
            {
                "valid": reading.valid,
                "read_as": reading.read_as if reading.valid else None,
                "credit": float(mark.credit),
                "waits": bool(mark.doubts),
                "feedback": mark.feedback,
                "message": reading.message,
            }
        )
