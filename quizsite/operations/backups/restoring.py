"""Brings a backup up to this release in a scratch folder, then puts it in the site in one transaction."""

import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader

from quizsite.accounts.models import User
from quizsite.operations.backups import archive
from quizsite.operations.backups.copying import copy_tables, opened, tables
from quizsite.operations.private_files import scratch_folder
from quizzes.models import Course
from quizzes.processes import command_line
from quizzes.query_plans import plan_for_large_banks
from quizzes.refusal import Refusal


def restore(path: Path) -> dict[str, Any]:
    """Returns the backup's manifest."""
    manifest = archive.manifest_of(path)
    is_behind = _is_behind(manifest)
    _require_empty_site()
    with scratch_folder(settings.DATA_FOLDER) as folder:
        file = archive.unpack(path, folder)
        if is_behind:
            _migrate(folder)
        if connection.vendor == "sqlite":
            _into_sqlite(file)
        else:
            _into_postgresql(file)
    return manifest


def _is_behind(manifest: dict[str, Any]) -> bool:
    ours = MigrationLoader(None).disk_migrations
    squashed = {tuple(key) for migration in ours.values() for key in migration.replaces}
    theirs = {tuple(key) for key in manifest.get("migrations", ())}
    if manifest.get("format") != archive.FORMAT or theirs - ours.keys() - squashed:
        raise Refusal(
            f"This backup is from a later Quizsite ({manifest.get('version')}). Upgrade, then restore it."
        )
    return bool(ours.keys() - theirs)


def _require_empty_site() -> None:
    if User.objects.exists() or Course.objects.exists():
        raise Refusal(
            "This site already has users or courses, and nothing was changed. Restore into an empty one: "
            "set QUIZSITE_DATA to a new folder, or DATABASE_URL to a new database."
        )


def _migrate(folder: Path) -> None:
    """In a process whose site is that folder, so that migrations meet nothing unusual."""
    environment = os.environ | {"QUIZSITE_DATA": str(folder), "DATABASE_URL": ""}
    command = command_line("migrate", "--no-input", "--skip-checks")
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2]
        raise Refusal(f"The backup could not be upgraded, and nothing was changed. {cause}")


def _into_sqlite(file: Path) -> None:
    _require_empty_site()
    with connection.wrap_database_errors, closing(sqlite3.connect(file)) as source:
        source.backup(connection.connection)
    plan_for_large_banks()


def _into_postgresql(file: Path) -> None:
    copied = tables(apps)
    names = [table._meta.db_table for table in copied]
    with opened(file) as scratch, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(f"LOCK TABLE {User._meta.db_table}, {Course._meta.db_table}")
        _require_empty_site()
        # Even an empty site has rows, such as its LTI key and its owner's invitation.
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), names, reset_sequences=True))
        copy_tables(copied, scratch, connection)
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        cursor.execute(f"ANALYZE {', '.join(map(connection.ops.quote_name, names))}")
