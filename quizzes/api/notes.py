from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.response import Response

from quizzes.access import INSTRUCTORS, STAFF, find, membership
from quizzes.api.endpoint import Endpoint, TokenRequest, answers, valid
from quizzes.models import Concept, Job, Note
from quizzes.notes.layouts import LAYOUT_LABELS
from quizzes.services.notes import add_note, read_upload


class UploadSerializer(serializers.Serializer[Any]):
    file = serializers.FileField()
    layout = serializers.ChoiceField(
        list(LAYOUT_LABELS), required=False, help_text="Default: found from the file."
    )
    swap = serializers.BooleanField(default=False, help_text="Exchange each card's front and back.")


class NoteSerializer(serializers.ModelSerializer[Note]):
    class Meta:
        model = Note
        fields = read_only_fields = ["id", "name", "job"]


class JobSerializer(serializers.ModelSerializer[Job]):
    error = serializers.SerializerMethodField()

    class Meta:
        model = Job
        fields = read_only_fields = ["id", "state", "progress", "stage", "error", "report"]

    def get_error(self, job: Job) -> str | None:
        return job.error or None


class FlagSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField()
    blocks = serializers.BooleanField()
    message = serializers.CharField()
    other = serializers.IntegerField(required=False, help_text="The concept that it is about.")


class ConceptSerializer(serializers.ModelSerializer[Concept]):
    file = serializers.CharField()
    topic = serializers.CharField(source="topic.title")
    aliases = serializers.ListField(child=serializers.CharField())
    flags = FlagSerializer(many=True, source="open_flags")
    held_back = serializers.BooleanField(source="is_held_back")

    class Meta:
        model = Concept
        fields = ["id", "front", "back", "aliases", "topic", "note", "file", "line", "flags", "held_back"]


class Notes(Endpoint):
    parser_classes = [MultiPartParser]

    @extend_schema(summary="Upload notes", request=UploadSerializer, responses=answers(NoteSerializer, 202))
    def post(self, request: TokenRequest, course_id: int) -> Response:
        """The job stores the concepts and generates their questions. A changed file updates its note."""
        course = membership(request.user, course_id, INSTRUCTORS).course
        options = valid(UploadSerializer, request)
        upload = options.pop("file")
        if len(request.FILES.getlist("file")) > 1:
            raise serializers.ValidationError({"file": "Send one file a request."})
        note, _is_new = add_note(course, upload.name, read_upload(upload), **options)
        return Response(NoteSerializer(note).data, status=202)


class OneJob(Endpoint):
    @extend_schema(summary="Follow a job", responses=answers(JobSerializer))
    def get(self, request: TokenRequest, job_id: int) -> Response:
        job, _member = find(request.user, Job.objects.all(), job_id, STAFF)
        return Response(JobSerializer(job).data)


class Concepts(Endpoint):
    @extend_schema(summary="List a course's concepts", responses=answers(ConceptSerializer(many=True)))
    def get(self, request: TokenRequest, course_id: int) -> Response:
        course = membership(request.user, course_id, STAFF).course
        concepts = Concept.objects.visible().filter(course=course).with_origin()
        return self.listing(concepts, ConceptSerializer)
