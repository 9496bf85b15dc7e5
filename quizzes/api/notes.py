from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser

from quizzes.access import INSTRUCTORS, STAFF
from quizzes.api.endpoint import Endpoint, TokenRequest, operation
from quizzes.api.fields import Shape, an_id, named
from quizzes.models import Job, JobKind, JobState, Note
from quizzes.notes.layouts import LAYOUT_LABELS
from quizzes.refusal import Refusal
from quizzes.services.notes import add_note, approve_note, delete_note, read_again, read_upload


class UploadSerializer(serializers.Serializer[Any]):
    file = serializers.FileField()
    layout = serializers.ChoiceField(
        list(LAYOUT_LABELS), required=False, help_text="Default: found from the file."
    )
    swap = serializers.BooleanField(default=False, help_text="Exchange each card's front and back.")
    preview = serializers.BooleanField(default=False, help_text="Only read it, and wait for approval.")


class ReadingSerializer(Shape):
    layout = serializers.ChoiceField(list(LAYOUT_LABELS), allow_blank=True, default="")
    swap = serializers.BooleanField(default=False)
    replaces = an_id(default=None, allow_null=True, help_text="The note that it is a new version of.")


class NoteSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField(allow_blank=True)
    job = serializers.IntegerField(source="job_id", allow_null=True)
    is_ready = serializers.BooleanField(help_text="Its concepts and questions are in the course.")
    awaits_approval = serializers.BooleanField(help_text="Its preview can be read.")
    card_count = serializers.IntegerField()
    error = serializers.SerializerMethodField()

    def get_error(self, note: Note) -> str | None:
        return (note.job and note.job.error) or None


class ReadNoteSerializer(NoteSerializer):
    report = serializers.DictField(
        help_text="The `layout` found, `skipped` lines, a new version's `changes`, a preview's `cards`."
    )


class JobSerializer(serializers.ModelSerializer[Job]):
    error = serializers.SerializerMethodField()

    class Meta:
        model = Job
        fields = read_only_fields = ["id", "kind", "state", "progress", "stage", "error", "report"]

    def get_error(self, job: Job) -> str | None:
        return job.error or None


class JobFilter(Shape):
    state = serializers.ChoiceField(JobState.values, required=False)
    kind = serializers.ChoiceField(JobKind.values, required=False)


def one_file(request: TokenRequest) -> tuple[str, bytes]:
    """Its name and content."""
    upload, *others = request.FILES.getlist("file")
    if others:
        raise serializers.ValidationError({"file": "Send one file a request."})
    return upload.name, read_upload(upload)


_NOTES = Note.objects.select_related("job")


class Notes(Endpoint):
    parser_classes = [MultiPartParser]

    @operation("List a course's notes", STAFF, NoteSerializer(many=True))
    def get(self, course_id: int) -> Any:
        return _NOTES.filter(course=self.course(course_id))

    @operation("Upload notes", INSTRUCTORS, NoteSerializer, 202, body=UploadSerializer)
    def post(self, course_id: int) -> Note:
        """The job stores the concepts and generates their questions. A changed file updates its note."""
        course = self.course(course_id)
        options = {name: value for name, value in self.body.items() if name != "file"}
        return add_note(course, *one_file(self.request), **options)[0]


class OneNote(Endpoint):
    @operation("Read a note", STAFF, ReadNoteSerializer)
    def get(self, note_id: int) -> Note:
        return self.find(_NOTES, note_id)

    @operation("Delete a note", INSTRUCTORS)
    def delete(self, note_id: int) -> None:
        """With its concepts and questions. Attempts keep what they showed."""
        delete_note(self.find(_NOTES, note_id))


class ReadAgain(Endpoint):
    @operation("Preview a note another way", INSTRUCTORS, NoteSerializer, 202, body=ReadingSerializer)
    def post(self, note_id: int) -> Note:
        note = self.find(_NOTES, note_id)
        others = note.course.notes.filter(is_ready=True, library_topic="")
        replaces = named(others, self.body, "replaces")
        read_again(note, layout=self.body["layout"], swap=self.body["swap"], replaces=replaces)
        return _NOTES.get(pk=note_id)


class Approve(Endpoint):
    @operation("Approve a note's preview", INSTRUCTORS, NoteSerializer, 202)
    def post(self, note_id: int) -> Note:
        approve_note(self.find(_NOTES, note_id))
        note = _NOTES.get(pk=note_id)
        if note.job and note.job.kind == JobKind.PREVIEW_NOTE:
            raise Refusal(note.job.error or _("Its preview is not ready. Wait for its job."))
        return note


class Jobs(Endpoint):
    @operation("List a course's jobs", STAFF, JobSerializer(many=True), query=JobFilter)
    def get(self, course_id: int) -> Any:
        return self.course(course_id).jobs.filter(**self.query)


class OneJob(Endpoint):
    @operation("Follow a job", STAFF, JobSerializer)
    def get(self, job_id: int) -> Job:
        return self.find(Job.objects.all(), job_id)
