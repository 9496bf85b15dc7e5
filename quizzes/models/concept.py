from django.db import models
from django.db.models import Q
from django.urls import reverse

from quizzes.kinds.values import Json
from quizzes.models.course import Course
from quizzes.models.note import Note


class Topic(models.Model):
    TITLE_LENGTH = 200

    course = models.ForeignKey(Course, models.CASCADE, related_name="topics")
    title = models.CharField(max_length=TITLE_LENGTH)
    calculations = models.JSONField(default=list, help_text="The ids of those that its concepts bring in.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["course", "title"], name="each_topic_once_in_a_course")
        ]


class ConceptQuerySet(models.QuerySet["Concept"]):
    def stored(self) -> "ConceptQuerySet":
        """Dropped ones too."""
        return self.filter(note__is_ready=True)

    def visible(self) -> "ConceptQuerySet":
        return self.stored().filter(is_dropped=False)

    def seen_by_job(self, course_id: int, importing: Note | None) -> "ConceptQuerySet":
        return self.filter(Q(note__is_ready=True) | Q(note=importing), course=course_id, is_dropped=False)

    def flagged(self) -> "ConceptQuerySet":
        return self.filter((~Q(flags=[]) & Q(is_kept=False)) | ~Q(relations=[]))

    def with_origin(self) -> "ConceptQuerySet":
        """Adds `file`, `unit` and the topic, without loading the note's bytes for every row."""
        return self.select_related("topic").annotate(file=models.F("note__name"), unit=models.F("note__unit"))


class Concept(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="concepts")
    note = models.ForeignKey(Note, models.CASCADE, related_name="concepts")
    topic = models.ForeignKey(Topic, models.RESTRICT, related_name="concepts")
    line = models.PositiveIntegerField()
    front = models.TextField()
    back = models.TextField()
    aliases = models.JSONField(default=list)
    # The card as it was read. What differs is the instructor's, and a new version of the note keeps it.
    card_front = models.TextField()
    card_back = models.TextField()
    card_topic = models.CharField(max_length=Topic.TITLE_LENGTH)
    flags = models.JSONField(default=list)
    # Flags about another concept, whose id is their `other`.
    relations = models.JSONField(default=list)
    # The ids of those concepts that the instructor has looked at and wants as well as this one.
    kept_beside = models.JSONField(default=list)
    # The instructor has seen `flags` and finds the card right.
    is_kept = models.BooleanField(default=False)
    is_held_back = models.BooleanField(default=False)
    # Not deleted, so that a new version of the note does not bring it back.
    is_dropped = models.BooleanField(default=False)
    # If that one is deleted, this one comes back.
    merged_into = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    needs_questions = models.BooleanField(default=True)

    objects = ConceptQuerySet.as_manager()

    def get_absolute_url(self) -> str:
        return reverse("concept", args=[self.pk])

    @property
    def is_edited(self) -> bool:
        return (self.front, self.back) != (self.card_front, self.card_back)

    @property
    def open_flags(self) -> list[Json]:
        return [*([] if self.is_kept else self.flags), *self.relations]
