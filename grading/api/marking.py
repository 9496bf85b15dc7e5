"""Marks that a person gives."""

from decimal import Decimal
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from rest_framework import serializers

from grading.api.endpoint import AttemptEndpoint
from grading.api.results import ResultSerializer, result_of
from grading.services import disputes
from grading.services.judging import groups_in, judge
from quizzes.access import INSTRUCTORS, STAFF
from quizzes.api.endpoint import Endpoint, operation
from quizzes.api.fields import Shape, optional_text
from quizzes.kinds.values import Json


class PointsSerializer(Shape):
    points = serializers.DecimalField(
        10, 4, allow_null=True, help_text="Null goes back to the automatic mark."
    )
    comment = optional_text(2000)


class TypedTextSerializer(Shape):
    """One text, however many students gave it. Names are left out."""

    id = serializers.CharField()
    question = serializers.IntegerField(source="variant.question_id")
    stem = serializers.CharField(source="variant.shown.stem")
    gap = serializers.IntegerField()
    text = serializers.CharField()
    count = serializers.SerializerMethodField()
    percent = serializers.FloatField(source="ruling.percent", allow_null=True, help_text="Null until marked.")
    comment = serializers.CharField(source="ruling.comment", allow_null=True, allow_blank=True)

    def get_count(self, group: Any) -> int:
        return len(group.attempts)


class TypedTextFilter(Shape):
    marked = serializers.BooleanField(required=False)


class RulingSerializer(Shape):
    id = serializers.CharField(max_length=200, help_text="Of the text.")
    percent = serializers.DecimalField(5, 2, min_value=Decimal(0), max_value=Decimal(100))
    comment = optional_text(5000)


class Texts(Endpoint):
    @operation("List texts that a person marks", STAFF, TypedTextSerializer(many=True), query=TypedTextFilter)
    def get(self, quiz_id: int) -> Any:
        """Essays, and typed answers that match nothing known."""
        groups = groups_in(self.quiz(quiz_id))
        return [each for each in groups if self.query.get("marked") in (None, each.ruling is not None)]

    @operation("Mark a text", STAFF, body=RulingSerializer)
    def post(self, quiz_id: int) -> None:
        """It holds for everyone who gave this text to this question, or gives it later."""
        groups = {each.id: each for each in groups_in(self.quiz(quiz_id))}
        if self.body["id"] not in groups:
            raise serializers.ValidationError({"id": _("This quiz has no such text to mark.")})
        judge(groups[self.body["id"]], self.body["percent"] / 100, self.body["comment"], self.request.user)


class Mark(AttemptEndpoint):
    @operation("Mark one answer by hand", STAFF, ResultSerializer, body=PointsSerializer)
    def put(self, attempt_id: UUID, position: int) -> Json:
        disputes.mark_answer(attempt := self.attempt(attempt_id), position, **self.body, by=self.request.user)
        return result_of(attempt)


class Override(AttemptEndpoint):
    @operation("Set an attempt's score by hand", INSTRUCTORS, ResultSerializer, body=PointsSerializer)
    def put(self, attempt_id: UUID) -> Json:
        attempt = self.attempt(attempt_id)
        disputes.override_score(attempt, self.body["points"], self.body["comment"], by=self.request.user)
        return result_of(attempt)
