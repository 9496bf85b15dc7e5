from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework import serializers

from quizzes.access import INSTRUCTORS, STAFF
from quizzes.api.endpoint import Endpoint, operation
from quizzes.api.fields import Shape, an_id, named, search, texts
from quizzes.kinds.values import Json
from quizzes.models import Concept, Topic
from quizzes.services.concept_fixes import FIXES, fix_concept
from quizzes.services.concepts import edit_concept
from quizzes.views.concepts import SHOWN, concepts_found


class FlagSerializer(Shape):
    kind = serializers.CharField()
    blocks = serializers.BooleanField()
    message = serializers.CharField()
    other = serializers.IntegerField(required=False, help_text="The concept that it is about.")


class CardSerializer(Shape):
    front = serializers.CharField(max_length=20_000)
    back = serializers.CharField(max_length=100_000)
    aliases = serializers.ListField(child=serializers.CharField(max_length=2000), max_length=200)
    topic = serializers.CharField(max_length=Topic.TITLE_LENGTH, help_text="Its title.")


class ConceptSerializer(Shape):
    id = serializers.IntegerField()
    front = serializers.CharField()
    back = serializers.CharField()
    aliases = texts()
    topic = serializers.CharField(source="topic.title")
    note = serializers.IntegerField(source="note_id")
    file = serializers.CharField()
    line = serializers.IntegerField()
    flags = FlagSerializer(many=True, source="open_flags")
    held_back = serializers.BooleanField(source="is_held_back")
    dropped = serializers.BooleanField(source="is_dropped")


class ConceptFilter(Shape):
    q = search()
    note = an_id(required=False)
    topic = an_id(required=False)
    show = serializers.ChoiceField([name for name in SHOWN if name], required=False)


class FixSerializer(Shape):
    fix = serializers.ChoiceField(
        FIXES,
        help_text="`keep` overrules its flags, and `use-checked` takes the built-in course's definition. "
        "`merge-here` keeps this concept, and `merge-there` the other.",
    )
    other = an_id(required=False, help_text="For `keep-both` and the merges.")


def _concepts() -> QuerySet[Concept]:
    return Concept.objects.stored().with_origin()


class Concepts(Endpoint):
    @operation("List a course's concepts", STAFF, ConceptSerializer(many=True), query=ConceptFilter)
    def get(self, course_id: int) -> Any:
        return (
            concepts_found(self.course(course_id).pk, self.query)
            .filter(**self.filters("topic"))
            .with_origin()
        )


class OneConcept(Endpoint):
    @operation("Read a concept", STAFF, ConceptSerializer)
    def get(self, concept_id: int) -> Concept:
        return self.find(_concepts(), concept_id)

    @operation("Edit a concept", INSTRUCTORS, ConceptSerializer, body=CardSerializer)
    def patch(self, concept_id: int) -> Concept:
        """A job then writes its questions again."""
        concept = self.find(_concepts(), concept_id)
        held: Json = {name: getattr(concept, name) for name in ("front", "back", "aliases")}
        edit_concept(concept, **held | {"topic": concept.topic.title} | self.body)
        return concept


class Fix(Endpoint):
    @operation("Keep, drop or merge a concept", INSTRUCTORS, ConceptSerializer, body=FixSerializer)
    def post(self, concept_id: int) -> Concept:
        concept = self.find(_concepts(), concept_id)

        def other() -> Concept:
            others = _concepts().filter(course=concept.course_id).exclude(pk=concept_id)
            if (found := named(others, self.body, "other")) is None:
                raise serializers.ValidationError({"other": _("This fix needs a second concept.")})
            return found

        return fix_concept(concept, self.body["fix"], other)
