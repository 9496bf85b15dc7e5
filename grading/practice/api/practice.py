from random import Random
from typing import Any
from uuid import UUID

from django.db.models import Q
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.response import Response

from grading.api.attempts import AskedSerializer
from grading.models import Exercise, Way
from grading.practice.access import find_exercise, find_practice
from grading.practice.paper import questions_in
from grading.practice.progress import frequent_mistakes, mastery_by_topic
from grading.practice.services.answering import answer_exercise, mark_own, require_allowed
from grading.practice.services.asking import another_like, next_exercise
from grading.practice.services.opening import Practice
from grading.practice.views.overview import MISTAKES_SHOWN
from quizzes.access import ANYONE, course_ids, private_courses
from quizzes.api.endpoint import Endpoint, TokenRequest, answers, operation, valid
from quizzes.api.fields import TextSerializer
from quizzes.api.question_json import ValueSerializer
from quizzes.decimal_mark import decimal_mark
from quizzes.ids import DIGITS
from quizzes.models import Course
from quizzes.refusal import Refusal
from quizzes.services.questions import report_question


class PlaceSerializer(serializers.ModelSerializer[Course]):
    private = serializers.BooleanField(source="is_private", help_text="Your own notes.")

    class Meta:
        model = Course
        fields = read_only_fields = ["id", "title", "private"]


class NextSerializer(serializers.Serializer[Any]):
    way = serializers.ChoiceField(
        Way.values, required=False, help_text="Default: today, or drill for a topic."
    )
    topic = serializers.IntegerField(required=False, allow_null=True, min_value=0, max_value=10**DIGITS)


class VerdictSerializer(serializers.Serializer[Any]):
    right = serializers.BooleanField()


class PractisedSerializer(AskedSerializer):
    credit = serializers.FloatField(required=False, allow_null=True)
    self_marked = serializers.BooleanField(required=False)


class ExerciseSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    state = serializers.ChoiceField(["open", "waiting", "marked"], help_text="It waits for your own verdict.")
    credit = serializers.FloatField(allow_null=True)
    questions = PractisedSerializer(many=True, help_text="One, or one for each part of a problem.")


class MasterySerializer(serializers.Serializer[Any]):
    topic = serializers.IntegerField(source="topic.pk")
    title = serializers.CharField(source="topic.title")
    mastery = serializers.FloatField(source="share", help_text="From 0 to 1.")
    total = serializers.IntegerField(help_text="Concepts and calculations.")
    met = serializers.IntegerField()
    missed = serializers.IntegerField()
    due = serializers.IntegerField()


class MistakeMadeSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    count = serializers.IntegerField()
    is_mended = serializers.BooleanField(help_text="The last answer was right.")
    feedback = serializers.CharField(allow_blank=True)


def _response(practice: Practice, exercise: Exercise) -> Response:
    state = "open" if exercise.answered_at is None else "waiting" if exercise.credit is None else "marked"
    questions = questions_in(exercise, practice.limits)
    return Response({"id": exercise.pk, "state": state, "credit": exercise.credit, "questions": questions})


class Places(Endpoint):
    keeps_to_the_course = ("GET",)

    @extend_schema(summary="List where you can practise", responses=answers(PlaceSerializer(many=True)))
    def get(self, request: TokenRequest) -> Response:
        mine = Q(pk__in=course_ids(request.user)) | Q(pk__in=private_courses(request.user))
        return self.listing(Course.objects.filter(mine), PlaceSerializer)


class Next(Endpoint):
    @extend_schema(
        summary="Get the next practice question",
        request=NextSerializer,
        responses=answers(ExerciseSerializer),
    )
    def post(self, request: TokenRequest, course_id: int) -> Response:
        """The same one until it is answered. With nothing to ask, a 409 says why."""
        practice = find_practice(request.user, course_id)
        asked = valid(NextSerializer, request)
        topic = (
            None
            if asked.get("topic") is None
            else get_object_or_404(practice.course.topics, pk=asked["topic"])
        )
        way = asked.get("way", Way.DRILL if topic else Way.TODAY)
        return _response(practice, next_exercise(practice, way, topic, Random()))


class OneExercise(Endpoint):
    @extend_schema(summary="Read a practice question", responses=answers(ExerciseSerializer))
    def get(self, request: TokenRequest, exercise_id: UUID) -> Response:
        exercise, practice = find_exercise(request.user, exercise_id)
        require_allowed(practice, exercise)
        return _response(practice, exercise)


class AnswerExercise(Endpoint):
    @extend_schema(
        summary="Answer a practice question", request=ValueSerializer, responses=answers(ExerciseSerializer)
    )
    def post(self, request: TokenRequest, exercise_id: UUID) -> Response:
        """A problem takes a list of its parts' values. Null gives up. Unreadable text leaves it open."""
        exercise, practice = find_exercise(request.user, exercise_id)
        value = valid(ValueSerializer, request)["value"]
        values = [None] * exercise.part_count if value is None else [value]
        if exercise.part_count > 1 and isinstance(value, list):
            values = value
        answer_exercise(practice, exercise, values, decimal_mark=decimal_mark(request))
        return _response(practice, exercise)


class Verdict(Endpoint):
    @extend_schema(
        summary="Say whether your typed answer was right",
        request=VerdictSerializer,
        responses=answers(ExerciseSerializer),
    )
    def post(self, request: TokenRequest, exercise_id: UUID) -> Response:
        exercise, practice = find_exercise(request.user, exercise_id)
        mark_own(practice, exercise, was_right=valid(VerdictSerializer, request)["right"])
        return _response(practice, exercise)


class Another(Endpoint):
    @extend_schema(
        summary="Get another question like it", request=None, responses=answers(ExerciseSerializer)
    )
    def post(self, request: TokenRequest, exercise_id: UUID) -> Response:
        exercise, practice = find_exercise(request.user, exercise_id)
        return _response(practice, another_like(practice, exercise, Random()))


class MasteryByTopic(Endpoint):
    @extend_schema(summary="List your mastery of each topic", responses=answers(MasterySerializer(many=True)))
    def get(self, request: TokenRequest, course_id: int) -> Response:
        practice = find_practice(request.user, course_id)
        practice.require_no_exam()
        return self.listing(mastery_by_topic(practice), MasterySerializer)


class Mistakes(Endpoint):
    @operation("List your most frequent mistakes", ANYONE, MistakeMadeSerializer(many=True))
    def get(self, course_id: int) -> Any:
        practice = find_practice(self.request.user, course_id)
        practice.require_no_exam()
        return frequent_mistakes(practice, MISTAKES_SHOWN)


class ReportExercise(Endpoint):
    @operation("Report a practice question", ANYONE, body=TextSerializer)
    def post(self, exercise_id: UUID) -> None:
        exercise, practice = find_exercise(self.request.user, exercise_id)
        require_allowed(practice, exercise)
        if not (exercise.question_id and practice.member):
            raise Refusal(_("This question is gone, or from your own notes, so nobody would read a report."))
        report_question(exercise.question_id, self.request.user, self.body["text"])
