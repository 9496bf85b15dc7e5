from django.db import migrations, models

import quizzes.models.indexes


class Migration(migrations.Migration):
    dependencies = [
        ("quizzes", "0001_initial"),
    ]

    operations = [
        # As SQL, because on SQLite AlterField would copy the whole table.
        migrations.RunSQL(
            "DROP INDEX quizzes_question_course_id_e9076c33",
            "CREATE INDEX quizzes_question_course_id_e9076c33 ON quizzes_question (course_id)",
            state_operations=[
                migrations.AlterField(
                    model_name="question",
                    name="course",
                    field=models.ForeignKey(
                        "quizzes.course", models.CASCADE, related_name="questions", db_index=False
                    ),
                )
            ],
        ),
        migrations.RemoveIndex(
            model_name="question",
            name="questions_for_a_rule",
        ),
        migrations.AddIndex(
            model_name="question",
            index=models.Index(
                fields=[
                    "course",
                    "kind",
                    "topic",
                    "id",
                    "status",
                    "is_reserved",
                    "concept",
                    "form",
                    "calculation",
                    "subject",
                ],
                name="questions_for_a_rule",
            ),
        ),
        migrations.AddIndex(
            model_name="question",
            index=quizzes.models.indexes.IndexWithText(
                fields=[
                    "course",
                    "id",
                    "kind",
                    "topic",
                    "status",
                    "is_reserved",
                    "concept",
                    "form",
                    "calculation",
                    "subject",
                    "text",
                ],
                name="questions_in_order",
            ),
        ),
    ]
