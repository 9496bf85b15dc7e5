from typing import Any

from django.contrib.auth import get_user_model
from django.db.models import Q
from django.http.response import HttpResponseBase
from django.utils import timezone
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers

from grading.gradebook import export
from grading.gradebook.book import Cell, Gradebook, Row
from grading.models import Attempt
from quizzes.access import STAFF, membership
from quizzes.api.endpoint import AnyAccept, Endpoint, TokenRequest, answers
from quizzes.api.fields import an_id, named
from quizzes.models import Role
from quizzes.views.spreadsheets import XLSX


def _quiz_ids(meaning: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), help_text=meaning)


class ScoresSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    name = serializers.CharField(allow_blank=True)
    student_number = serializers.CharField(allow_blank=True)
    group = serializers.CharField(allow_null=True)
    enrolled = serializers.BooleanField(help_text="False for someone who sat a quiz and then left.")
    scores = serializers.DictField(
        child=serializers.FloatField(), help_text="The score that counts, by the id of each quiz submitted."
    )
    waiting = _quiz_ids("Quizzes with answers to mark.")
    missing = _quiz_ids("Quizzes that closed with nothing submitted, and count as zero.")
    excused = _quiz_ids("Quizzes that do not count for this student.")
    dropped = _quiz_ids("Quizzes left out as the lowest of their category.")
    categories = serializers.DictField(
        child=serializers.FloatField(allow_null=True), help_text="Percent, by the category's title."
    )
    total = serializers.FloatField(allow_null=True, help_text="Percent. Null while nothing counts.")
    letter = serializers.CharField(allow_null=True)


class Scores(Endpoint):
    content_negotiation_class = AnyAccept

    @extend_schema(
        summary="List each student's scores and total",
        parameters=[
            OpenApiParameter("format", enum=["json", *export.FORMATS]),
            OpenApiParameter("group", int),
        ],
        extensions={"x-roles": [role.value for role in STAFF]},
        responses={
            **answers(ScoresSerializer(many=True)),
            (200, "text/csv"): OpenApiTypes.STR,
            (200, XLSX): OpenApiTypes.BINARY,
        },
    )
    def get(self, request: TokenRequest, course_id: int) -> HttpResponseBase:
        course = membership(request.user, course_id, STAFF).course
        book = Gradebook(course, now=timezone.now())
        wanted = request.query_params.get("format", "json").lower()
        in_group = None
        if "group" in request.query_params:
            group = named(
                course.groups.all(), {"group": an_id().run_validation(request.query_params["group"])}, "group"
            )
            in_group = list(course.memberships.filter(group=group).values_list("user", flat=True))
        if wanted in export.FORMATS:
            return export.spreadsheet(
                book, sorted(book.rows(in_group), key=lambda row: row.student.username), wanted
            )
        if wanted != "json":
            raise serializers.ValidationError({"format": "The formats are json, csv and xlsx."})
        enrolled = course.memberships.filter(role=Role.STUDENT).values("user")
        sat = Attempt.objects.graded().filter(quiz__course=course).values("user")
        users = get_user_model().objects.filter(Q(pk__in=enrolled) | Q(pk__in=sat)).values("pk")
        users = users if in_group is None else users.filter(pk__in=in_group)
        rows = book.rows([user["pk"] for user in self.paginate_queryset(users) or ()])
        rows.sort(key=lambda row: row.student.id)
        lines = zip(rows, book.cells(rows), strict=True)
        return self.get_paginated_response([_as_json(book, row, cells) for row, cells in lines])


def _as_json(book: Gradebook, row: Row, cells: list[Cell]) -> dict[str, Any]:
    titles = [category.title for category in book.scheme.categories]
    return {
        "username": row.student.username,
        "name": row.student.name,
        "student_number": row.student.number,
        "group": row.student.group,
        "enrolled": row.student.is_enrolled,
        "scores": {str(cell.column.quiz.pk): cell.score for cell in cells if cell.result},
        "waiting": sorted(cell.column.quiz.pk for cell in cells if cell.result and cell.result.waits),
        "missing": row.missing,
        "excused": sorted(row.excused),
        "dropped": sorted(row.grade.dropped),
        "categories": dict(zip(titles, row.grade.parts, strict=False)),
        "total": row.grade.total,
        "letter": row.letter or None,
    }
