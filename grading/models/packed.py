from django.db import models

from quizzes.models import Quiz


class PackedAnswers(models.Model):
    """A copy of a quiz's answers that is quick to read. See `grading/report/packing.py`."""

    quiz = models.OneToOneField(Quiz, models.CASCADE, primary_key=True, related_name="+")
    stamps = models.TextField()
    users = models.BinaryField()
    answers = models.BinaryField()
    outcomes = models.BinaryField()
    texts = models.JSONField()
