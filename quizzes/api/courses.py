from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from quizzes.access import ANYONE, INSTRUCTORS, STAFF, course_ids, membership, require_whole_account
from quizzes.api.endpoint import Endpoint, operation
from quizzes.api.fields import Shape
from quizzes.join_codes import course_to_join
from quizzes.kinds.values import Json
from quizzes.models import Membership, Role
from quizzes.refusal import Refusal
from quizzes.services.copying.course import start_copy
from quizzes.services.courses import create_course, edit_course, join_by_link
from quizzes.views.local_time import zone_choices


class CourseSerializer(Shape):
    id = serializers.IntegerField(read_only=True)
    title = serializers.CharField(max_length=200)
    time_zone = serializers.CharField(default="UTC", max_length=64, help_text="Such as Europe/Paris.")

    def validate_time_zone(self, name: str) -> str:
        if name not in dict(zone_choices()):
            raise serializers.ValidationError(_("Give a zone by its name, such as Europe/Paris."))
        return name


class OwnCourseSerializer(CourseSerializer):
    role = serializers.ChoiceField(Role.values, help_text="Yours.")


class CourseFilter(Shape):
    role = serializers.ChoiceField(Role.values, required=False)


class JoinSerializer(Shape):
    code = serializers.CharField(max_length=300, help_text="The course's join link, or its last part.")


class CopySerializer(Shape):
    title = serializers.CharField(max_length=200)
    days = serializers.IntegerField(default=0, min_value=-3660, max_value=3660, help_text="Moves every date.")


class CopyingSerializer(Shape):
    id = serializers.IntegerField(help_text="Of the copy, which can be reached once the job is done.")
    job = serializers.IntegerField()


class TopicSerializer(Shape):
    id = serializers.IntegerField()
    title = serializers.CharField()


def _as_json(member: Membership) -> Json:
    course = member.course
    return {"id": course.pk, "title": course.title, "time_zone": course.time_zone, "role": member.role}


class Courses(Endpoint):
    keeps_to_the_course = ("GET",)

    @operation("List your courses", (), OwnCourseSerializer(many=True), query=CourseFilter)
    def get(self) -> Any:
        user = self.request.user
        own = user.memberships.filter(course__in=course_ids(user), **self.query)
        return [_as_json(each) for each in own.select_related("course").order_by("course")]

    @operation("Create a course", (), OwnCourseSerializer, 201, body=CourseSerializer)
    def post(self) -> Json:
        """For those whom the site's owner has made instructors."""
        course = create_course(self.request.user, **self.body)
        return _as_json(membership(self.request.user, course.pk, ANYONE))


class Join(Endpoint):
    @operation("Join a course as a student", (), OwnCourseSerializer, body=JoinSerializer)
    def post(self) -> Json:
        code = self.body["code"].rstrip("/").rpartition("/")[2]
        if not (course := course_to_join(self.request, code)):
            raise Refusal(_("This link no longer works. Ask your instructor for a new one."), status=400)
        join_by_link(course, self.request.user)
        return _as_json(membership(self.request.user, course.pk, ANYONE))


class OneCourse(Endpoint):
    @operation("Read a course", ANYONE, OwnCourseSerializer)
    def get(self, course_id: int) -> Json:
        self.course(course_id)
        return _as_json(self.member)

    @operation("Change a course's settings", INSTRUCTORS, OwnCourseSerializer, body=CourseSerializer)
    def patch(self, course_id: int) -> Json:
        course = self.course(course_id)
        edit_course(course, **{"title": course.title, "time_zone": course.time_zone} | self.body)
        course.refresh_from_db()
        return _as_json(self.member)


class Copies(Endpoint):
    @operation("Copy a course", INSTRUCTORS, CopyingSerializer, 202, body=CopySerializer)
    def post(self, course_id: int) -> Json:
        """Its notes, bank, quizzes and grading scheme, without its people."""
        course = self.course(course_id)
        require_whole_account(self.request.user)
        job = start_copy(course, self.request.user, **self.body)
        return {"id": job.arguments["copy_id"], "job": job.pk}


class Topics(Endpoint):
    @operation("List a course's topics", STAFF, TopicSerializer(many=True))
    def get(self, course_id: int) -> Any:
        return self.course(course_id).topics.all()
