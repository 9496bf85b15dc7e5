import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import quizzes.models.course
import quizzes.models.quiz


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Quiz",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=200)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("publishing", "Being published"),
                            ("open", "Open"),
                            ("closed", "Closed"),
                        ],
                        default="draft",
                        max_length=10,
                    ),
                ),
                (
                    "purpose",
                    models.CharField(
                        choices=[("practice", "Practice"), ("homework", "Homework"), ("exam", "Exam")],
                        default="exam",
                        max_length=10,
                    ),
                ),
                ("opens_at", models.DateTimeField(null=True)),
                ("closes_at", models.DateTimeField(null=True)),
                (
                    "late_days",
                    models.PositiveIntegerField(default=0, help_text="Late work is taken for so long."),
                ),
                (
                    "late_penalty",
                    models.PositiveIntegerField(default=0, help_text="Percent, for each day begun."),
                ),
                (
                    "minutes",
                    models.PositiveIntegerField(help_text="The time limit, if there is one.", null=True),
                ),
                (
                    "attempts_allowed",
                    models.PositiveIntegerField(help_text="Null allows any number.", null=True),
                ),
                (
                    "counts",
                    models.CharField(
                        choices=[
                            ("best", "The best"),
                            ("last", "The last"),
                            ("first", "The first"),
                            ("mean", "The mean of all"),
                        ],
                        default="best",
                        max_length=10,
                    ),
                ),
                ("access_code", models.CharField(blank=True, max_length=50)),
                ("one_at_a_time", models.BooleanField(default=False)),
                (
                    "scores_shown",
                    models.CharField(
                        choices=[
                            ("submitted", "On submitting"),
                            ("closed", "Once it has closed for everyone"),
                            ("released", "When I release them"),
                        ],
                        default="submitted",
                        max_length=10,
                    ),
                ),
                (
                    "keys_shown",
                    models.CharField(
                        choices=[
                            ("submitted", "On submitting"),
                            ("closed", "Once it has closed for everyone"),
                            ("released", "When I release them"),
                        ],
                        default="released",
                        max_length=10,
                    ),
                ),
                (
                    "solutions_shown",
                    models.CharField(
                        choices=[
                            ("submitted", "On submitting"),
                            ("closed", "Once it has closed for everyone"),
                            ("released", "When I release them"),
                        ],
                        default="released",
                        max_length=10,
                    ),
                ),
                ("allows_expressions", models.BooleanField(default=True)),
                (
                    "way_in",
                    models.CharField(
                        choices=[
                            ("not_placed", "Not Placed"),
                            ("lms", "Only by its link in the LMS"),
                            ("any", "Also on this site, by the API and on paper"),
                        ],
                        default="not_placed",
                        max_length=10,
                    ),
                ),
                (
                    "lms_key",
                    models.CharField(db_index=True, default=quizzes.models.quiz.new_lms_key, max_length=32),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Course",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=200, verbose_name="course title")),
                (
                    "join_code",
                    models.CharField(default=quizzes.models.course.new_join_code, max_length=40, unique=True),
                ),
                ("joins_by_link", models.BooleanField(default=True)),
                ("time_zone", models.CharField(default="UTC", max_length=64, verbose_name="time zone")),
                ("is_starter", models.BooleanField(default=False)),
                ("concepts_revision", models.PositiveIntegerField(default=0)),
                ("roster_revision", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "private_to",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Question",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                ("form", models.CharField(blank=True, max_length=40)),
                ("calculation", models.CharField(blank=True, max_length=100)),
                ("subject", models.CharField(max_length=220)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("approved", "Approved"),
                            ("retired", "Retired"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="draft",
                        max_length=10,
                    ),
                ),
                (
                    "is_reserved",
                    models.BooleanField(default=False, help_text="For exams: practice leaves it out."),
                ),
                (
                    "is_edited",
                    models.BooleanField(default=False, help_text="By hand, so no generator may replace it."),
                ),
                ("first_version", models.PositiveBigIntegerField(null=True)),
                ("content", models.JSONField()),
                ("text", models.TextField()),
                (
                    "also_covers",
                    models.JSONField(default=list, help_text="Further subjects, as of a matching question."),
                ),
                ("spares", models.JSONField(default=list, help_text="Wrong options to swap in, best first.")),
                ("definition", models.JSONField(default=dict)),
                ("marking", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="Event",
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
                            ("attempt.graded", "Attempt Graded"),
                            ("score.changed", "Score Changed"),
                            ("job.finished", "Job Finished"),
                        ],
                        max_length=20,
                    ),
                ),
                ("course_id", models.BigIntegerField()),
                ("data", models.JSONField()),
                ("happened_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "retry_at",
                    models.DateTimeField(help_text="Set once a consumer has failed on it.", null=True),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Job",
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
                            ("preview_note", "Preview Note"),
                            ("import_note", "Import Note"),
                            ("import_bank", "Import Bank"),
                            ("copy_course", "Copy Course"),
                            ("copy_for_lms", "Copy For Lms"),
                            ("pass_back", "Pass Back"),
                            ("fetch_roster", "Fetch Roster"),
                            ("add_topic", "Add Topic"),
                            ("generate", "Generate"),
                            ("print", "Print"),
                            ("measure", "Measure"),
                            ("send_invitations", "Send Invitations"),
                            ("fill_pools", "Fill Pools"),
                        ],
                        max_length=20,
                    ),
                ),
                ("arguments", models.JSONField(default=dict)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        db_index=True,
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("progress", models.FloatField(default=0, help_text="From 0 to 1.")),
                ("stage", models.CharField(blank=True, max_length=100)),
                ("error", models.TextField(blank=True)),
                ("report", models.TextField(blank=True, help_text="What it had to do without.")),
                ("claims", models.PositiveIntegerField(default=0)),
                ("crashes", models.PositiveIntegerField(default=0)),
                ("lease_ends_at", models.DateTimeField(null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="jobs", to="quizzes.course"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Replay",
            fields=[
                (
                    "key",
                    models.CharField(
                        help_text="A digest of the token and the key.",
                        max_length=64,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("request", models.CharField(help_text="A digest of the path and the body.", max_length=64)),
                (
                    "status",
                    models.PositiveSmallIntegerField(help_text="Null while it is being answered.", null=True),
                ),
                ("content_type", models.CharField(blank=True, max_length=200)),
                ("content", models.BinaryField(default=b"")),
                ("made_at", models.DateTimeField(auto_now_add=True, db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="WorkerBeat",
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
            name="Clashes",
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
                ("subjects", models.JSONField()),
            ],
        ),
        migrations.AddField(
            model_name="quiz",
            name="course",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="quizzes", to="quizzes.course"
            ),
        ),
        migrations.CreateModel(
            name="Concept",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("line", models.PositiveIntegerField()),
                ("front", models.TextField()),
                ("back", models.TextField()),
                ("aliases", models.JSONField(default=list)),
                ("card_front", models.TextField()),
                ("card_back", models.TextField()),
                ("card_topic", models.CharField(max_length=200)),
                ("flags", models.JSONField(default=list)),
                ("relations", models.JSONField(default=list)),
                ("kept_beside", models.JSONField(default=list)),
                ("is_kept", models.BooleanField(default=False)),
                ("is_held_back", models.BooleanField(default=False)),
                ("is_dropped", models.BooleanField(default=False)),
                ("needs_questions", models.BooleanField(default=True)),
                (
                    "merged_into",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="quizzes.concept",
                    ),
                ),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="concepts",
                        to="quizzes.course",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Difficulty",
            fields=[
                (
                    "question",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="difficulty",
                        serialize=False,
                        to="quizzes.question",
                    ),
                ),
                ("logit", models.FloatField()),
                ("error", models.FloatField()),
                (
                    "chance",
                    models.FloatField(help_text="That a student of the course's average ability is right."),
                ),
                ("responses", models.PositiveIntegerField()),
            ],
        ),
        migrations.AddField(
            model_name="question",
            name="concept",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="questions",
                to="quizzes.concept",
            ),
        ),
        migrations.AddField(
            model_name="question",
            name="course",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="questions", to="quizzes.course"
            ),
        ),
        migrations.AddField(
            model_name="question",
            name="options_from",
            field=models.ManyToManyField(related_name="option_in", to="quizzes.concept"),
        ),
        migrations.CreateModel(
            name="Group",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=100)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="groups",
                        to="quizzes.course",
                    ),
                ),
            ],
            options={
                "ordering": ["title"],
            },
        ),
        migrations.AddField(
            model_name="quiz",
            name="job",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="quizzes.job"
            ),
        ),
        migrations.CreateModel(
            name="BankImport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                ("content", models.BinaryField()),
                (
                    "with_context",
                    models.BooleanField(default=True, help_text="Text between questions goes with them."),
                ),
                ("format", models.CharField(blank=True, max_length=20)),
                ("added", models.PositiveIntegerField(default=0)),
                (
                    "drafts",
                    models.PositiveIntegerField(
                        default=0, help_text="Of those added: they lack a picture or file."
                    ),
                ),
                ("known", models.PositiveIntegerField(default=0, help_text="The course had them already.")),
                ("skipped", models.PositiveIntegerField(default=0)),
                ("remarks", models.JSONField(default=list)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bank_imports",
                        to="quizzes.course",
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="quizzes.job"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("instructor", "Instructor"),
                            ("assistant", "Assistant"),
                            ("student", "Student"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "student_number",
                    models.CharField(blank=True, max_length=64, verbose_name="student number"),
                ),
                ("listed_name", models.CharField(blank=True, max_length=150, verbose_name="name")),
                (
                    "listed_email",
                    models.EmailField(blank=True, max_length=254, verbose_name="e-mail address"),
                ),
                (
                    "invited_at",
                    models.DateTimeField(help_text="When an invitation was last mailed.", null=True),
                ),
                ("dropped_at", models.DateTimeField(null=True)),
                ("lms_subject", models.CharField(blank=True, max_length=255)),
                ("launched_at", models.DateTimeField(null=True)),
                (
                    "is_dropped_by_lms",
                    models.BooleanField(default=False, help_text="The LMS cannot undo an instructor's drop."),
                ),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="quizzes.course",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="members",
                        to="quizzes.group",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Accommodation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("extra_percent", models.PositiveIntegerField(help_text="Of the time limit.", null=True)),
                ("extra_minutes", models.PositiveIntegerField(null=True)),
                ("extra_attempts", models.PositiveIntegerField(null=True)),
                ("extra_days", models.PositiveIntegerField(help_text="After the closing time.", null=True)),
                ("opens_at", models.DateTimeField(null=True)),
                ("closes_at", models.DateTimeField(null=True)),
                (
                    "quiz",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="accommodations",
                        to="quizzes.quiz",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="accommodations",
                        to="quizzes.group",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="accommodations",
                        to="quizzes.membership",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                ("content", models.BinaryField()),
                ("digest", models.CharField(max_length=64)),
                (
                    "library_topic",
                    models.CharField(
                        blank=True, help_text="If it is of the built-in course.", max_length=100
                    ),
                ),
                ("layout", models.CharField(blank=True, max_length=40)),
                ("swap", models.BooleanField(default=False)),
                ("is_version_decided", models.BooleanField(default=False)),
                ("is_ready", models.BooleanField(default=False)),
                (
                    "unit",
                    models.CharField(
                        default="line", help_text="What its concepts' `line` counts.", max_length=10
                    ),
                ),
                ("card_count", models.PositiveIntegerField(default=0)),
                ("report", models.JSONField(default=dict)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="notes", to="quizzes.course"
                    ),
                ),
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
                    "replaces",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="quizzes.note",
                    ),
                ),
            ],
            options={
                "base_manager_name": "objects",
            },
        ),
        migrations.AddField(
            model_name="concept",
            name="note",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="concepts", to="quizzes.note"
            ),
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                ("media_type", models.CharField(max_length=20)),
                ("content", models.BinaryField()),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pictures",
                        to="quizzes.course",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                (
                    "question",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="quizzes.question",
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
            name="Topic",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=200)),
                (
                    "calculations",
                    models.JSONField(default=list, help_text="The ids of those that its concepts bring in."),
                ),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="topics",
                        to="quizzes.course",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="question",
            name="topic",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT, related_name="questions", to="quizzes.topic"
            ),
        ),
        migrations.AddField(
            model_name="concept",
            name="topic",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT, related_name="concepts", to="quizzes.topic"
            ),
        ),
        migrations.CreateModel(
            name="Variant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("shown", models.JSONField()),
                ("marking", models.JSONField()),
                (
                    "question",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="variants",
                        to="quizzes.question",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Slot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "section",
                    models.CharField(
                        blank=True, help_text="Its heading, shared with its neighbours.", max_length=200
                    ),
                ),
                ("is_fixed", models.BooleanField(default=False)),
                ("kind", models.CharField(max_length=20)),
                ("count", models.PositiveIntegerField()),
                (
                    "points",
                    models.DecimalField(
                        decimal_places=2, default=1, help_text="For each part.", max_digits=8
                    ),
                ),
                ("parts", models.PositiveSmallIntegerField(default=1, help_text="In each question.")),
                (
                    "level",
                    models.CharField(
                        choices=[("easy", "Easy"), ("medium", "Medium"), ("hard", "Hard")],
                        default="medium",
                        help_text="Of calculations.",
                        max_length=10,
                    ),
                ),
                (
                    "as_choice",
                    models.BooleanField(default=False, help_text="Built-in calculations come with options."),
                ),
                (
                    "only_reserved",
                    models.BooleanField(default=False, help_text="Draws only those kept for exams."),
                ),
                (
                    "question",
                    models.ForeignKey(
                        help_text="The fixed one, unless it is gone.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="quizzes.question",
                    ),
                ),
                (
                    "quiz",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="slots", to="quizzes.quiz"
                    ),
                ),
                (
                    "topic",
                    models.ForeignKey(
                        help_text="Null is any topic.",
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="quizzes.topic",
                    ),
                ),
                ("pool", models.ManyToManyField(related_name="slots", to="quizzes.variant")),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddConstraint(
            model_name="group",
            constraint=models.UniqueConstraint(
                fields=("course", "title"), name="each_group_once_in_a_course"
            ),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(
                condition=models.Q(
                    (
                        "kind__in",
                        [
                            "preview_note",
                            "import_note",
                            "import_bank",
                            "copy_course",
                            "copy_for_lms",
                            "add_topic",
                            "generate",
                            "print",
                            "measure",
                        ],
                    ),
                    ("state", "running"),
                ),
                fields=("course",),
                name="one_heavy_job_at_a_time_in_a_course",
            ),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(fields=("user", "course"), name="one_role_in_a_course"),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(
                condition=models.Q(("student_number", ""), _negated=True),
                fields=("course", "student_number"),
                name="one_student_to_a_number",
            ),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(
                condition=models.Q(("lms_subject", ""), _negated=True),
                fields=("course", "lms_subject"),
                name="one_member_to_a_subject",
            ),
        ),
        migrations.AddConstraint(
            model_name="accommodation",
            constraint=models.CheckConstraint(
                condition=models.Q(("member__isnull", True), ("group__isnull", True), _connector="XOR"),
                name="for_a_student_or_a_group",
            ),
        ),
        migrations.AddConstraint(
            model_name="accommodation",
            constraint=models.UniqueConstraint(fields=("member", "quiz"), name="one_for_a_member_in_a_quiz"),
        ),
        migrations.AddConstraint(
            model_name="accommodation",
            constraint=models.UniqueConstraint(
                condition=models.Q(("quiz", None)), fields=("member",), name="one_for_a_member_in_a_course"
            ),
        ),
        migrations.AddConstraint(
            model_name="accommodation",
            constraint=models.UniqueConstraint(fields=("group", "quiz"), name="one_for_a_group_in_a_quiz"),
        ),
        migrations.AddConstraint(
            model_name="accommodation",
            constraint=models.UniqueConstraint(
                condition=models.Q(("quiz", None)), fields=("group",), name="one_for_a_group_in_a_course"
            ),
        ),
        migrations.AddConstraint(
            model_name="note",
            constraint=models.UniqueConstraint(
                fields=("course", "digest"), name="each_file_once_in_a_course"
            ),
        ),
        migrations.AddConstraint(
            model_name="picture",
            constraint=models.UniqueConstraint(
                fields=("digest", "course"), name="each_picture_once_in_a_course"
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(fields=("question", "user"), name="one_report_from_each"),
        ),
        migrations.AddConstraint(
            model_name="topic",
            constraint=models.UniqueConstraint(
                fields=("course", "title"), name="each_topic_once_in_a_course"
            ),
        ),
        migrations.AddIndex(
            model_name="question",
            index=models.Index(fields=["course", "kind", "topic"], name="questions_for_a_rule"),
        ),
        migrations.AddIndex(
            model_name="question",
            index=models.Index(
                fields=["course", "subject", "status", "is_reserved", "topic"], name="subjects_in_a_bank"
            ),
        ),
        migrations.AddConstraint(
            model_name="question",
            constraint=models.UniqueConstraint(
                condition=models.Q(
                    models.Q(("calculation", ""), _negated=True),
                    models.Q(("status", "withdrawn"), _negated=True),
                ),
                fields=("course", "calculation"),
                name="each_calculation_once_in_a_course",
            ),
        ),
    ]
