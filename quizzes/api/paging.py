from typing import Any

from django.db.models import QuerySet
from rest_framework.exceptions import NotFound
from rest_framework.pagination import Cursor, CursorPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from quizzes.ids import ids_in


class Paging(CursorPagination):
    ordering = "pk"
    page_size = 100
    page_size_query_param = "limit"
    max_page_size = 1000
    cursor_query_description = "From the `next` of the page before."
    page_size_query_description = "Results in a page: 100, or up to 1,000."
    # Where a page is not cut from a queryset by its ids: the cursor of the next, or "" after the last.
    onward: str | None = None

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any] | None:
        if isinstance(queryset, QuerySet):
            return super().paginate_queryset(queryset, request, view)
        if not (starts := ids_in([request.query_params.get("cursor") or "0"])):
            raise NotFound(self.invalid_cursor_message)
        rows, end = list(queryset), starts[0] + self.size_of(request)
        self.go_on_at(request, str(end) if end < len(rows) else "")
        return rows[starts[0] : end]

    def size_of(self, request: Request) -> int:
        return self.get_page_size(request) or self.page_size

    def go_on_at(self, request: Request, cursor: str) -> None:
        self.base_url, self.onward = request.build_absolute_uri(), cursor

    def get_next_link(self) -> str | None:
        if self.onward is None:
            return super().get_next_link()
        return replace_query_param(str(self.base_url), "cursor", self.onward) if self.onward else None

    def decode_cursor(self, request: Request) -> Cursor | None:
        cursor = super().decode_cursor(request)
        if cursor and cursor.position is not None and not ids_in([str(cursor.position)]):
            raise NotFound(self.invalid_cursor_message)
        return cursor

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"next": self.get_next_link(), "results": data})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        properties = {"next": {"type": "string", "format": "uri", "nullable": True}, "results": schema}
        return {"type": "object", "required": list(properties), "properties": properties}
