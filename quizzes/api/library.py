"""The built-in course."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from quizzes.access import INSTRUCTORS
from quizzes.api.endpoint import Endpoint, operation
from quizzes.api.fields import Shape, ids, texts
from quizzes.kinds.values import Json
from quizzes.library.course import topics
from quizzes.services.library import add_topics


class BuiltInTopicSerializer(Shape):
    id = serializers.CharField()
    title = serializers.CharField()
    concept_count = serializers.IntegerField()
    in_course = serializers.BooleanField()


class TopicChoiceSerializer(Shape):
    topics = texts(required=False, max_length=100, help_text="Their ids. Default: all.")


class JobsSerializer(Shape):
    jobs = ids(help_text="One for each topic that the course did not have yet.")


class Library(Endpoint):
    @operation("List the built-in course's topics", INSTRUCTORS, BuiltInTopicSerializer(many=True))
    def get(self, course_id: int) -> Any:
        present = set(self.course(course_id).notes.values_list("library_topic", flat=True))
        return [
            {
                "id": each.id,
                "title": each.title,
                "concept_count": len(each.concepts),
                "in_course": each.id in present,
            }
            for each in topics()
        ]

    @operation(
        "Add topics of the built-in course", INSTRUCTORS, JobsSerializer, 202, body=TopicChoiceSerializer
    )
    def post(self, course_id: int) -> Json:
        course, known = self.course(course_id), [each.id for each in topics()]
        chosen = self.body.get("topics", known)
        if not set(chosen) <= set(known):
            raise serializers.ValidationError({"topics": _("The topics are: %s.") % ", ".join(known)})
        return {"jobs": [job.pk for job in add_topics(course, chosen)]}
