"""What happened while an attempt was sat: the evidence in a dispute."""

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from grading.models.attempt import Attempt


class Outcome(models.TextChoices):
    SAVED = "saved", _("Saved")
    OUTDATED = "outdated", _("Not saved: a later answer had come first")
    LATE = "late", _("Refused: too late")
    ACCEPTED = "accepted", _("Late, and accepted")


class Save(models.Model):
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="saves")
    position = models.PositiveIntegerField()
    value = models.JSONField(null=True)
    reading = models.JSONField()
    given_at = models.DateTimeField(help_text="As the browser claims.")
    received_at = models.DateTimeField()
    outcome = models.CharField(max_length=10, choices=Outcome)

    class Meta:
        indexes = [models.Index(fields=["attempt"], condition=models.Q(outcome="late"), name="late_saves")]

    @property
    def in_words(self) -> str:
        return str(self.value if isinstance(self.value, str) else self.reading["read_as"])


class TimeGiven(models.Model):
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="time_given")
    minutes = models.PositiveIntegerField()
    reopens = models.BooleanField(default=False, help_text="The minutes then run from `made_at`.")
    outage = models.ForeignKey("Outage", models.PROTECT, null=True, related_name="+")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    made_at = models.DateTimeField()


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
    settled_in = models.ManyToManyField("quizzes.Quiz", related_name="+")
