from typing import Any

from rest_framework import serializers

from grading.services import groups
from quizzes.access import INSTRUCTORS, STAFF
from quizzes.api.endpoint import Endpoint, operation
from quizzes.api.fields import CountSerializer, Shape, all_named, an_id, ids, named, texts
from quizzes.kinds.values import Json
from quizzes.models import Group, Role


class GroupSerializer(Shape):
    id = serializers.IntegerField(read_only=True)
    title = serializers.CharField(max_length=100)


class AssignmentSerializer(Shape):
    group = an_id(allow_null=True, help_text="Null takes them out of their groups.")
    people = ids(default=list)
    names = texts(default=list, max_length=10_000, help_text="User names, student numbers or full names.")


class Groups(Endpoint):
    @operation("List a course's groups", STAFF, GroupSerializer(many=True))
    def get(self, course_id: int) -> Any:
        return self.course(course_id).groups.all()

    @operation("Add a group", INSTRUCTORS, GroupSerializer, 201, body=GroupSerializer)
    def post(self, course_id: int) -> Group:
        return groups.name_group(self.course(course_id), self.body["title"])


class OneGroup(Endpoint):
    @operation("Rename a group", INSTRUCTORS, GroupSerializer, body=GroupSerializer)
    def patch(self, group_id: int) -> Group:
        group = self.find(Group.objects.all(), group_id)
        return groups.name_group(self.member.course, self.body.get("title", group.title), group)

    @operation("Delete a group", INSTRUCTORS)
    def delete(self, group_id: int) -> None:
        """Its students stay in the course, on the usual dates."""
        groups.delete_group(self.find(Group.objects.all(), group_id), **self.by_now)


class Assign(Endpoint):
    @operation("Move students to a group", INSTRUCTORS, CountSerializer, body=AssignmentSerializer)
    def post(self, course_id: int) -> Json:
        course, asked = self.course(course_id), self.body
        by_id = all_named(course.memberships.filter(role=Role.STUDENT), asked["people"], "people")
        chosen = {*by_id, *groups.students_named(course, "\n".join(asked["names"]))}
        return {
            "count": groups.assign(course, chosen, named(course.groups.all(), asked, "group"), **self.by_now)
        }
