from django.db import models
from django.urls import reverse

from quizzes.models.course import Course
from quizzes.models.job import Job, JobKind, JobState


class NoteManager(models.Manager["Note"]):
    def get_queryset(self) -> models.QuerySet["Note"]:
        return super().get_queryset().defer("content", "report")


class Note(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="notes")
    name = models.CharField(max_length=255)
    content = models.BinaryField()
    digest = models.CharField(max_length=64)
    library_topic = models.CharField(max_length=100, blank=True, help_text="If it is of the built-in course.")
    # How the instructor wants it read.
    layout = models.CharField(max_length=40, blank=True)
    swap = models.BooleanField(default=False)
    # The earlier version, until this one has taken its concepts over. If undecided, the job looks for one.
    replaces = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    is_version_decided = models.BooleanField(default=False)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    # Concepts and questions are written in batches, and all appear when this turns true.
    is_ready = models.BooleanField(default=False)
    unit = models.CharField(max_length=10, default="line", help_text="What its concepts' `line` counts.")
    card_count = models.PositiveIntegerField(default=0)
    # What the last reading found: the first cards, skipped lines, and changes from the earlier version.
    report = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = NoteManager()

    class Meta:
        base_manager_name = "objects"
        constraints = [
            models.UniqueConstraint(fields=["course", "digest"], name="each_file_once_in_a_course")
        ]

    def get_absolute_url(self) -> str:
        return reverse("note", args=[self.pk])

    @property
    def is_busy(self) -> bool:
        return self.job is not None and self.job.is_unfinished

    @property
    def awaits_approval(self) -> bool:
        return self.job is not None and (self.job.kind, self.job.state) == (
            JobKind.PREVIEW_NOTE,
            JobState.DONE,
        )


class Picture(models.Model):
    """It outlives its note, since an attempt may have shown it."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="pictures")
    digest = models.CharField(max_length=64)
    media_type = models.CharField(max_length=20)
    content = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["digest", "course"], name="each_picture_once_in_a_course")
        ]
