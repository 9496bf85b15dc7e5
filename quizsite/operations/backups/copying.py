"""Copies every table between SQLite and PostgreSQL, a few rows at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.apps.registry import Apps
from django.db import DatabaseError, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper as Connection
from django.db.models.functions import Cast
from django.db.utils import ConnectionHandler

from quizzes.refusal import Refusal

Table = type[models.Model]
_SCRATCH = "scratch"


@contextmanager
def opened(path: Path) -> Iterator[Connection]:
    """A scratch file as a database of Django's. It needs no syncing, since a crash ends its use."""
    options = {"init_command": "PRAGMA synchronous=OFF"}
    configured = {
        "default": {},
        _SCRATCH: {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options},
    }
    connections[_SCRATCH] = scratch = ConnectionHandler(configured)[_SCRATCH]
    try:
        yield scratch
    finally:
        scratch.close()
        del connections[_SCRATCH]


def tables(apps: Apps) -> list[Table]:
    every = apps.get_models(include_auto_created=True)
    return [model for model in every if model._meta.managed and not model._meta.proxy]


def copy_tables(copied: Sequence[Table], source: Connection, target: Connection) -> None:
    """Needs a transaction on each side. Foreign keys are checked as it commits, so any order will do."""
    for table in copied:
        try:
            with target.wrap_database_errors:
                _insert(table, _rows(table, source, target), target)
        except DatabaseError as problem:
            cause = str(problem).partition("\n")[0]
            raise Refusal(f"The table {table._meta.db_table} could not be copied: {cause}") from None
        if isinstance(table._meta.pk, models.AutoField) and (last := _last_id(table, source)):
            _set_last_id(table, last, target)


def _fields(table: Table) -> list["models.Field[Any, Any]"]:
    return [field for field in table._meta.local_fields if field.column and not field.generated]


def _rows(table: Table, source: Connection, target: Connection) -> Iterator[list[Any]]:
    fields = _fields(table)
    # As text, JSON needs no parsing, and its null stays apart from SQL's.
    as_text = [isinstance(field, models.JSONField) for field in fields]
    columns = [
        Cast(field.attname, models.TextField()) if is_json else field.attname
        for field, is_json in zip(fields, as_text, strict=True)
    ]
    # Not through a manager, which may leave rows out.
    every: models.QuerySet[Any] = models.QuerySet(table, using=source.alias)
    rows = every.order_by().values_list(*columns)
    holds_files = any(isinstance(field, models.BinaryField) for field in fields)
    for row in rows.iterator(chunk_size=1 if holds_files else 200):
        yield [
            value if is_json or isinstance(value, bytes) else field.get_db_prep_save(value, target)
            for field, is_json, value in zip(fields, as_text, row, strict=True)
        ]


def _insert(table: Table, rows: Iterator[list[Any]], target: Connection) -> None:
    """Not through the model, which would stamp the rows with today's date."""
    quoted = target.ops.quote_name
    columns = [quoted(str(field.column)) for field in _fields(table)]
    into = f"{quoted(table._meta.db_table)} ({', '.join(columns)})"
    if target.vendor == "sqlite":
        # Django's cursor would keep every row in memory until the last is written.
        target.connection.executemany(f"INSERT INTO {into} VALUES ({', '.join('?' * len(columns))})", rows)
    else:
        with target.cursor() as cursor, cursor.copy(f"COPY {into} FROM STDIN") as stream:
            for row in rows:
                stream.write_row(row)


def _last_id(table: Table, source: Connection) -> int | None:
    """It may be a deleted row's, which other systems know, and which must not be given out again."""
    name, key = table._meta.db_table, table._meta.pk.column
    with source.cursor() as cursor:
        if source.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [name])
        else:
            cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", [name, key])
        last: int | None = cursor.fetchone()[0]
    return last


def _set_last_id(table: Table, last: int, target: Connection) -> None:
    name, key = table._meta.db_table, table._meta.pk.column
    with target.cursor() as cursor:
        if target.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [name])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [name, last])
        else:
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [name, key, last])
