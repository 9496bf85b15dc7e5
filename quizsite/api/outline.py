"""An OpenAPI document, arranged for reading."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.utils.html import format_html
from django.utils.translation import gettext as _

from quizzes.kinds.values import Json

_METHODS = ("get", "post", "put", "patch", "delete")
# The reference's introduction explains these once.
_EVERYWHERE = ("cursor", "limit", "Idempotency-Key")


class Field(NamedTuple):
    name: str
    type: str
    is_required: bool
    limits: str
    description: str


@dataclass(frozen=True)
class Outline:
    document: Json

    def sections(self) -> list[tuple[str, list[Json]]]:
        found = defaultdict(list)
        for path, methods in self.document["paths"].items():
            for method in sorted(methods, key=_METHODS.index):
                found[methods[method]["tags"][0]].append(self._operation(path, method, methods[method]))
        return sorted(found.items())

    def shapes(self) -> list[tuple[str, str, list[Field]]]:
        return [
            (name, schema.get("description", ""), self._fields(schema))
            for name, schema in self.document["components"]["schemas"].items()
            if not name.startswith("Paginated")
        ]

    def _operation(self, path: str, method: str, operation: Json) -> Json:
        media, body = next(iter(operation.get("requestBody", {}).get("content", {}).items()), ("", None))
        successes = [(status, answer) for status, answer in operation["responses"].items() if status < "3"]
        answers = [
            (status, self._type(content["schema"]) if kind == "application/json" else kind)
            for status, answer in successes
            for kind, content in answer.get("content", {}).items()
        ] or [(status, _("nothing")) for status, _answer in successes]
        return {
            **operation,
            "method": method.upper(),
            "path": path.removeprefix("/api/v1/"),
            "roles": operation.get("x-roles", ()),
            "query": [
                self._field(each["name"], each["schema"] | each, each.get("required", False))
                for each in operation.get("parameters", ())
                if each["in"] != "path" and each["name"] not in _EVERYWHERE
            ],
            "media": media,
            "body": self._fields(self._resolved(body["schema"])) if body else [],
            "answers": answers,
        }

    def _resolved(self, schema: Json) -> Any:
        return self.document["components"]["schemas"][_name(schema)] if "$ref" in schema else schema

    def _fields(self, schema: Json) -> list[Field]:
        required = schema.get("required", ())
        return [
            self._field(name, each, name in required) for name, each in schema.get("properties", {}).items()
        ]

    def _field(self, name: str, schema: Json, is_required: bool) -> Field:
        limits = []
        if "minimum" in schema and schema.get("maximum", 2**31) < 2**31 - 1:
            limits.append(_("from %(minimum)g to %(maximum)g") % schema)
        if "maxLength" in schema:
            limits.append(_("up to %(maxLength)d characters") % schema)
        if schema.get("default") not in (None, "", []):
            limits.append(_("default %s") % str(schema["default"]).lower())
        return Field(name, self._type(schema), is_required, "; ".join(limits), schema.get("description", ""))

    def _type(self, schema: Json) -> str:
        """As HTML."""
        if schema.get("nullable"):
            return format_html(_("{} or null"), self._type(schema | {"nullable": False}))
        if "$ref" in schema and not _name(schema).startswith("Paginated"):
            return format_html('<a href="#shape-{0}">{0}</a>', _name(schema))
        if "$ref" in schema:
            return format_html(
                _("a page of {}"), self._type(self._resolved(schema)["properties"]["results"]["items"])
            )
        if choices := schema.get("allOf") or schema.get("oneOf"):
            return format_html(" | ".join(["{}"] * len(choices)), *map(self._type, choices))
        if "enum" in schema:
            return " | ".join(f'"{each}"' for each in schema["enum"] if each is not None)
        if schema.get("items"):
            return format_html(_("list of {}"), self._type(schema["items"]))
        if inner := [
            part for name, each in schema.get("properties", {}).items() for part in (name, self._type(each))
        ]:
            return format_html("{{ " + ", ".join(["{}: {}"] * (len(inner) // 2)) + " }}", *inner)
        if values := schema.get("additionalProperties"):
            return format_html(_("object of {}"), self._type(values))
        formats = {"binary": "file", "date-time": "time", "uuid": "UUID", "uri": "URL"}
        return str(formats.get(schema.get("format", ""), schema.get("type", _("any"))))


def _name(reference: Json) -> str:
    return str(reference["$ref"]).rpartition("/")[2]
