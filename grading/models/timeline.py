"""What happened while an attempt was sat: the evidence in a dispute."""

from django.conf import settings
from django.db import models

from grading.models.attempt import Attempt


class Outcome(models.TextChoices):
    SAVED = "saved"
    # A later answer had arrived first.
    OUTDATED = "outdated"
    LATE = "late"
    # Late, and then accepted by an instructor.
    ACCEPTED = "accepted"


class Save(models.Model):
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="saves")
    position = models.PositiveIntegerField()
    value = models.JSONField(null=True)
    reading = models.JSONField()
    given_at = models.DateTimeField(help_text="As the browser claims.")
    received_at = models.DateTimeField()
    outcome = models.CharField(max_length=10, choices=Outcome)


class TimeGiven(models.Model):
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="time_given")
    minutes = models.PositiveIntegerField(null=True, help_text="Null is no limit.")
    reopened = models.BooleanField()
    outage = models.ForeignKey("Outage", models.PROTECT, null=True, related_name="+")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    made_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["attempt", "outage"], name="an_outage_is_repaid_once")]


class WrongCode(models.Model):
    """A recent wrong guess at an access code."""

    member = models.ForeignKey("quizzes.Membership", models.CASCADE, related_name="+")
    at = models.DateTimeField()


class Heartbeat(models.Model):
    """One row: when a web server last reached the database."""

    at = models.DateTimeField()


class Outage(models.Model):
    began_at = models.DateTimeField()
    ended_at = models.DateTimeField()
    dismissed_in = models.ManyToManyField("quizzes.Quiz", related_name="+")
