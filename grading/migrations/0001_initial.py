import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("quizzes", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Attempt",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                (
                    "mode",
                    models.CharField(choices=[("graded", "Graded"), ("preview", "Preview")], max_length=10),
                ),
                ("number", models.PositiveIntegerField()),
                ("started_at", models.DateTimeField()),
                ("deadline", models.DateTimeField(null=True)),
                ("submitted_at", models.DateTimeField(null=True)),
                ("score", models.DecimalField(decimal_places=4, max_digits=12, null=True)),
                (
                    "waiting",
                    models.PositiveIntegerField(
                        default=0, help_text="Answers that a person has yet to mark."
                    ),
                ),
                ("max_score", models.DecimalField(decimal_places=4, max_digits=12)),
                (
                    "quiz",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="attempts",
                        to="quizzes.quiz",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="attempts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("part", models.PositiveSmallIntegerField(null=True)),
                ("option_order", models.JSONField(default=list)),
                ("points", models.DecimalField(decimal_places=2, max_digits=8)),
                ("value", models.JSONField(null=True)),
                ("reading", models.JSONField(default=dict)),
                ("given_at", models.DateTimeField(null=True)),
                ("credit", models.DecimalField(decimal_places=4, max_digits=5, null=True)),
                (
                    "needs_a_person",
                    models.BooleanField(default=False, help_text="Whether or not one has marked it yet."),
                ),
                (
                    "variant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="answers",
                        to="quizzes.variant",
                    ),
                ),
                (
                    "attempt",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="grading.attempt",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Ruling",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("gap", models.PositiveIntegerField()),
                ("digest", models.CharField(max_length=64)),
                ("share", models.DecimalField(decimal_places=4, max_digits=5)),
                ("comment", models.TextField(blank=True)),
                ("changed_at", models.DateTimeField(auto_now=True)),
                (
                    "judge",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="quizzes.question"
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(
                fields=("quiz", "user", "mode", "number"), name="attempts_are_numbered_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(
                condition=models.Q(("submitted_at", None)),
                fields=("quiz", "user", "mode"),
                name="one_open_attempt",
            ),
        ),
        migrations.AddConstraint(
            model_name="answer",
            constraint=models.UniqueConstraint(
                fields=("attempt", "position"), name="one_answer_at_a_position"
            ),
        ),
        migrations.AddConstraint(
            model_name="ruling",
            constraint=models.UniqueConstraint(
                fields=("question", "gap", "digest"), name="one_ruling_on_a_text"
            ),
        ),
    ]
