"""Exams on paper: what was printed, and what came back."""

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from grading.models.attempt import Answer, Attempt
from quizzes.models import Job, Quiz

_DRAWN = ("slot_id", "variant_id", "part", "option_order", "points")


class PaperSize(models.TextChoices):
    A4 = "a4", _("A4")
    LETTER = "letter", _("Letter")


class FileKind(models.TextChoices):
    EXAM = "exam", _("Exam with answer sheets")
    KEY = "key", _("Key")
    SOLUTIONS = "solutions", _("Worked solutions")


class Printing(models.Model):
    quiz = models.ForeignKey(Quiz, models.PROTECT, related_name="printings")
    count = models.PositiveIntegerField(help_text="Of versions.")
    paper = models.CharField(max_length=10, choices=PaperSize)
    two_sided = models.BooleanField()
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    warnings = models.JSONField(default=list)
    made_at = models.DateTimeField(auto_now_add=True)

    @property
    def is_busy(self) -> bool:
        return self.job is not None and self.job.is_unfinished


class PrintedVersion(models.Model):
    """It never changes, and is never deleted: a copy of it may be on anyone's desk."""

    printing = models.ForeignKey(Printing, models.PROTECT, related_name="versions")
    quiz = models.ForeignKey(Quiz, models.PROTECT, related_name="printed_versions")
    code = models.CharField(max_length=10)
    questions = models.JSONField(help_text="For each position, what was drawn.")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["quiz", "code"], name="each_code_once_in_a_quiz")]

    def hold(self, answers: list[Answer]) -> "PrintedVersion":
        self.questions = [
            {name: getattr(answer, name) for name in _DRAWN} | {"points": str(answer.points)}
            for answer in answers
        ]
        return self

    def blank_answers(self) -> list[Answer]:
        """Not yet saved."""
        points = Answer._meta.get_field("points").to_python
        return [
            Answer(position=position, **drawn | {"points": points(drawn["points"])})
            for position, drawn in enumerate(self.questions, 1)
        ]


class PrintedFile(models.Model):
    printing = models.ForeignKey(Printing, models.CASCADE, related_name="files")
    kind = models.CharField(max_length=10, choices=FileKind)
    content = models.BinaryField()
    made_at = models.DateTimeField(help_text="When its keys were read.")

    class Meta:
        ordering = ["kind"]
        constraints = [
            models.UniqueConstraint(fields=["printing", "kind"], name="each_file_once_in_a_printing")
        ]


class AnswerSheet(models.Model):
    """One student's responses, as staff typed them. One that is taken back stays, without its attempt."""

    version = models.ForeignKey(PrintedVersion, models.PROTECT, related_name="sheets")
    attempt = models.OneToOneField(Attempt, models.SET_NULL, null=True, related_name="sheet")
    entries = models.JSONField()
    taken_back_from = models.CharField(max_length=400, blank=True, help_text="The student, and their score.")
    changed_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    changed_at = models.DateTimeField(auto_now=True)


class RemovedAttempt(models.Model):
    """What a sheet that was taken back leaves behind, so that those who sync scores learn of it."""

    id = models.UUIDField(primary_key=True)
    quiz = models.ForeignKey(Quiz, models.CASCADE, related_name="+")
    changed_at = models.DateTimeField(auto_now=True)
