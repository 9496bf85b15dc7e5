from django.db import models
from django.urls import reverse

from quizzes.models.course import Course
from quizzes.models.job import Job


class NoteManager(models.Manager["Note"]):
    def get_queryset(self) -> models.QuerySet["Note"]:
        return super().get_queryset().defer("content", "skipped")


class Note(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="notes")
    name = models.CharField(max_length=255)
    content = models.BinaryField()
    digest = models.CharField(max_length=64)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    # Concepts and questions are written in batches, and all appear when this turns true.
    is_ready = models.BooleanField(default=False)
    skipped = models.JSONField(default=list)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = NoteManager()

    class Meta:
        base_manager_name = "objects"
        constraints = [
            models.UniqueConstraint(fields=["course", "digest"], name="each_file_once_in_a_course")
        ]

    def get_absolute_url(self) -> str:
        return reverse("note", args=[self.pk])


class Topic(models.Model):
    TITLE_LENGTH = 200

    course = models.ForeignKey(Course, models.CASCADE, related_name="topics")
    title = models.CharField(max_length=TITLE_LENGTH)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["course", "title"], name="each_topic_once_in_a_course")
        ]


class ConceptQuerySet(models.QuerySet["Concept"]):
    def visible(self) -> "ConceptQuerySet":
        return self.filter(note__is_ready=True)

    def with_origin(self) -> "ConceptQuerySet":
        """Adds `file` and the topic, without loading the note's bytes for every row."""
        return self.select_related("topic").annotate(file=models.F("note__name"))


class Concept(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="concepts")
    note = models.ForeignKey(Note, models.CASCADE, related_name="concepts")
    topic = models.ForeignKey(Topic, models.RESTRICT, related_name="concepts")
    line = models.PositiveIntegerField()
    front = models.TextField()
    back = models.TextField()
    aliases = models.JSONField(default=list)
    flags = models.JSONField(default=list)
    is_held_back = models.BooleanField(default=False)
    # The card as it was read, which edits leave alone.
    card_front = models.TextField()
    card_back = models.TextField()
    needs_questions = models.BooleanField(default=True)

    objects = ConceptQuerySet.as_manager()

    def get_absolute_url(self) -> str:
        return reverse("concept", args=[self.pk])

    @property
    def is_edited(self) -> bool:
        return (self.front, self.back) != (self.card_front, self.card_back)

    @property
    def has_blocking_flag(self) -> bool:
        return any(flag["blocks"] for flag in self.flags)
