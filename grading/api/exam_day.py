"""While a quiz is sat: flags, who is where, and giving time."""

from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.response import Response

from grading.api.endpoint import AttemptEndpoint
from grading.api.results import ResultSerializer, TermsSerializer, result_of
from grading.models import Attempt, Outage
from grading.services import outages
from grading.services.saving import flag_answer
from grading.services.timing import MOST_MINUTES_GIVEN, add_time, end_attempt, reopen
from grading.watching import STATES, Watch
from quizzes.access import ANYONE, INSTRUCTORS, STAFF
from quizzes.api.endpoint import Endpoint, operation
from quizzes.api.fields import CountSerializer, Shape, an_id
from quizzes.kinds.values import Json
from quizzes.refusal import Refusal
from quizzes.terms import course_accommodations, terms_for


class MinutesSerializer(Shape):
    minutes = serializers.IntegerField(min_value=1, max_value=MOST_MINUTES_GIVEN)


class ProgressSerializer(Shape):
    person = serializers.IntegerField(source="member.pk")
    name = serializers.CharField(source="member.name")
    state = serializers.ChoiceField(STATES)
    attempt = serializers.UUIDField(source="attempt.pk", allow_null=True, help_text="The latest.")
    deadline = serializers.DateTimeField(source="attempt.deadline", allow_null=True)
    answered = serializers.IntegerField()
    questions = serializers.IntegerField()
    last_answer_at = serializers.DateTimeField(allow_null=True)
    terms = TermsSerializer()


class ProgressFilter(Shape):
    state = serializers.ChoiceField(STATES, required=False)
    group = an_id(required=False)


class OutageSerializer(Shape):
    id = serializers.IntegerField(source="outage.pk")
    began_at = serializers.DateTimeField(source="outage.began_at")
    ended_at = serializers.DateTimeField(source="outage.ended_at")
    minutes = serializers.IntegerField()
    attempt_count = serializers.IntegerField()


class SettlingSerializer(Shape):
    give_time_back = serializers.BooleanField(help_text="False dismisses it.")


class Flag(Endpoint):
    @operation("Flag a question to come back to", ANYONE)
    def put(self, attempt_id: UUID, position: int) -> None:
        flag_answer(self.request.user, attempt_id, position, True)

    @operation("Take a flag off", ANYONE)
    def delete(self, attempt_id: UUID, position: int) -> None:
        flag_answer(self.request.user, attempt_id, position, False)


class ClassProgress(Endpoint):
    @operation("List how far each student is", STAFF, ProgressSerializer(many=True), query=ProgressFilter)
    def get(self, quiz_id: int) -> Response:
        quiz = self.quiz(quiz_id)
        watch, held = Watch(quiz, timezone.now()), course_accommodations(quiz.course_id)
        students = self.page(watch.students(self.query.get("state", "")).filter(**self.filters("group")))
        page = [
            vars(each) | {"state": each.state, "terms": terms_for(quiz, each.member, held)}
            for each in watch.progress(students)
        ]
        return self.paged(page, ProgressSerializer)


class TimeForAll(Endpoint):
    @operation("Give time to everyone at work", INSTRUCTORS, CountSerializer, body=MinutesSerializer)
    def post(self, quiz_id: int) -> Json:
        attempts = Attempt.objects.graded().filter(quiz=self.quiz(quiz_id))
        return {"count": add_time(attempts, self.body["minutes"], **self.by_now)}


class TimeForOne(AttemptEndpoint):
    @operation("Give time to an open attempt", INSTRUCTORS, ResultSerializer, body=MinutesSerializer)
    def post(self, attempt_id: UUID) -> Json:
        attempt = self.attempt(attempt_id)
        if not add_time(Attempt.objects.filter(pk=attempt_id), self.body["minutes"], **self.by_now):
            raise Refusal(
                _("This attempt has no deadline, or has ended. One that has ended can be reopened.")
            )
        return result_of(attempt)


class Reopen(AttemptEndpoint):
    @operation("Reopen an attempt", INSTRUCTORS, ResultSerializer, body=MinutesSerializer)
    def post(self, attempt_id: UUID) -> Json:
        """The student goes on from their saved answers, for `minutes` from now."""
        reopen(attempt := self.attempt(attempt_id), self.body["minutes"], **self.by_now)
        return result_of(attempt)


class End(AttemptEndpoint):
    @operation("End a student's attempt", INSTRUCTORS, ResultSerializer)
    def post(self, attempt_id: UUID) -> Json:
        """Its saved answers are graded."""
        end_attempt(attempt := self.attempt(attempt_id), **self.by_now)
        return result_of(attempt)


class Outages(Endpoint):
    @operation("List outages that cost students time", STAFF, OutageSerializer(many=True))
    def get(self, quiz_id: int) -> Any:
        return outages.offers(self.quiz(quiz_id))


class SettleOutage(Endpoint):
    @operation("Settle an outage", INSTRUCTORS, CountSerializer, body=SettlingSerializer)
    def post(self, quiz_id: int, outage_id: int) -> Json:
        quiz, outage = self.quiz(quiz_id), get_object_or_404(Outage, pk=outage_id)
        if self.body["give_time_back"]:
            return {"count": outages.give_time_back(quiz, outage, **self.by_now)}
        outages.settle(quiz, outage)
        return {"count": 0}
