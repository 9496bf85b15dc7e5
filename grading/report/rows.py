"""A query's rows as one NumPy record array."""

from typing import Any

import numpy as np
from django.db import connection
from django.db.models import F, FloatField, IntegerField, QuerySet, Value
from django.db.models.expressions import Combinable
from django.db.models.functions import Cast, Coalesce
from numpy.typing import NDArray

Column = tuple[Combinable, type]


def whole(field: str, otherwise: int | None = None) -> Column:
    return F(field) if otherwise is None else Coalesce(
        field, Value(otherwise), output_field=IntegerField()
    ), int


def real(field: str) -> Column:
    return Cast(field, FloatField()), float


def records(rows: QuerySet[Any], **columns: Column) -> NDArray[Any]:
    """Straight from the cursor, since Django's conversion of each value would take most of the time."""
    query = rows.order_by().values_list(*(expression for expression, _type in columns.values())).query
    with connection.cursor() as cursor:
        cursor.execute(*query.sql_with_params())
        return np.fromiter(cursor, [(name, kind) for name, (_expression, kind) in columns.items()])
