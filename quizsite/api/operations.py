"""What the schema says of every operation."""

import re
from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "quizsite.accounts.authentication.BearerAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class Operations(AutoSchema):
    def get_operation_id(self) -> str:
        words = re.findall(r"[a-z]+", re.sub(r"'s\b", "", (self.get_summary() or "").lower()))
        return (
            "_".join(word for word in words if word not in ("a", "an", "the")) or super().get_operation_id()
        )

    def get_tags(self) -> list[str]:
        """By the module that the view is in, or by its package if the module is just `api`."""
        module = type(self.view).__module__.removesuffix(".api")
        return [module.rpartition(".")[2].replace("_", " ").capitalize().replace("Lti", "LTI")]

    def get_override_parameters(self) -> list[Any]:
        if self.method != "POST" or not getattr(self.view, "is_replayed", False):
            return []
        meaning = "Sent again with the same key, the request gets its first answer and changes nothing."
        return [
            OpenApiParameter(
                "Idempotency-Key", {"type": "string", "maxLength": 255}, "header", description=meaning
            )
        ]
