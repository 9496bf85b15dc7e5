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
            name="RegistrationLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="ToolKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("private_pem", models.TextField()),
                ("public_pem", models.TextField()),
                ("public_jwk", models.JSONField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("published_until", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Platform",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("issuer", models.CharField(max_length=255)),
                ("client_id", models.CharField(max_length=255)),
                ("deployments", models.JSONField(default=list)),
                ("refused_deployments", models.JSONField(default=list)),
                ("login_url", models.CharField(max_length=500)),
                ("token_url", models.CharField(max_length=500)),
                ("token_audience", models.CharField(blank=True, max_length=500)),
                ("keys_url", models.CharField(max_length=500)),
                ("keys", models.JSONField(default=list)),
                ("keys_asked_at", models.DateTimeField(null=True)),
                ("is_active", models.BooleanField(default=True)),
                ("rests_until", models.DateTimeField(null=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("issuer", "client_id"), name="each_registration_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Launch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("nonce", models.CharField(max_length=64, unique=True)),
                ("ticket_digest", models.CharField(max_length=64, unique=True)),
                ("claims", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(db_index=True)),
                (
                    "platform",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="lms.platform"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Context",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deployment", models.CharField(max_length=255)),
                ("lms_id", models.CharField(max_length=255)),
                ("title", models.CharField(max_length=200)),
                ("roster_url", models.TextField(blank=True)),
                ("columns_url", models.TextField(blank=True, help_text="Empty unless columns may be made.")),
                (
                    "copy_asked_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "copy_job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="quizzes.job",
                    ),
                ),
                (
                    "course",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lms_context",
                        to="quizzes.course",
                    ),
                ),
                (
                    "roster_job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="quizzes.job",
                    ),
                ),
                (
                    "platform",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="contexts",
                        to="lms.platform",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ResourceLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("lms_id", models.CharField(max_length=255)),
                ("title", models.CharField(max_length=200)),
                ("key", models.CharField(blank=True, max_length=32)),
                ("column_url", models.TextField(blank=True)),
                ("sends_scores", models.BooleanField(default=True)),
                (
                    "due_at",
                    models.DateTimeField(
                        db_index=True, help_text="When to compare its scores again.", null=True
                    ),
                ),
                (
                    "counts",
                    models.CharField(
                        blank=True, help_text="The quiz's, at the last comparison.", max_length=10
                    ),
                ),
                (
                    "context",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="links", to="lms.context"
                    ),
                ),
                (
                    "quiz",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="lms_links",
                        to="quizzes.quiz",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Passback",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("subject", models.CharField(max_length=255)),
                (
                    "score",
                    models.DecimalField(
                        decimal_places=4, help_text="Null clears it.", max_digits=12, null=True
                    ),
                ),
                ("max_score", models.DecimalField(decimal_places=4, max_digits=12)),
                ("waits", models.BooleanField(default=False, help_text="For a marker.")),
                ("submitted_at", models.DateTimeField(null=True)),
                ("is_submission_told", models.BooleanField(default=False)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("hidden", "Held while hidden"),
                            ("waiting", "To be sent"),
                            ("sent", "Sent"),
                            ("refused", "Refused"),
                        ],
                        db_index=True,
                        max_length=10,
                    ),
                ),
                (
                    "stamp",
                    models.DateTimeField(
                        help_text="The last timestamp that the LMS may have seen.", null=True
                    ),
                ),
                ("tries", models.PositiveIntegerField(default=0)),
                ("retry_at", models.DateTimeField(null=True)),
                ("error", models.TextField(blank=True)),
                (
                    "link",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="passbacks",
                        to="lms.resourcelink",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("url", models.CharField(max_length=1000)),
                ("events", models.JSONField(help_text="The kinds of event that it is sent.")),
                ("is_active", models.BooleanField(default=True)),
                ("secret", models.CharField(max_length=64)),
                ("old_secret", models.CharField(blank=True, max_length=64)),
                ("old_secret_ends_at", models.DateTimeField(null=True)),
                ("failures", models.PositiveIntegerField(default=0, help_text="Since the last success.")),
                ("problem", models.TextField(blank=True, help_text="Why the last try failed.")),
                ("lease_ends_at", models.DateTimeField()),
                ("rests_until", models.DateTimeField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="webhooks",
                        to="quizzes.course",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "message_id",
                    models.CharField(
                        help_text="The `webhook-id` header: the same in each try.", max_length=40
                    ),
                ),
                ("event", models.CharField(max_length=20)),
                ("body", models.TextField()),
                (
                    "state",
                    models.CharField(
                        choices=[("waiting", "Waiting"), ("delivered", "Delivered"), ("failed", "Failed")],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                (
                    "queued_at",
                    models.DateTimeField(
                        db_index=True, help_text="When it was made, or last resent by hand."
                    ),
                ),
                ("due_at", models.DateTimeField(help_text="The next try is no sooner.", null=True)),
                ("tries", models.PositiveIntegerField(default=0, help_text="Since it was queued.")),
                ("tried_at", models.DateTimeField(null=True)),
                (
                    "status",
                    models.PositiveSmallIntegerField(help_text="The HTTP status of the last try.", null=True),
                ),
                ("error", models.TextField(blank=True)),
                (
                    "student",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "webhook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliveries",
                        to="lms.webhook",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Identity",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("issuer", models.CharField(max_length=255)),
                ("subject", models.CharField(max_length=255)),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("issuer", "subject"), name="one_user_to_a_subject")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="context",
            constraint=models.UniqueConstraint(
                fields=("platform", "deployment", "lms_id"), name="each_context_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="resourcelink",
            constraint=models.UniqueConstraint(fields=("context", "lms_id"), name="each_link_once"),
        ),
        migrations.AddConstraint(
            model_name="passback",
            constraint=models.UniqueConstraint(fields=("link", "subject"), name="one_score_in_a_column"),
        ),
        migrations.AddIndex(
            model_name="delivery",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)),
                fields=["webhook", "due_at"],
                name="deliveries_in_turn",
            ),
        ),
    ]
