"""The database of an earlier release, as SQL. `make fixture` rewrites it from today's code."""

import gzip
import os
import sqlite3
from contextlib import closing
from pathlib import Path

FIXTURE = Path(__file__).with_name("stored_site.sql.gz")


def unpack(folder):
    folder.mkdir()
    with closing(sqlite3.connect(folder / "quizsite.sqlite3")) as database:
        database.executescript(gzip.decompress(FIXTURE.read_bytes()).decode())


def rewrite():
    os.environ |= {"DJANGO_SETTINGS_MODULE": "tests.settings", "TEST_DATABASE": "sqlite"}
    import django
    from django.db import connection
    from django.test.utils import setup_test_environment

    django.setup()
    setup_test_environment()
    from django.contrib.sessions.models import Session

    from grading.models import PrintedFile
    from quizsite import database
    from quizsite.accounts.models import Token
    from tests.support.lived_in import live_in

    database.migrate()
    live_in()
    # The PDFs would be most of it, and the rest are secrets.
    for model in (PrintedFile, Session, Token):
        model.objects.all().delete()
    FIXTURE.write_bytes(gzip.compress("\n".join(connection.connection.iterdump()).encode(), mtime=0))
    print(f"Wrote {FIXTURE.name}, {FIXTURE.stat().st_size // 1000} KB")


if __name__ == "__main__":
    rewrite()
