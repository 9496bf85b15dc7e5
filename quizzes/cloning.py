from typing import Any, TypeVar

from django.db.models import Model

Row = TypeVar("Row", bound=Model)


def clone(row: Row, **changes: Any) -> Row:
    """Not yet saved. Name a foreign key's change by its column, such as `course_id`."""
    names = (field.attname for field in row._meta.fields if not field.primary_key)
    return type(row)(**{name: getattr(row, name) for name in names if name not in changes}, **changes)
