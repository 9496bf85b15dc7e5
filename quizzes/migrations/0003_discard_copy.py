from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("quizzes", "0002_bank_indexes"),
    ]

    operations = [
        migrations.AlterField(
            model_name="job",
            name="kind",
            field=models.CharField(
                choices=[
                    ("preview_note", "Preview Note"),
                    ("import_note", "Import Note"),
                    ("import_bank", "Import Bank"),
                    ("copy_course", "Copy Course"),
                    ("copy_for_lms", "Copy For Lms"),
                    ("discard_copy", "Discard Copy"),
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
    ]
