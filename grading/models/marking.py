"""What people decided about marks."""

from decimal import Decimal
from hashlib import sha256

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from grading.models.attempt import Attempt
from quizzes.models import Question, Quiz


def digest_of(text: str) -> str:
    return sha256(text.encode()).hexdigest()


class Ruling(models.Model):
    """A person's mark for one text, typed as the answer to one question."""

    question = models.ForeignKey(Question, models.PROTECT, related_name="+")
    gap = models.PositiveIntegerField()
    digest = models.CharField(max_length=64)
    share = models.DecimalField(max_digits=5, decimal_places=4)
    comment = models.TextField(blank=True)
    judge = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["question", "gap", "digest"], name="one_ruling_on_a_text")
        ]

    @property
    def percent(self) -> Decimal:
        return self.share * 100


class Action(models.TextChoices):
    KEY = "key", _("The key was corrected")
    ACCEPT = "accept", _("Another answer was accepted")
    EVERYONE = "everyone", _("Everyone was given the points")
    VOID = "void", _("The question was voided")
    RESTORE = "restore", _("The question counts as usual again")


class Regrade(models.Model):
    """A key belongs to its variant, in every quiz. The other actions hold in one quiz; the last stands."""

    quiz = models.ForeignKey(Quiz, models.PROTECT, related_name="regrades")
    question = models.ForeignKey(Question, models.PROTECT, related_name="+")
    action = models.CharField(max_length=10, choices=Action)
    markings_before = models.JSONField(default=dict, help_text="By variant.")
    reason = models.TextField()
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)


class ScoreChange(models.Model):
    """Of an attempt after it was first graded."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="changes")
    position = models.PositiveIntegerField(null=True, help_text="Null is the attempt as a whole.")
    before = models.DecimalField(max_digits=12, decimal_places=4)
    after = models.DecimalField(max_digits=12, decimal_places=4, null=True, help_text="Null if reopened.")
    what = models.CharField(max_length=200, help_text="Tells no key.")
    reason = models.TextField(blank=True, help_text="A person's words.")
    regrade = models.ForeignKey(Regrade, models.PROTECT, null=True, related_name="changes")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    @property
    def difference(self) -> Decimal:
        return (self.after or 0) - self.before


class RegradeRequest(models.Model):
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="requests")
    position = models.PositiveIntegerField()
    text = models.TextField()
    asked_at = models.DateTimeField(auto_now_add=True)
    reply = models.TextField(blank=True)
    answered_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["attempt", "position"], condition=Q(answered_at=None), name="one_open_request"
            )
        ]
