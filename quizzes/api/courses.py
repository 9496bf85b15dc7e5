from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.response import Response

from quizzes.access import ANYONE, course_ids, membership, quizzes_seen_by
from quizzes.api.endpoint import Endpoint, TokenRequest, answers, valid
from quizzes.models import Course, Quiz
from quizzes.services.courses import create_course


class CourseSerializer(serializers.ModelSerializer[Course]):
    class Meta:
        model = Course
        fields = ["id", "title"]


class QuizSerializer(serializers.ModelSerializer[Quiz]):
    class Meta:
        model = Quiz
        fields = read_only_fields = ["id", "title", "state", "minutes", "attempts_allowed"]


class Courses(Endpoint):
    keeps_to_the_course = ("GET",)

    @extend_schema(summary="List your courses", responses=answers(CourseSerializer(many=True)))
    def get(self, request: TokenRequest) -> Response:
        return self.listing(Course.objects.filter(pk__in=course_ids(request.user)), CourseSerializer)

    @extend_schema(
        summary="Create a course", request=CourseSerializer, responses=answers(CourseSerializer, 201)
    )
    def post(self, request: TokenRequest) -> Response:
        course = create_course(request.user, valid(CourseSerializer, request)["title"])
        return Response(CourseSerializer(course).data, status=201)


class Quizzes(Endpoint):
    @extend_schema(summary="List a course's quizzes", responses=answers(QuizSerializer(many=True)))
    def get(self, request: TokenRequest, course_id: int) -> Response:
        return self.listing(quizzes_seen_by(membership(request.user, course_id, ANYONE)), QuizSerializer)
