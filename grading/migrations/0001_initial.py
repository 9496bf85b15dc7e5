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
            name="Heartbeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Scale",
            fields=[
                (
                    "course",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="quizzes.course",
                    ),
                ),
                (
                    "letters",
                    models.JSONField(
                        default=list, help_text="Each letter and its least percent, highest first."
                    ),
                ),
                ("shows_totals", models.BooleanField(default=True, help_text="To students, each their own.")),
            ],
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                (
                    "mode",
                    models.CharField(
                        choices=[("graded", "Graded"), ("paper", "Paper"), ("preview", "Preview")],
                        max_length=10,
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("started_at", models.DateTimeField()),
                ("due_at", models.DateTimeField(help_text="Answers saved after this are late.", null=True)),
                ("deadline", models.DateTimeField(null=True)),
                ("submitted_at", models.DateTimeField(null=True)),
                (
                    "receipt",
                    models.CharField(
                        blank=True, help_text="A digest of the answers as submitted.", max_length=14
                    ),
                ),
                (
                    "penalty",
                    models.PositiveSmallIntegerField(default=0, help_text="Percent taken off for lateness."),
                ),
                ("manual_score", models.DecimalField(decimal_places=4, max_digits=12, null=True)),
                ("score", models.DecimalField(decimal_places=4, max_digits=12, null=True)),
                (
                    "waiting",
                    models.PositiveIntegerField(
                        default=0, help_text="Answers that a person has yet to mark."
                    ),
                ),
                ("max_score", models.DecimalField(decimal_places=4, max_digits=12)),
                ("changed_at", models.DateTimeField(auto_now=True)),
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
                (
                    "is_flagged",
                    models.BooleanField(default=False, help_text="By the student, to come back to."),
                ),
                ("credit", models.DecimalField(decimal_places=10, max_digits=11, null=True)),
                (
                    "mistake",
                    models.TextField(
                        blank=True, help_text="The feedback of the named mistake that it shows."
                    ),
                ),
                (
                    "waiver",
                    models.CharField(
                        blank=True, choices=[("everyone", "Everyone"), ("void", "Void")], max_length=10
                    ),
                ),
                ("manual_credit", models.DecimalField(decimal_places=10, max_digits=11, null=True)),
                (
                    "needs_a_person",
                    models.BooleanField(default=False, help_text="Whether or not one has marked it yet."),
                ),
                ("waits", models.BooleanField(default=False)),
                (
                    "slot",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="quizzes.slot",
                    ),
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
            name="Category",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=100, verbose_name="category")),
                ("weight", models.DecimalField(decimal_places=2, max_digits=5, verbose_name="weight")),
                ("drop_lowest", models.PositiveSmallIntegerField(default=0, verbose_name="drop the lowest")),
                (
                    "takes",
                    models.CharField(
                        blank=True,
                        choices=[("practice", "Practice"), ("homework", "Homework"), ("exam", "Exam")],
                        help_text="Quizzes of this purpose, unless placed.",
                        max_length=10,
                    ),
                ),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="categories",
                        to="quizzes.course",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Excusal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reason", models.CharField(blank=True, help_text="For staff only.", max_length=200)),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "quiz",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="excusals",
                        to="quizzes.quiz",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Learner",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("attempts_seen", models.JSONField(default=dict)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="quizzes.course"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Memory",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("subject", models.CharField(max_length=220)),
                ("stability", models.FloatField(help_text="In days.")),
                ("last_at", models.DateTimeField()),
                ("due_at", models.DateTimeField()),
                ("is_missed", models.BooleanField(help_text="The last time.")),
                ("misses", models.PositiveIntegerField()),
                (
                    "learner",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memories",
                        to="grading.learner",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="MockExam",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("started_at", models.DateTimeField()),
                ("deadline", models.DateTimeField(null=True)),
                ("submitted_at", models.DateTimeField(null=True)),
                (
                    "learner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mock_exams",
                        to="grading.learner",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Exercise",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("subject", models.CharField(max_length=220)),
                ("content", models.JSONField()),
                ("option_order", models.JSONField(default=list)),
                (
                    "way",
                    models.CharField(
                        blank=True,
                        choices=[("today", "Today"), ("drill", "Drill"), ("mistakes", "Mistakes")],
                        max_length=10,
                    ),
                ),
                ("position", models.PositiveIntegerField(default=1, help_text="Of its first part.")),
                ("part_count", models.PositiveSmallIntegerField(default=1)),
                ("values", models.JSONField(default=list)),
                ("readings", models.JSONField(default=list)),
                ("was_right", models.BooleanField(null=True)),
                ("credit", models.FloatField(help_text="Null until it is settled.", null=True)),
                ("asked_at", models.DateTimeField()),
                ("answered_at", models.DateTimeField(null=True)),
                (
                    "question",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="quizzes.question",
                    ),
                ),
                (
                    "topic",
                    models.ForeignKey(
                        help_text="If drilled.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="quizzes.topic",
                    ),
                ),
                (
                    "learner",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="exercises",
                        to="grading.learner",
                    ),
                ),
                (
                    "mock_exam",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="exercises",
                        to="grading.mockexam",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Outage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("began_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField()),
                ("settled_in", models.ManyToManyField(related_name="+", to="quizzes.quiz")),
            ],
        ),
        migrations.CreateModel(
            name="Placement",
            fields=[
                (
                    "quiz",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="quizzes.quiz",
                    ),
                ),
                ("is_counted", models.BooleanField()),
                (
                    "category",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="grading.category",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PrintedVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=10)),
                ("questions", models.JSONField(help_text="For each position, what was drawn.")),
                (
                    "quiz",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="printed_versions",
                        to="quizzes.quiz",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="AnswerSheet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("entries", models.JSONField()),
                (
                    "taken_back_from",
                    models.CharField(blank=True, help_text="The student, and their score.", max_length=400),
                ),
                ("changed_at", models.DateTimeField(auto_now=True)),
                (
                    "changed_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "attempt",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="sheet",
                        to="grading.attempt",
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="sheets",
                        to="grading.printedversion",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Printing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("count", models.PositiveIntegerField(help_text="Of versions.")),
                ("paper", models.CharField(choices=[("a4", "A4"), ("letter", "Letter")], max_length=10)),
                ("two_sided", models.BooleanField()),
                ("warnings", models.JSONField(default=list)),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                (
                    "job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="quizzes.job",
                    ),
                ),
                (
                    "quiz",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="printings",
                        to="quizzes.quiz",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="printedversion",
            name="printing",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="versions", to="grading.printing"
            ),
        ),
        migrations.CreateModel(
            name="PrintedFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("exam", "Exam with answer sheets"),
                            ("key", "Key"),
                            ("solutions", "Worked solutions"),
                        ],
                        max_length=10,
                    ),
                ),
                ("content", models.BinaryField()),
                ("made_at", models.DateTimeField(help_text="When its keys were read.")),
                (
                    "printing",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="files",
                        to="grading.printing",
                    ),
                ),
            ],
            options={
                "ordering": ["kind"],
            },
        ),
        migrations.CreateModel(
            name="Regrade",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("key", "The key was corrected"),
                            ("accept", "Another answer was accepted"),
                            ("everyone", "Everyone was given the points"),
                            ("void", "The question was voided"),
                            ("restore", "The question counts as usual again"),
                        ],
                        max_length=10,
                    ),
                ),
                ("markings_before", models.JSONField(default=dict, help_text="By variant.")),
                ("reason", models.TextField()),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                (
                    "by",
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
                (
                    "quiz",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="regrades",
                        to="quizzes.quiz",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RegradeRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("text", models.TextField()),
                ("asked_at", models.DateTimeField(auto_now_add=True)),
                ("reply", models.TextField(blank=True)),
                ("answered_at", models.DateTimeField(null=True)),
                (
                    "attempt",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="requests",
                        to="grading.attempt",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="RemovedAttempt",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("changed_at", models.DateTimeField(auto_now=True)),
                (
                    "quiz",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="quizzes.quiz"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Repetition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("subject", models.CharField(max_length=220)),
                ("title", models.TextField()),
                ("at", models.DateTimeField()),
                ("credit", models.FloatField()),
                ("feedback", models.TextField(blank=True, help_text="On a mistake.")),
                (
                    "attempt",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="grading.attempt",
                    ),
                ),
                (
                    "learner",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="repetitions",
                        to="grading.learner",
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="quizzes.question",
                    ),
                ),
            ],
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
        migrations.CreateModel(
            name="Save",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("value", models.JSONField(null=True)),
                ("reading", models.JSONField()),
                ("given_at", models.DateTimeField(help_text="As the browser claims.")),
                ("received_at", models.DateTimeField()),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("saved", "Saved"),
                            ("outdated", "Not saved: a later answer had come first"),
                            ("late", "Refused: too late"),
                            ("accepted", "Late, and accepted"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "attempt",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="saves",
                        to="grading.attempt",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ScoreChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.PositiveIntegerField(help_text="Null is the attempt as a whole.", null=True),
                ),
                ("before", models.DecimalField(decimal_places=4, max_digits=12)),
                (
                    "after",
                    models.DecimalField(
                        decimal_places=4, help_text="Null if reopened.", max_digits=12, null=True
                    ),
                ),
                ("what", models.CharField(help_text="Tells no key.", max_length=200)),
                ("reason", models.TextField(blank=True, help_text="A person's words.")),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                (
                    "attempt",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="grading.attempt",
                    ),
                ),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "regrade",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="changes",
                        to="grading.regrade",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="TimeGiven",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("minutes", models.PositiveIntegerField()),
                (
                    "reopens",
                    models.BooleanField(default=False, help_text="The minutes then run from `made_at`."),
                ),
                ("made_at", models.DateTimeField()),
                (
                    "attempt",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="time_given",
                        to="grading.attempt",
                    ),
                ),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "outage",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="grading.outage",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="WrongCode",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="quizzes.membership"
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("score__isnull", False)),
                fields=["quiz", "user", "number", "started_at", "mode", "score", "max_score"],
                name="scores_in_turn",
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(fields=["quiz", "changed_at", "id"], name="attempts_as_they_changed"),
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
            model_name="excusal",
            constraint=models.UniqueConstraint(fields=("quiz", "user"), name="excused_once_from_a_quiz"),
        ),
        migrations.AddConstraint(
            model_name="learner",
            constraint=models.UniqueConstraint(fields=("user", "course"), name="one_learner_in_a_course"),
        ),
        migrations.AddIndex(
            model_name="memory",
            index=models.Index(fields=["learner", "due_at"], name="memories_as_they_fall_due"),
        ),
        migrations.AddConstraint(
            model_name="memory",
            constraint=models.UniqueConstraint(fields=("learner", "subject"), name="one_memory_of_a_subject"),
        ),
        migrations.AddConstraint(
            model_name="mockexam",
            constraint=models.UniqueConstraint(
                condition=models.Q(("submitted_at", None)), fields=("learner",), name="one_open_mock_exam"
            ),
        ),
        migrations.AddIndex(
            model_name="exercise",
            index=models.Index(fields=["learner", "answered_at"], name="exercises_in_turn"),
        ),
        migrations.AddConstraint(
            model_name="printedversion",
            constraint=models.UniqueConstraint(fields=("quiz", "code"), name="each_code_once_in_a_quiz"),
        ),
        migrations.AddConstraint(
            model_name="printedfile",
            constraint=models.UniqueConstraint(
                fields=("printing", "kind"), name="each_file_once_in_a_printing"
            ),
        ),
        migrations.AddConstraint(
            model_name="regraderequest",
            constraint=models.UniqueConstraint(
                condition=models.Q(("answered_at", None)),
                fields=("attempt", "position"),
                name="one_open_request",
            ),
        ),
        migrations.AddIndex(
            model_name="repetition",
            index=models.Index(fields=["learner", "subject"], name="repetitions_of_a_subject"),
        ),
        migrations.AddConstraint(
            model_name="ruling",
            constraint=models.UniqueConstraint(
                fields=("question", "gap", "digest"), name="one_ruling_on_a_text"
            ),
        ),
    ]
