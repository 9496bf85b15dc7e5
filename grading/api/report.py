from typing import cast

from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.response import Response

from grading.report.attempts import WHICH
from grading.report.shapes import Report, Which
from quizzes.access import STAFF, find_quiz
from quizzes.api.endpoint import Endpoint, TokenRequest, answers


class QuizReport(Endpoint):
    @extend_schema(
        summary="Analyse a quiz's scores and questions",
        parameters=[OpenApiParameter("attempts", enum=list(WHICH), default="first")],
        responses=answers(resolve_type_hint(Report)),  # type: ignore[no-untyped-call]
    )
    def get(self, request: TokenRequest, quiz_id: int) -> Response:
        quiz, _member = find_quiz(request.user, quiz_id, STAFF)
        which = request.query_params.get("attempts", "first")
        if which not in WHICH:
            raise serializers.ValidationError({"attempts": "The choices are first, last and best."})
        # Here, so that the web process loads NumPy only once a report is asked for.
        from grading.report.build import build_report

        return Response(build_report(quiz, cast(Which, which)))
