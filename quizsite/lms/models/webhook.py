"""Where a course's events are sent, and what became of each."""

from datetime import datetime

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from quizzes.models import Course

LONGEST_URL = 1000


class Webhook(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="webhooks")
    url = models.CharField(max_length=LONGEST_URL)
    events = models.JSONField(help_text="The kinds of event that it is sent.")
    is_active = models.BooleanField(default=True)
    secret = models.CharField(max_length=64)
    # It signs as well for a while, so that the receiver can change over without losing a message.
    old_secret = models.CharField(max_length=64, blank=True)
    old_secret_ends_at = models.DateTimeField(null=True)
    failures = models.PositiveIntegerField(default=0, help_text="Since the last success.")
    problem = models.TextField(blank=True, help_text="Why the last try failed.")
    # Both are set by a worker: the first while it sends, the second after a failure.
    lease_ends_at = models.DateTimeField()
    rests_until = models.DateTimeField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def get_absolute_url(self) -> str:
        return reverse("webhook", args=[self.pk])

    def secrets(self, now: datetime) -> list[str]:
        overlaps = self.old_secret_ends_at is not None and now < self.old_secret_ends_at
        return [self.secret, self.old_secret] if overlaps else [self.secret]


class DeliveryState(models.TextChoices):
    WAITING = "waiting", _("Waiting")
    DELIVERED = "delivered", _("Delivered")
    FAILED = "failed", _("Failed")


class Delivery(models.Model):
    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries")
    message_id = models.CharField(max_length=40, help_text="The `webhook-id` header: the same in each try.")
    event = models.CharField(max_length=20)
    body = models.TextField()
    student = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    state = models.CharField(max_length=10, choices=DeliveryState, default=DeliveryState.WAITING)
    queued_at = models.DateTimeField(db_index=True, help_text="When it was made, or last resent by hand.")
    due_at = models.DateTimeField(null=True, help_text="The next try is no sooner.")
    tries = models.PositiveIntegerField(default=0, help_text="Since it was queued.")
    tried_at = models.DateTimeField(null=True)
    status = models.PositiveSmallIntegerField(null=True, help_text="The HTTP status of the last try.")
    error = models.TextField(blank=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["webhook", "due_at"], condition=Q(due_at__isnull=False), name="deliveries_in_turn"
            )
        ]
