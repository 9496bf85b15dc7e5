from django.db import models
from django.utils import timezone


class EventKind(models.TextChoices):
    # `data` has attempt, quiz, user, mode, score, max_score and waiting. Scores are decimal strings.
    ATTEMPT_GRADED = "attempt.graded"
    # The same, with `before` and `cause`. `score` is null if the attempt was reopened or removed.
    SCORE_CHANGED = "score.changed"
    # `data` has job, kind, state and error.
    JOB_FINISHED = "job.finished"


class Event(models.Model):
    """Something that other systems may want to know. It is written with the change, and kept until told."""

    kind = models.CharField(max_length=20, choices=EventKind)
    # No foreign key: checking one would make a submit wait for the course's lock while holding its attempt's.
    course_id = models.BigIntegerField()
    data = models.JSONField()
    happened_at = models.DateTimeField(default=timezone.now)
    retry_at = models.DateTimeField(null=True, help_text="Set once a consumer has failed on it.")
