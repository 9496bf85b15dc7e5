from datetime import datetime, timedelta
from decimal import Decimal
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse

from quizzes.kinds.values import Json, Reading, Value
from quizzes.models import Quiz, Slot, Variant
from quizzes.prepared import Given

# An answer given in the last second still has to cross the network.
GRACE = timedelta(seconds=10)
# Enough for a credit times its points to come out exact in a score's four places.
CREDIT_PLACES = 10
# For prepared queries.
THE_ATTEMPT = Given("attempt", models.UUIDField())


class Mode(models.TextChoices):
    GRADED = "graded"
    PAPER = "paper"
    PREVIEW = "preview"


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def open(self) -> "AttemptQuerySet":
        return self.filter(submitted_at=None)

    def submitted(self) -> "AttemptQuerySet":
        return self.filter(submitted_at__isnull=False)

    def graded(self) -> "AttemptQuerySet":
        return self.filter(mode__in=[Mode.GRADED, Mode.PAPER])

    def overdue(self, now: datetime) -> "AttemptQuerySet":
        return self.open().filter(deadline__lt=now - GRACE)


class Attempt(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4)
    quiz = models.ForeignKey(Quiz, models.PROTECT, related_name="attempts")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="attempts")
    mode = models.CharField(max_length=10, choices=Mode)
    number = models.PositiveIntegerField()
    started_at = models.DateTimeField()
    due_at = models.DateTimeField(null=True, help_text="Answers saved after this are late.")
    deadline = models.DateTimeField(null=True)
    submitted_at = models.DateTimeField(null=True)
    receipt = models.CharField(max_length=14, blank=True, help_text="A digest of the answers as submitted.")
    penalty = models.PositiveSmallIntegerField(default=0, help_text="Percent taken off for lateness.")
    manual_score = models.DecimalField(max_digits=12, decimal_places=4, null=True)
    # What counts, with waivers, the penalty and manual marks in it.
    score = models.DecimalField(max_digits=12, decimal_places=4, null=True)
    waiting = models.PositiveIntegerField(default=0, help_text="Answers that a person has yet to mark.")
    max_score = models.DecimalField(max_digits=12, decimal_places=4)
    # For those who sync scores. Prepared updates set it too; `QuerySet.update` has to name it.
    changed_at = models.DateTimeField(auto_now=True)

    objects = AttemptQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["quiz", "user", "mode", "number"], name="attempts_are_numbered_once"
            ),
            models.UniqueConstraint(
                fields=["quiz", "user", "mode"], condition=Q(submitted_at=None), name="one_open_attempt"
            ),
        ]
        indexes = [
            # The gradebook reads a whole course from this alone, already in order.
            models.Index(
                fields=["quiz", "user", "number", "started_at", "mode", "score", "max_score"],
                condition=Q(score__isnull=False),
                name="scores_in_turn",
            ),
            models.Index(fields=["quiz", "changed_at", "id"], name="attempts_as_they_changed"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("attempt", args=[self.pk])

    @property
    def is_open(self) -> bool:
        return self.submitted_at is None

    @property
    def is_preview(self) -> bool:
        return self.mode == Mode.PREVIEW

    @property
    def ran_out_of_time(self) -> bool:
        return self.deadline is not None and self.submitted_at == self.deadline

    def is_overdue(self, now: datetime) -> bool:
        return self.is_open and self.deadline is not None and self.deadline < now - GRACE


class Waiver(models.TextChoices):
    EVERYONE = "everyone"
    VOID = "void"


class Answer(models.Model):
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="answers", db_index=False)
    position = models.PositiveIntegerField()
    slot = models.ForeignKey(Slot, models.SET_NULL, null=True, related_name="+")
    variant = models.ForeignKey(Variant, models.PROTECT, related_name="answers")
    # Each part of a problem has a position of its own.
    part = models.PositiveSmallIntegerField(null=True)
    # For each option as shown, its index in the variant.
    option_order = models.JSONField(default=list)
    points = models.DecimalField(max_digits=8, decimal_places=2)
    # As sent: the text typed, the index of the option as shown, or a list of either.
    value = models.JSONField(null=True)
    # How the student was told it was read. Marking uses this, never the text again.
    reading = models.JSONField(default=dict)
    given_at = models.DateTimeField(null=True)
    is_flagged = models.BooleanField(default=False, help_text="By the student, to come back to.")
    # What counts, with a waiver or a manual mark in it.
    credit = models.DecimalField(max_digits=11, decimal_places=CREDIT_PLACES, null=True)
    mistake = models.TextField(blank=True, help_text="The feedback of the named mistake that it shows.")
    waiver = models.CharField(max_length=10, choices=Waiver, blank=True)
    manual_credit = models.DecimalField(max_digits=11, decimal_places=CREDIT_PLACES, null=True)
    needs_a_person = models.BooleanField(default=False, help_text="Whether or not one has marked it yet.")
    waits = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["attempt", "position"], name="one_answer_at_a_position")
        ]
        # Few answers enter it, so it costs a sitting next to nothing.
        indexes = [
            models.Index(fields=["attempt"], condition=Q(needs_a_person=True), name="answers_to_judge")
        ]

    def of_its_part(self, content: Json) -> Json:
        """Given its variant's `shown` or `marking`."""
        return content if self.part is None else content["parts"][self.part]

    def read(self) -> Reading:
        return Reading(**self.reading)

    def credit_for(self, points: Decimal) -> Decimal:
        return round(points / (self.points or 1), CREDIT_PLACES)

    def take(self, value: Value, reading: Json, given_at: datetime) -> None:
        """A mark by hand was for the answer that it replaces. Saves nothing."""
        if self.manual_credit is not None and self.read().value != reading.get("value"):
            self.manual_credit = None
        self.value, self.reading, self.given_at = value, reading, given_at
