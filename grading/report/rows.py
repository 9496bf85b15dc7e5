"""A query's rows as one NumPy record array."""

from typing import Any

import numpy as np
from django.db.models import F, FloatField, QuerySet, TextField
from django.db.models.expressions import Combinable
from django.db.models.functions import Cast
from numpy.typing import NDArray

from quizzes.plain_rows import plain_rows

Column = tuple[Combinable, type]


def whole(field: str) -> Column:
    return F(field), int


def text(field: str) -> Column:
    return Cast(field, TextField()), object


def real(field: str) -> Column:
    return Cast(field, FloatField()), float


def records(rows: QuerySet[Any], **columns: Column) -> NDArray[Any]:
    listed = rows.order_by().values_list(*(expression for expression, _type in columns.values()))
    return np.fromiter(plain_rows(listed), [(name, kind) for name, (_expression, kind) in columns.items()])
