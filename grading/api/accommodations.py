from dataclasses import fields
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.response import Response

from grading.services.accommodations import Grant, accommodate
from quizzes.access import INSTRUCTORS, STAFF
from quizzes.api.endpoint import Endpoint, operation
from quizzes.api.fields import Shape, an_id, named, quiz_time
from quizzes.kinds.values import Json
from quizzes.models import Accommodation, Role
from quizzes.quiz_settings import MAX_ATTEMPTS, MAX_DAYS, MAX_MINUTES


def _amount(most: int, **options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(required=False, allow_null=True, min_value=0, max_value=most, **options)


class AccommodationSerializer(Shape):
    """For a `person` or a `group`. A null leaves that to a wider accommodation, and 0 overrules one."""

    person = an_id(required=False, allow_null=True)
    group = an_id(required=False, allow_null=True)
    quiz = an_id(required=False, allow_null=True, help_text="Null is every quiz.")
    extra_percent = _amount(1000, help_text="Of the time limit: 50 is time and a half.")
    extra_minutes = _amount(MAX_MINUTES)
    extra_attempts = _amount(MAX_ATTEMPTS)
    extra_days = _amount(MAX_DAYS, help_text="It closes so much later, with no penalty.")
    opens_at = quiz_time()
    closes_at = quiz_time()


class AccommodationFilter(Shape):
    person = an_id(source="member", required=False)
    group = an_id(required=False)
    quiz = an_id(required=False)


class Accommodations(Endpoint):
    @operation("List accommodations", STAFF, AccommodationSerializer(many=True), query=AccommodationFilter)
    def get(self, course_id: int) -> Response:
        course = self.course(course_id)
        held = Accommodation.objects.filter(Q(member__in=course.memberships.all()) | Q(group__course=course))
        page = [
            vars(each) | {"person": each.member_id, "group": each.group_id, "quiz": each.quiz_id}
            for each in self.page(held.filter(**self.query))
        ]
        return self.paged(page, AccommodationSerializer)

    @operation("Set an accommodation", INSTRUCTORS, AccommodationSerializer, body=AccommodationSerializer)
    def put(self, course_id: int) -> Json:
        """It replaces the one that they had for that quiz, so one that grants nothing removes it."""
        course, asked = self.course(course_id), self.body
        person = named(course.memberships.filter(role=Role.STUDENT), asked, "person")
        group = named(course.groups.all(), asked, "group")
        if not (who := person or group) or (person and group):
            raise serializers.ValidationError(_("Give either a `person` or a `group`."))
        grant = Grant(**{each.name: asked.get(each.name) for each in fields(Grant)})
        accommodate(who, named(course.quizzes.all(), asked, "quiz"), grant, **self.by_now)
        return asked
