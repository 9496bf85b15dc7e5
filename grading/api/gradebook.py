from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.http.response import HttpResponseBase
from django.utils import timezone
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers

from grading.gradebook import export
from grading.gradebook.book import Gradebook, Row
from grading.models import Attempt
from quizzes.access import STAFF
from quizzes.api.endpoint import AnyAccept, Endpoint, answers, operation
from quizzes.api.fields import Shape, an_id, named
from quizzes.models import Membership, Role
from quizzes.views.spreadsheets import XLSX


def _quiz_ids(meaning: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), help_text=meaning)


class ScoresSerializer(serializers.Serializer[Any]):
    person = serializers.IntegerField()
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


class FormatField(serializers.ChoiceField):
    def to_internal_value(self, data: Any) -> Any:
        return super().to_internal_value(str(data).lower())


class GradebookFilter(Shape):
    format = FormatField(
        ["json", *export.FORMATS],
        default="json",
        error_messages={"invalid_choice": "The formats are json, csv and xlsx."},
    )
    group = an_id(required=False)


class Scores(Endpoint):
    content_negotiation_class = AnyAccept

    @operation(
        "List each student's scores and total",
        STAFF,
        query=GradebookFilter,
        responses={
            **answers(ScoresSerializer(many=True)),
            (200, "text/csv"): OpenApiTypes.STR,
            (200, XLSX): OpenApiTypes.BINARY,
        },
    )
    def get(self, course_id: int) -> HttpResponseBase:
        course = self.course(course_id)
        book = Gradebook(course, now=timezone.now())
        sat = Exists(Attempt.objects.graded().filter(quiz__course=course, user=OuterRef("user")))
        members = Membership.with_dropped.filter(Q(role=Role.STUDENT, dropped_at=None) | sat, course=course)
        if group := named(course.groups.all(), self.query, "group"):
            members = members.filter(group=group)
        if self.query["format"] != "json":
            rows = book.rows(list(members.values_list("user", flat=True)) if group else None)
            return export.spreadsheet(
                book, sorted(rows, key=lambda row: row.student.known_as), self.query["format"]
            )
        people = {each["user"]: each["pk"] for each in self.page(members.values("pk", "user"))}
        rows, waiting = (
            sorted(book.rows(people), key=lambda row: people[row.student.id]),
            book.waiting(people),
        )
        return self.get_paginated_response(
            [{"person": people[row.student.id], **_as_json(book, row, waiting)} for row in rows]
        )


def _as_json(book: Gradebook, row: Row, waiting: set[tuple[int, int]]) -> dict[str, Any]:
    titles = [category.title for category in book.scheme.categories]
    points = {column.quiz.pk: column.points for column in book.scheme.columns}
    return {
        "username": row.student.username,
        "name": row.student.name,
        "student_number": row.student.number,
        "group": row.student.group,
        "enrolled": row.student.is_enrolled,
        "scores": {str(pk): round(share * points[pk], 4) for pk, share in row.shares.items()},
        "waiting": sorted(pk for pk in row.shares if (row.student.id, pk) in waiting),
        "missing": row.missing,
        "excused": sorted(row.excused),
        "dropped": sorted(row.grade.dropped),
        "categories": dict(zip(titles, row.grade.parts, strict=False)),
        "total": row.grade.total,
        "letter": row.letter or None,
    }
