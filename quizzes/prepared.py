"""Queries that are compiled once. On an exam's paths, building a query costs far more than running it."""

from collections.abc import Iterable, Sequence
from functools import cache
from threading import local
from typing import Any, Generic, TypeVar

from django.db import connections
from django.db.models import Expression, Field, IntegerField, Model, QuerySet
from django.db.models.sql import UpdateQuery
from django.http import Http404
from django.utils import timezone

Row = TypeVar("Row")


class Given(Expression):
    """Stands for a value that is given, by name, each time the query runs."""

    def __init__(self, name: str, field: "Field[Any, Any] | None" = None) -> None:
        super().__init__(output_field=field or IntegerField())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def _bound(parameters: Iterable[Any], values: dict[str, Any], connection: Any) -> list[Any]:
    return [
        each.output_field.get_db_prep_save(values[each.name], connection) if type(each) is Given else each
        for each in parameters
    ]


class Select(Generic[Row]):
    """Gives the rows that the queryset would. Each thread has a compiler, for its own connection."""

    def __init__(self, queryset: QuerySet[Any, Row]) -> None:
        self._queryset, self._threads = queryset, local()

    def __call__(self, **values: Any) -> list[Row]:
        connection, own = connections["default"], self._threads
        if getattr(own, "connection", None) is not connection:
            self._compile(connection)
        own.bound = _bound(own.parameters, values, connection)
        return list(own.queryset._iterable_class(own.queryset))

    def first(self, **values: Any) -> Row | None:
        return next(iter(self(**values)), None)

    def or_404(self, **values: Any) -> Row:
        if (row := self.first(**values)) is None:
            raise Http404
        return row

    def _compile(self, connection: Any) -> None:
        own = self._threads
        queryset: Any = self._queryset.using("default")
        compiler = queryset.query.get_compiler(connection=connection)
        sql, own.parameters = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select[: compiler.col_count]])
        compiler.as_sql = lambda: (sql, own.bound)
        compiler.get_converters = lambda columns: converters
        queryset.query.get_compiler = lambda *args, **options: compiler
        own.queryset, own.connection = queryset, connection


class Update:
    """Sets the named fields to the values given under those names, and any `auto_now` field to the time."""

    def __init__(self, queryset: QuerySet[Any], *fields: str) -> None:
        self._stamped = [
            each.name for each in queryset.model._meta.fields if getattr(each, "auto_now", False)
        ]
        self._queryset, self._fields = queryset, (*fields, *self._stamped)
        self._compiled: tuple[str, Any] | None = None

    def __call__(self, **values: Any) -> int:
        """Returns how many rows it changed."""
        connection = connections["default"]
        sql, parameters = self._statement(connection)
        with connection.cursor() as cursor:
            cursor.execute(sql, _bound(parameters, values | self._stamps(), connection))
            return int(cursor.rowcount)

    def many(self, rows: Sequence[Model]) -> None:
        """Each row gives the values, from its attributes."""
        connection = connections["default"]
        sql, parameters = self._statement(connection)
        with connection.cursor() as cursor:
            stamps = self._stamps()
            cursor.executemany(sql, [_bound(parameters, vars(row) | stamps, connection) for row in rows])

    def _stamps(self) -> dict[str, Any]:
        return {name: timezone.now() for name in self._stamped}

    def _statement(self, connection: Any) -> tuple[str, Any]:
        if self._compiled is None:
            field = self._queryset.model._meta.get_field
            query: Any = self._queryset.query.chain(UpdateQuery)
            query.add_update_values({name: Given(name, field(name)) for name in self._fields})
            self._compiled = query.get_compiler(connection=connection).as_sql()
        return self._compiled


def insert(rows: Sequence[Model]) -> None:
    """Like `bulk_create`, but the rows do not learn their ids."""
    connection = connections["default"]
    sql, fields = _insertion(type(rows[0]))
    with connection.cursor() as cursor:
        cursor.executemany(
            sql,
            [
                [each.get_db_prep_save(each.pre_save(row, True), connection) for each in fields]
                for row in rows
            ],
        )


@cache
def _insertion(model: type[Model]) -> tuple[str, list[Any]]:
    quoted = connections["default"].ops.quote_name
    fields: list[Any] = [each for each in model._meta.concrete_fields if each is not model._meta.auto_field]
    columns, places = ", ".join(quoted(each.column) for each in fields), ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES ({places})", fields
