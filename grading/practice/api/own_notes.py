"""Notes that someone keeps for their own practice."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser

from grading.practice.access import find_exercise, find_practice
from grading.practice.services.own_notes import delete_own_note, drop_question, restore_questions
from quizzes.access import private_courses
from quizzes.api.concepts import ConceptSerializer
from quizzes.api.endpoint import Endpoint, operation, valid
from quizzes.api.fields import CountSerializer, Shape
from quizzes.api.notes import NoteSerializer, one_file
from quizzes.kinds.values import Json
from quizzes.models import Note
from quizzes.services.private_notes import add_private_note


class FileSerializer(Shape):
    file = serializers.FileField()


class OwnNoteSerializer(NoteSerializer):
    job = None  # type: ignore[assignment]
    awaits_approval = None  # type: ignore[assignment]
    course = serializers.IntegerField(source="course_id", help_text="The id under which it is practised.")


def _own(view: Endpoint) -> QuerySet[Note]:
    return Note.objects.filter(course__in=private_courses(view.request.user)).select_related("job")


class OwnNotes(Endpoint):
    parser_classes = [MultiPartParser]

    @operation("List your own notes", (), OwnNoteSerializer(many=True))
    def get(self) -> Any:
        return _own(self)

    @operation("Upload notes of your own", (), OwnNoteSerializer, 202, body=FileSerializer)
    def post(self) -> Note:
        """Read it again until it `is_ready` or has an `error`."""
        valid(FileSerializer, self.request)
        return add_private_note(self.request.user, *one_file(self.request))[0]


class OwnNote(Endpoint):
    @operation("Read a note of your own", (), OwnNoteSerializer)
    def get(self, own_note_id: int) -> Note:
        return get_object_or_404(_own(self), pk=own_note_id)

    @operation("Delete a note of your own", ())
    def delete(self, own_note_id: int) -> None:
        note = get_object_or_404(_own(self), pk=own_note_id)
        delete_own_note(find_practice(self.request.user, note.course_id), note)


class Cards(Endpoint):
    @operation("List the cards of your own note", (), ConceptSerializer(many=True))
    def get(self, own_note_id: int) -> Any:
        return get_object_or_404(_own(self), pk=own_note_id).concepts.visible().with_origin()


class Drop(Endpoint):
    @operation("Drop a question from your own notes", ())
    def post(self, exercise_id: UUID) -> None:
        exercise, practice = find_exercise(self.request.user, exercise_id)
        drop_question(practice, exercise)


class Restore(Endpoint):
    @operation("Bring your dropped questions back", (), CountSerializer)
    def post(self) -> Json:
        return {"count": restore_questions(self.request.user)}
