"""A course in an LMS, its links to quizzes, and the scores that go back."""

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from quizsite.lms.models.lti_platform import Platform
from quizzes.models import Course, Job, Quiz


class Context(models.Model):
    platform = models.ForeignKey(Platform, models.CASCADE, related_name="contexts")
    deployment = models.CharField(max_length=255)
    lms_id = models.CharField(max_length=255)
    course = models.OneToOneField(Course, models.CASCADE, related_name="lms_context")
    title = models.CharField(max_length=200)
    roster_url = models.TextField(blank=True)
    columns_url = models.TextField(blank=True, help_text="Empty unless columns may be made.")
    roster_job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    copy_job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    # Its links came from a course that this instructor does not teach, so they wait for one who does.
    copy_asked_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["platform", "deployment", "lms_id"], name="each_context_once")
        ]


class ResourceLink(models.Model):
    context = models.ForeignKey(Context, models.CASCADE, related_name="links")
    lms_id = models.CharField(max_length=255)
    title = models.CharField(max_length=200)
    # The `Quiz.lms_key` that the link carries. With none it opens the course, or a quiz chosen here.
    key = models.CharField(max_length=32, blank=True)
    quiz = models.ForeignKey(Quiz, models.SET_NULL, null=True, related_name="lms_links")
    column_url = models.TextField(blank=True)
    sends_scores = models.BooleanField(default=True)
    due_at = models.DateTimeField(null=True, db_index=True, help_text="When to compare its scores again.")
    counts = models.CharField(max_length=10, blank=True, help_text="The quiz's, at the last comparison.")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["context", "lms_id"], name="each_link_once")]


class PassbackState(models.TextChoices):
    HIDDEN = "hidden", _("Held while hidden")
    WAITING = "waiting", _("To be sent")
    SENT = "sent", _("Sent")
    REFUSED = "refused", _("Refused")


class Passback(models.Model):
    """The score that the LMS should have for one student."""

    link = models.ForeignKey(ResourceLink, models.CASCADE, related_name="passbacks", db_index=False)
    subject = models.CharField(max_length=255)
    score = models.DecimalField(max_digits=12, decimal_places=4, null=True, help_text="Null clears it.")
    max_score = models.DecimalField(max_digits=12, decimal_places=4)
    waits = models.BooleanField(default=False, help_text="For a marker.")
    submitted_at = models.DateTimeField(null=True)
    is_submission_told = models.BooleanField(default=False)
    state = models.CharField(max_length=10, choices=PassbackState, db_index=True)
    stamp = models.DateTimeField(null=True, help_text="The last timestamp that the LMS may have seen.")
    tries = models.PositiveIntegerField(default=0)
    retry_at = models.DateTimeField(null=True)
    error = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["link", "subject"], name="one_score_in_a_column")]
