"""Queries that are compiled once. On an exam's paths, building a query costs far more than running it.

They go to the default database, and send no model signals.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from functools import cache, cached_property
from operator import itemgetter
from typing import Any, Generic, TypeVar

from django.db import connections
from django.db.models import Expression, Field, IntegerField, Model, QuerySet
from django.db.models.base import ModelState
from django.db.models.query import FlatValuesListIterable, ModelIterable, ValuesIterable, ValuesListIterable
from django.db.models.sql import UpdateQuery
from django.http import Http404
from django.utils import timezone

Row = TypeVar("Row")

_PLAIN_FIELDS = ("IntegerField", "AutoField", "BooleanField", "CharField", "TextField")


class Given(Expression):
    """Stands for a value that is given, by name, each time the query runs."""

    def __init__(self, name: str, field: "Field[Any, Any] | None" = None) -> None:
        super().__init__(output_field=field or IntegerField())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class _Statement:
    """Runs on the driver's own cursor. Django's would rewrite the text each time, and so keep PostgreSQL from
    reusing its plan."""

    def __init__(self, sql: str, parameters: Iterable[Any]) -> None:
        self._parameters, self._finds_rows = list(parameters), sql.startswith("SELECT")
        is_sqlite = connections["default"].vendor == "sqlite"
        self._sql = sql % (("?",) * len(self._parameters)) if is_sqlite else sql
        self._given = [
            (place, each.name, _adapter(each.output_field, is_sqlite))
            for place, each in enumerate(self._parameters)
            if type(each) is Given
        ]

    def run(self, *each_values: Mapping[str, Any]) -> tuple[list[Any], int]:
        """Returns the rows found, and how many were changed."""
        connection: Any = connections["default"]
        bound = [self._bound(values, connection) for values in each_values]
        connection.validate_no_broken_transaction()
        if connection.connection is None:
            connection.ensure_connection()
        if connection.force_debug_cursor:
            connection.queries_log.append({"sql": self._sql, "time": "0"})
        with connection.wrap_database_errors:
            cursor = connection.Database.Cursor(connection.connection)
            if len(bound) == 1:
                cursor.execute(self._sql, bound[0])
            else:
                cursor.executemany(self._sql, bound)
            return cursor.fetchall() if self._finds_rows else [], cursor.rowcount

    def _bound(self, values: Mapping[str, Any], connection: Any) -> list[Any]:
        bound = self._parameters.copy()
        for place, name, adapt in self._given:
            value = values[name]
            bound[place] = value if adapt is None or value is None else adapt(value, connection)
        return bound


def _adapter(field: Any, is_sqlite: bool) -> Callable[[Any, Any], Any] | None:
    """None where the driver takes the value as it is."""
    kind = (field.target_field if field.is_relation else field).get_internal_type()
    if kind == "DateTimeField":
        return _as_sqlite_stores if is_sqlite else None
    return None if kind.endswith(_PLAIN_FIELDS) else field.get_db_prep_save


def _as_sqlite_stores(moment: datetime, connection: Any) -> str:
    return str(moment.astimezone(UTC).replace(tzinfo=None))


class Select(Generic[Row]):
    """Gives the rows that the queryset would."""

    def __init__(self, queryset: QuerySet[Any, Row]) -> None:
        self._queryset: Any = queryset

    def __call__(self, **values: Any) -> list[Row]:
        statement, conversions, connection, shape = self._compiled
        found = []
        for row in map(list, statement.run(values)[0]):
            for place, convert, column in conversions:
                row[place] = convert(row[place], column, connection)
            found.append(shape(row))
        return found

    def first(self, **values: Any) -> Row | None:
        rows = self(**values)
        return rows[0] if rows else None

    def or_404(self, **values: Any) -> Row:
        if (row := self.first(**values)) is None:
            raise Http404
        return row

    @cached_property
    def _compiled(self) -> tuple[_Statement, list[Any], Any, Callable[[list[Any]], Row]]:
        """Converters read only their connection's settings, so every thread can use the first one's."""
        compiler = self._queryset.query.chain().get_compiler("default")
        statement = _Statement(*compiler.as_sql())
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        conversions = [
            (place, each, column) for place, (steps, column) in converters.items() for each in steps
        ]
        return statement, conversions, compiler.connection, _shape(self._queryset, compiler)


def _shape(queryset: Any, compiler: Any) -> Callable[[list[Any]], Any]:
    shapes: dict[type, Callable[[], Callable[[list[Any]], Any]]] = {
        ModelIterable: lambda: _instance_maker(compiler.klass_info, compiler, compiler.annotation_col_map),
        ValuesIterable: lambda: lambda row: dict(zip(queryset.query.selected, row, strict=True)),
        ValuesListIterable: lambda: tuple,
        FlatValuesListIterable: lambda: itemgetter(0),
    }
    return shapes[queryset._iterable_class]()


def _instance_maker(
    selected: dict[str, Any], compiler: Any, annotations: dict[str, int]
) -> Callable[[list[Any]], Any]:
    """Makes what `Model.from_db` and `select_related` would, without going through `__init__`."""
    model = selected["model"]
    places = {compiler.select[place][0].target.attname: place for place in selected["select_fields"]}
    key, named = places[model._meta.pk.attname], list((places | annotations).items())
    related = [
        (each["field"].cache_name, _instance_maker(each, compiler, {}))
        for each in selected.get("related_klass_infos", ())
    ]

    def make(row: list[Any]) -> Any:
        if row[key] is None:
            return None
        state: Any = ModelState()
        state.adding, state.db = False, "default"
        state.fields_cache = {name: make_related(row) for name, make_related in related} if related else {}
        instance = object.__new__(model)
        instance.__dict__ = {name: row[place] for name, place in named}
        instance._state = state
        return instance

    return make


class Update:
    """Sets the named fields to the values given under those names, and any `auto_now` field to the time."""

    def __init__(self, queryset: QuerySet[Any], *fields: str) -> None:
        self._stamped = [
            each.name for each in queryset.model._meta.fields if getattr(each, "auto_now", False)
        ]
        self._queryset, self._fields = queryset, (*fields, *self._stamped)

    def __call__(self, **values: Any) -> int:
        """Returns how many rows it changed."""
        return self._statement.run(values | self._stamps())[1]

    def many(self, rows: Sequence[Model]) -> None:
        """Each row gives the values, from its attributes."""
        stamps = self._stamps()
        self._statement.run(*(vars(row) | stamps for row in rows))

    def _stamps(self) -> dict[str, Any]:
        return {name: timezone.now() for name in self._stamped}

    @cached_property
    def _statement(self) -> _Statement:
        field: Any = self._queryset.model._meta.get_field
        query: Any = self._queryset.query.chain(UpdateQuery)
        query.add_update_values({name: Given(name, field(name)) for name in self._fields})
        return _Statement(*query.get_compiler("default").as_sql())


def insert(rows: Sequence[Model]) -> None:
    """Like `bulk_create`, but the rows do not learn the ids that the database gives them."""
    statement, stamped = _insertion(type(rows[0]))
    for row in rows:
        for field in stamped:
            field.pre_save(row, True)
        row._state.adding, row._state.db = False, "default"
    statement.run(*map(vars, rows))


@cache
def _insertion(model: type[Model]) -> tuple[_Statement, list[Any]]:
    quoted = connections["default"].ops.quote_name
    fields: list[Any] = [each for each in model._meta.concrete_fields if each is not model._meta.auto_field]
    columns, places = ", ".join(quoted(each.column) for each in fields), ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES ({places})"
    stamped = [each for each in fields if vars(each).get("auto_now") or vars(each).get("auto_now_add")]
    return _Statement(sql, (Given(each.attname, each) for each in fields)), stamped
