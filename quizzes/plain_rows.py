from collections.abc import Iterator
from itertools import chain
from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import QuerySet


def plain_rows(rows: QuerySet[Any, Any]) -> Iterator[tuple[Any, ...]]:
    """A long `values_list` of numbers and texts, without the ORM's conversions, which outlast the query."""
    try:
        statement = rows.query.sql_with_params()
    except EmptyResultSet:
        return
    with connection.cursor() as cursor:
        cursor.execute(*statement)
        yield from chain.from_iterable(iter(lambda: cursor.fetchmany(500), []))
