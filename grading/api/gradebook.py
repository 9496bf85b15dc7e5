from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers

from grading.gradebook import Gradebook
from quizzes.access import STAFF, membership
from quizzes.api.endpoint import AnyAccept, Endpoint, TokenRequest, answers


class ScoresSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    name = serializers.CharField(allow_blank=True)
    student_number = serializers.CharField(allow_blank=True)
    scores = serializers.DictField(
        child=serializers.FloatField(), help_text="The best submitted score, by quiz id."
    )
    waiting = serializers.ListField(
        child=serializers.IntegerField(), help_text="Quizzes with answers to mark."
    )


class Scores(Endpoint):
    content_negotiation_class = AnyAccept

    @extend_schema(
        summary="List each student's scores",
        parameters=[OpenApiParameter("format", enum=["json", "csv"])],
        responses={**answers(ScoresSerializer(many=True)), (200, "text/csv"): OpenApiTypes.STR},
    )
    def get(self, request: TokenRequest, course_id: int) -> HttpResponse:
        gradebook = Gradebook(membership(request.user, course_id, STAFF).course)
        wanted = request.query_params.get("format", "json").lower()
        if wanted == "csv":
            return gradebook.as_csv()
        if wanted != "json":
            raise serializers.ValidationError({"format": "The formats are json and csv."})
        return self.get_paginated_response(
            [
                {
                    "username": row.student.username,
                    "waiting": sorted(row.waiting),
                    "name": row.student.name,
                    "student_number": gradebook.numbers.get(row.student.pk, ""),
                    "scores": {str(quiz_id): float(best.score) for quiz_id, best in row.best.items()},
                }
                for row in gradebook.rows(self.paginate_queryset(gradebook.students()) or ())
            ]
        )
