"""How a course's scores become grades."""

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from quizzes.models import Course, Purpose, Quiz


class Category(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="categories")
    title = models.CharField(_("category"), max_length=100)
    weight = models.DecimalField(_("weight"), max_digits=5, decimal_places=2)
    drop_lowest = models.PositiveSmallIntegerField(_("drop the lowest"), default=0)
    takes = models.CharField(
        max_length=10, choices=Purpose, blank=True, help_text="Quizzes of this purpose, unless placed."
    )

    class Meta:
        ordering = ["pk"]


class Placement(models.Model):
    """An instructor's choice for one quiz. Without one, the quiz's purpose decides."""

    quiz = models.OneToOneField(Quiz, models.CASCADE, primary_key=True, related_name="+")
    is_counted = models.BooleanField()
    category = models.ForeignKey(Category, models.CASCADE, null=True, related_name="+")


class Scale(models.Model):
    course = models.OneToOneField(Course, models.CASCADE, primary_key=True, related_name="+")
    letters = models.JSONField(default=list, help_text="Each letter and its least percent, highest first.")
    shows_totals = models.BooleanField(default=True, help_text="To students, each their own.")


class Excusal(models.Model):
    """The quiz is left out of the student's total, whether or not they sat it."""

    quiz = models.ForeignKey(Quiz, models.CASCADE, related_name="excusals")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    reason = models.CharField(max_length=200, blank=True, help_text="For staff only.")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["quiz", "user"], name="excused_once_from_a_quiz")]
