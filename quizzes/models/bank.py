from django.db import models
from django.urls import reverse

from quizzes.models.course import Course
from quizzes.models.job import Job


class BankImportManager(models.Manager["BankImport"]):
    def get_queryset(self) -> models.QuerySet["BankImport"]:
        return super().get_queryset().select_related("job").defer("content", "remarks")


class BankImport(models.Model):
    """An uploaded question bank, and what became of its questions."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="bank_imports")
    name = models.CharField(max_length=255)
    # Emptied once the job has read it.
    content = models.BinaryField()
    with_context = models.BooleanField(default=True, help_text="Text between questions goes with them.")
    job = models.ForeignKey(Job, models.CASCADE, related_name="+")
    format = models.CharField(max_length=20, blank=True)
    added = models.PositiveIntegerField(default=0)
    drafts = models.PositiveIntegerField(default=0, help_text="Of those added: they lack a picture or file.")
    known = models.PositiveIntegerField(default=0, help_text="The course had them already.")
    skipped = models.PositiveIntegerField(default=0)
    remarks = models.JSONField(default=list)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = BankImportManager()

    def get_absolute_url(self) -> str:
        return reverse("bank_import", args=[self.pk])
