"""Brings the database up to date before a command uses it."""

from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from quizsite.data_folder import exclusively, prepare


def migrate() -> None:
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
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def disconnect() -> None:
    """A connection must not cross a fork."""
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]
