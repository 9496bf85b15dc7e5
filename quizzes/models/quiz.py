import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from quizzes.models.concept import Topic
from quizzes.models.course import Course
from quizzes.models.job import Job, JobState
from quizzes.models.question import Question, Variant


class QuizState(models.TextChoices):
    DRAFT = "draft", _("Draft")
    PUBLISHING = "publishing", _("Being published")
    OPEN = "open", _("Open")
    CLOSED = "closed", _("Closed")


class Level(models.TextChoices):
    EASY = "easy", _("Easy")
    MEDIUM = "medium", _("Medium")
    HARD = "hard", _("Hard")


class Purpose(models.TextChoices):
    PRACTICE = "practice", _("Practice")
    HOMEWORK = "homework", _("Homework")
    EXAM = "exam", _("Exam")


class Counts(models.TextChoices):
    BEST = "best", _("The best")
    LAST = "last", _("The last")
    FIRST = "first", _("The first")
    MEAN = "mean", _("The mean of all")


class When(models.TextChoices):
    SUBMITTED = "submitted", _("On submitting")
    CLOSED = "closed", _("Once it has closed for everyone")
    RELEASED = "released", _("When I release them")


class WayIn(models.TextChoices):
    NOT_PLACED = "not_placed"
    LMS = "lms", _("Only by its link in the LMS")
    ANY = "any", _("Also on this site, by the API and on paper")


def new_lms_key() -> str:
    return secrets.token_hex(10)


PUBLISHED = [QuizState.OPEN, QuizState.CLOSED]


class Quiz(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="quizzes")
    title = models.CharField(max_length=200)
    state = models.CharField(max_length=10, choices=QuizState, default=QuizState.DRAFT)
    purpose = models.CharField(max_length=10, choices=Purpose, default=Purpose.EXAM)
    opens_at = models.DateTimeField(null=True)
    closes_at = models.DateTimeField(null=True)
    late_days = models.PositiveIntegerField(default=0, help_text="Late work is taken for so long.")
    late_penalty = models.PositiveIntegerField(default=0, help_text="Percent, for each day begun.")
    minutes = models.PositiveIntegerField(null=True, help_text="The time limit, if there is one.")
    attempts_allowed = models.PositiveIntegerField(null=True, help_text="Null allows any number.")
    counts = models.CharField(max_length=10, choices=Counts, default=Counts.BEST)
    access_code = models.CharField(max_length=50, blank=True)
    one_at_a_time = models.BooleanField(default=False)
    # Releasing one of these sets it to SUBMITTED.
    scores_shown = models.CharField(max_length=10, choices=When, default=When.SUBMITTED)
    keys_shown = models.CharField(max_length=10, choices=When, default=When.RELEASED)
    solutions_shown = models.CharField(max_length=10, choices=When, default=When.RELEASED)
    allows_expressions = models.BooleanField(default=True)
    way_in = models.CharField(max_length=10, choices=WayIn, default=WayIn.NOT_PLACED)
    # Links in an LMS name it by this. A course's copy keeps it, as the LMS's copy keeps the links.
    lms_key = models.CharField(max_length=32, default=new_lms_key, db_index=True)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    def get_absolute_url(self) -> str:
        return reverse("quiz", args=[self.pk])

    @property
    def keys_released(self) -> bool:
        """Whether anyone who submits sees them at once."""
        return self.scores_shown == self.keys_shown == When.SUBMITTED

    @property
    def is_published(self) -> bool:
        return self.state in PUBLISHED

    @property
    def opens_later(self) -> bool:
        return self.state == QuizState.OPEN and self.opens_at is not None and timezone.now() < self.opens_at

    @property
    def is_past_due(self) -> bool:
        """Not closed: late days or an accommodation may still let a student start."""
        return (
            self.state == QuizState.OPEN and self.closes_at is not None and timezone.now() >= self.closes_at
        )

    @property
    def is_draft(self) -> bool:
        """A quiz whose publishing failed is a draft again."""
        if self.state == QuizState.PUBLISHING:
            return self.job is None or self.job.state == JobState.FAILED
        return self.state == QuizState.DRAFT


class Clashes(models.Model):
    """For each subject in a quiz's pools, those that it should not meet in one attempt."""

    quiz = models.OneToOneField(Quiz, models.CASCADE, primary_key=True, related_name="+")
    subjects = models.JSONField()


class Slot(models.Model):
    """A fixed question, or a rule such as "three numeric questions on this topic"; and its variants."""

    quiz = models.ForeignKey(Quiz, models.CASCADE, related_name="slots")
    section = models.CharField(
        max_length=200, blank=True, help_text="Its heading, shared with its neighbours."
    )
    is_fixed = models.BooleanField(default=False)
    question = models.ForeignKey(
        Question, models.SET_NULL, null=True, related_name="+", help_text="The fixed one, unless it is gone."
    )
    topic = models.ForeignKey(
        Topic, models.RESTRICT, null=True, related_name="+", help_text="Null is any topic."
    )
    kind = models.CharField(max_length=20)
    count = models.PositiveIntegerField()
    points = models.DecimalField(max_digits=8, decimal_places=2, default=1, help_text="For each part.")
    parts = models.PositiveSmallIntegerField(default=1, help_text="In each question.")
    level = models.CharField(max_length=10, choices=Level, default=Level.MEDIUM, help_text="Of calculations.")
    as_choice = models.BooleanField(default=False, help_text="Built-in calculations come with options.")
    only_reserved = models.BooleanField(default=False, help_text="Draws only those kept for exams.")
    pool = models.ManyToManyField(Variant, related_name="slots")

    class Meta:
        ordering = ["pk"]
