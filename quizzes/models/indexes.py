from typing import Any

from django.db import models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.backends.ddl_references import Statement


class IndexWithText(models.Index):
    """Its last field is a long text. PostgreSQL limits an entry to 2,700 bytes, so there that is left out."""

    def create_sql(
        self, model: type[models.Model], schema_editor: BaseDatabaseSchemaEditor, using: str = "", **more: Any
    ) -> Statement:
        fields = self.fields if schema_editor.connection.vendor == "sqlite" else self.fields[:-1]
        return models.Index(fields=fields, name=self.name).create_sql(model, schema_editor, using, **more)
