from django.db import models
from django.db.models import Q

from quizzes.models.course import Group, Membership
from quizzes.models.quiz import Quiz


class Accommodation(models.Model):
    """Other terms for one student or one group, in one quiz or in all. A null field changes nothing."""

    member = models.ForeignKey(Membership, models.CASCADE, null=True, related_name="accommodations")
    group = models.ForeignKey(Group, models.CASCADE, null=True, related_name="accommodations")
    quiz = models.ForeignKey(Quiz, models.CASCADE, null=True, related_name="accommodations")
    extra_percent = models.PositiveIntegerField(null=True, help_text="Of the time limit.")
    extra_minutes = models.PositiveIntegerField(null=True)
    extra_attempts = models.PositiveIntegerField(null=True)
    extra_days = models.PositiveIntegerField(null=True, help_text="After the closing time.")
    opens_at = models.DateTimeField(null=True)
    closes_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(member__isnull=True) ^ Q(group__isnull=True), name="for_a_student_or_a_group"
            ),
            *(
                constraint
                for who in ("member", "group")
                for constraint in (
                    models.UniqueConstraint(fields=[who, "quiz"], name=f"one_for_a_{who}_in_a_quiz"),
                    models.UniqueConstraint(
                        fields=[who], condition=Q(quiz=None), name=f"one_for_a_{who}_in_a_course"
                    ),
                )
            ),
        ]
