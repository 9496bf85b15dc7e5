"""A student's practice. None of it is an attempt, so nothing that reads attempts can count it."""

from datetime import datetime
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse

from grading.models.attempt import GRACE, Attempt
from quizzes.models import Course, Question, Topic


class Learner(models.Model):
    """One person's practice in one course. Whatever changes it locks this row."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    course = models.ForeignKey(Course, models.CASCADE, related_name="+")
    # For each attempt that the schedule has taken in, a digest of its marks at the time.
    attempts_seen = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "course"], name="one_learner_in_a_course")]


class MockExam(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4)
    learner = models.ForeignKey(Learner, models.CASCADE, related_name="mock_exams")
    started_at = models.DateTimeField()
    deadline = models.DateTimeField(null=True)
    submitted_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["learner"], condition=Q(submitted_at=None), name="one_open_mock_exam"
            )
        ]

    def get_absolute_url(self) -> str:
        return reverse("mock_exam", args=[self.pk])

    def is_overdue(self, now: datetime) -> bool:
        return self.submitted_at is None and self.deadline is not None and self.deadline < now - GRACE


class Way(models.TextChoices):
    """How the next question is chosen."""

    TODAY = "today"
    DRILL = "drill"
    MISTAKES = "mistakes"


class Exercise(models.Model):
    """One question as practice asked it."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    learner = models.ForeignKey(Learner, models.CASCADE, related_name="exercises", db_index=False)
    question = models.ForeignKey(Question, models.SET_NULL, null=True, related_name="+")
    subject = models.CharField(max_length=220)
    # The question's JSON form, key included. It is no Variant, since those belong to quizzes.
    content = models.JSONField()
    option_order = models.JSONField(default=list)
    way = models.CharField(max_length=10, choices=Way, blank=True)
    topic = models.ForeignKey(Topic, models.SET_NULL, null=True, related_name="+", help_text="If drilled.")
    mock_exam = models.ForeignKey(MockExam, models.CASCADE, null=True, related_name="exercises")
    position = models.PositiveIntegerField(default=1, help_text="Of its first part.")
    part_count = models.PositiveSmallIntegerField(default=1)
    # For each part, the value as sent and its reading.
    values = models.JSONField(default=list)
    readings = models.JSONField(default=list)
    # The student's own word on typed text that matches nothing known.
    was_right = models.BooleanField(null=True)
    credit = models.FloatField(null=True, help_text="Null until it is settled.")
    asked_at = models.DateTimeField()
    answered_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["learner", "answered_at"], name="exercises_in_turn")]

    def get_absolute_url(self) -> str:
        if self.mock_exam_id:
            return f"{reverse('mock_exam', args=[self.mock_exam_id])}#question-{self.position}"
        return reverse("exercise", args=[self.pk])


class Repetition(models.Model):
    """One answer that the schedule counts: from practice, or from a quiz whose keys are shown."""

    learner = models.ForeignKey(Learner, models.CASCADE, related_name="repetitions", db_index=False)
    subject = models.CharField(max_length=220)
    title = models.TextField()
    question = models.ForeignKey(Question, models.SET_NULL, null=True, related_name="+")
    attempt = models.ForeignKey(Attempt, models.CASCADE, null=True, related_name="+")
    at = models.DateTimeField()
    credit = models.FloatField()
    feedback = models.TextField(blank=True, help_text="On a mistake.")

    class Meta:
        indexes = [models.Index(fields=["learner", "subject"], name="repetitions_of_a_subject")]


class Memory(models.Model):
    """Where a subject's repetitions have left it. It can always be worked out again from them."""

    learner = models.ForeignKey(Learner, models.CASCADE, related_name="memories", db_index=False)
    subject = models.CharField(max_length=220)
    stability = models.FloatField(help_text="In days.")
    last_at = models.DateTimeField()
    due_at = models.DateTimeField()
    is_missed = models.BooleanField(help_text="The last time.")
    misses = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["learner", "subject"], name="one_memory_of_a_subject")]
        indexes = [models.Index(fields=["learner", "due_at"], name="memories_as_they_fall_due")]
