"""Brings the database up to date before a command uses it."""

import sys
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from quizsite.data_folder import exclusively, prepare
from quizsite.operations.backups.saving import back_up_before_upgrade


def migrate(*, only_if_new: bool = False) -> None:
    prepare(settings.DATA_FOLDER)
    with exclusively(settings.DATA_FOLDER):
        if connection.vendor == "sqlite":
            database = Path(connection.settings_dict["NAME"])
            if not database.exists():
                # It holds every key, and the folder may be one that others can read.
                database.touch(mode=0o600)
        else:
            # The pool would retry in silence; a direct connection says at once what is wrong.
            with connection.wrap_database_errors:
                parameters = {"connect_timeout": 10} | connection.get_connection_params()
                connection.Database.connect(**parameters).close()  # type: ignore[attr-defined]
        executor = MigrationExecutor(connection)
        applied = len(executor.loader.applied_migrations)
        if (applied and only_if_new) or not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        if applied and connection.vendor == "sqlite":
            _back_up(applied)
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def _back_up(migration_count: int) -> None:
    try:
        path = back_up_before_upgrade(migration_count)
    except (OSError, DatabaseError) as problem:
        raise CommandError(
            f"The database needs upgrading, but could not be backed up first ({problem}). "
            f"It is unchanged. See that {settings.DATA_FOLDER} has room for two more copies of it."
        ) from None
    print(f"Upgrading the database. Its earlier state is backed up in {path}", file=sys.stderr)


def disconnect() -> None:
    """A connection must not cross a fork."""
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]
