"""The evidence about an attempt, and what its student asks or reports."""

from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from rest_framework import serializers

from grading.api.endpoint import AttemptEndpoint
from grading.api.results import ResultSerializer, result_of
from grading.history import refused_saves, timeline
from grading.models import Outcome, RegradeRequest
from grading.services import disputes
from quizzes.access import ANYONE, INSTRUCTORS, STAFF
from quizzes.api.endpoint import Endpoint, operation
from quizzes.api.fields import Shape, TextSerializer, all_named, ids
from quizzes.api.question_json import ValueSerializer
from quizzes.kinds.values import Json
from quizzes.services.questions import report_question


class SaveSerializer(ValueSerializer):
    id = serializers.IntegerField()
    position = serializers.IntegerField()
    outcome = serializers.ChoiceField(Outcome.values)
    given_at = serializers.DateTimeField(help_text="As the browser claims.")
    received_at = serializers.DateTimeField()


class MomentSerializer(Shape):
    at = serializers.DateTimeField()
    what = serializers.CharField()
    save = SaveSerializer(allow_null=True)  # type: ignore[assignment]


class AcceptanceSerializer(Shape):
    saves = ids(min_length=1)


class ComplaintSerializer(TextSerializer):
    position = serializers.IntegerField(min_value=1, max_value=10_000)


class RegradeRequestSerializer(Shape):
    attempt = serializers.UUIDField(source="attempt_id")
    position = serializers.IntegerField()
    text = serializers.CharField()
    asked_at = serializers.DateTimeField()
    reply = serializers.CharField(allow_blank=True)
    answered_at = serializers.DateTimeField(allow_null=True)


class RegradeRequestFilter(Shape):
    answered = serializers.BooleanField(required=False)


class Timeline(AttemptEndpoint):
    @operation("List all that happened to an attempt", STAFF, MomentSerializer(many=True))
    def get(self, attempt_id: UUID) -> Any:
        return timeline(self.attempt(attempt_id))


class LateSaves(AttemptEndpoint):
    @operation("List answers that came too late", ANYONE, SaveSerializer(many=True))
    def get(self, attempt_id: UUID) -> Any:
        return refused_saves(self.attempt(attempt_id))

    @operation("Accept late answers", INSTRUCTORS, ResultSerializer, body=AcceptanceSerializer)
    def post(self, attempt_id: UUID) -> Json:
        attempt = self.attempt(attempt_id)
        saves = all_named(attempt.saves.filter(outcome=Outcome.LATE), self.body["saves"], "saves")
        disputes.accept_late_saves(attempt, list(saves), by=self.request.user)
        return result_of(attempt)


class ReportQuestion(AttemptEndpoint):
    @operation("Report a question in your attempt", ANYONE, body=ComplaintSerializer)
    def post(self, attempt_id: UUID) -> None:
        answer = get_object_or_404(self.own_attempt(attempt_id).answers, position=self.body["position"])
        report_question(answer.variant.question_id, self.request.user, self.body["text"])


class Requests(AttemptEndpoint):
    @operation("List an attempt's regrade requests", ANYONE, RegradeRequestSerializer(many=True))
    def get(self, attempt_id: UUID) -> Any:
        return self.attempt(attempt_id).requests.all()

    @operation("Ask for a regrade", ANYONE, RegradeRequestSerializer, 201, body=ComplaintSerializer)
    def post(self, attempt_id: UUID) -> RegradeRequest:
        """Of your own attempt. Asking again before the reply replaces the text."""
        disputes.ask_for_regrade(attempt := self.own_attempt(attempt_id), **self.body)
        return attempt.requests.filter(position=self.body["position"]).latest("pk")


class Reply(AttemptEndpoint):
    @operation("Reply to a regrade request", STAFF, RegradeRequestSerializer, body=TextSerializer)
    def post(self, attempt_id: UUID, position: int) -> RegradeRequest:
        attempt = self.attempt(attempt_id)
        disputes.reply_to_request(attempt, position, self.body["text"], **self.by_now)
        return attempt.requests.filter(position=position).exclude(answered_at=None).latest("pk")


class RequestsInQuiz(Endpoint):
    @operation(
        "List a quiz's regrade requests",
        STAFF,
        RegradeRequestSerializer(many=True),
        query=RegradeRequestFilter,
    )
    def get(self, quiz_id: int) -> Any:
        requests = RegradeRequest.objects.filter(attempt__quiz=self.quiz(quiz_id))
        return requests.filter(answered_at__isnull=not self.query["answered"]) if self.query else requests
