"""What every API view has in common."""

from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.response import Response

if TYPE_CHECKING:
    from quizsite.accounts.models import User


class TokenRequest(Request):
    user: "User"


class ErrorSerializer(serializers.Serializer[Any]):
    detail = serializers.CharField(help_text="The cause, in words.")


def answers(success: Any, status: int = 200) -> dict[int | str, Any]:
    """An operation's responses, for the schema."""
    return {status: success, "4XX": ErrorSerializer}


def valid(serializer: type[serializers.BaseSerializer[Any]], request: Request) -> dict[str, Any]:
    checked = serializer(data=request.data)
    checked.is_valid(raise_exception=True)
    return dict(checked.validated_data)


class AnyAccept(DefaultContentNegotiation):
    """For a view that can answer with a file, so that `Accept: text/csv` is not refused."""

    def select_renderer(
        self, request: Request, renderers: Any, format_suffix: str | None = None
    ) -> tuple[Any, str]:
        return renderers[0], renderers[0].media_type


class Endpoint(GenericAPIView[Any]):
    def listing(self, rows: QuerySet[Any], serializer: type[serializers.BaseSerializer[Any]]) -> Response:
        return self.get_paginated_response(serializer(self.paginate_queryset(rows), many=True).data)
