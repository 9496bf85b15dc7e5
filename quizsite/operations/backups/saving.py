"""Backs the site up as it is at one moment, without making a writer wait."""

from pathlib import Path

from django.conf import settings
from django.db import connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from quizsite.data_folder import DATABASE_FILE
from quizsite.operations.backups.archive import pack
from quizsite.operations.backups.copying import copy_tables, opened, tables
from quizsite.operations.private_files import scratch_folder

# A session's row is its cookie, which would let whoever reads a backup into the running site.
EMPTIED = {"django_session", "quizzes_workerbeat"}
KEPT_FROM_UPGRADES = 3


def back_up(path: Path) -> None:
    with scratch_folder(path.parent) as folder:
        file = folder / DATABASE_FILE
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(file.absolute())])
        with opened(file) as scratch:
            if connection.vendor != "sqlite":
                _copy_from_postgresql(scratch)
            _empty(scratch)
            migrations = list(MigrationRecorder(scratch).applied_migrations())
        pack(file, migrations, path)


def _copy_from_postgresql(scratch: Connection) -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        loader = MigrationLoader(connection)
        # The models as the database has them, which is behind the code in the midst of an upgrade.
        applied = [key for key in loader.applied_migrations if key in loader.graph.nodes]
        copied = tables(loader.project_state(applied).apps)
        copied.append(MigrationRecorder.Migration)
        with scratch.schema_editor() as editor:
            for table in copied:
                if not table._meta.auto_created:
                    editor.create_model(table)
            copy_tables(copied, connection, scratch)


def _empty(scratch: Connection) -> None:
    with scratch.cursor() as cursor:
        cursor.execute("PRAGMA secure_delete=ON")
        for table in EMPTIED.intersection(scratch.introspection.table_names()):
            cursor.execute(f"DELETE FROM {table}")


def back_up_before_upgrade(migration_count: int) -> Path:
    """Named for the database's state, so that an upgrade which fails at each start pushes out no other."""
    folder = settings.DATA_FOLDER / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    path: Path = folder / f"before-upgrade-{migration_count:04}.zip"
    back_up(path)
    others = sorted(set(folder.glob("before-upgrade-*.zip")) - {path}, reverse=True)
    for old in others[KEPT_FROM_UPGRADES - 1 :]:
        old.unlink()
    return path
