"""What every API view has in common."""

from collections.abc import Callable, Collection, Iterable
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from django.db.models import QuerySet
from django.http.response import HttpResponseBase
from django.utils import timezone
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.response import Response

from quizzes.access import InCourse, find, find_quiz, membership
from quizzes.api.idempotency import OncePerKey
from quizzes.api.paging import Paging
from quizzes.models import Course, Membership, Quiz, Role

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
    checked = serializer(data=request.data, partial=request.method == "PATCH")
    checked.is_valid(raise_exception=True)
    return dict(checked.validated_data)


class AnyAccept(DefaultContentNegotiation):
    """For a view that can answer with a file, so that `Accept: text/csv` is not refused."""

    def select_renderer(
        self, request: Request, renderers: Any, format_suffix: str | None = None
    ) -> tuple[Any, str]:
        return renderers[0], renderers[0].media_type


class Operation(NamedTuple):
    roles: Collection[Role]
    answer: Any
    body: Any
    query: Any


Handler = Callable[..., Any]
_PAGE_PARAMETERS = [OpenApiParameter("cursor", str), OpenApiParameter("limit", int)]


def operation(
    summary: str,
    roles: Collection[Role],
    answer: Any = None,
    status: int = 200,
    *,
    body: type[serializers.Serializer[Any]] | None = None,
    query: type[serializers.Serializer[Any]] | None = None,
    paged: bool = False,
    **for_schema: Any,
) -> Callable[[Handler], Handler]:
    """Declares a method once, for the schema and for the request.

    The method finds its objects with `self.course`, `self.quiz` or `self.find`, which demand the `roles`.
    It reads `self.body` and `self.query`, and returns what `answer` describes. A list is paged, and no
    `answer` is a 204. `paged` is for a method that cuts its pages itself.
    """
    declared = Operation(roles, answer, body, query)

    def decorate(method: Handler) -> Handler:
        @wraps(method)
        def handle(self: Endpoint, request: TokenRequest, **ids: Any) -> HttpResponseBase:
            self.operation = declared
            result = method(self, **ids)
            if isinstance(result, HttpResponseBase):
                return result
            if isinstance(answer, serializers.ListSerializer):
                return self.listing(result, type(answer.child))  # type: ignore[arg-type]
            return Response(answer(result).data, status=status) if answer else Response(status=204)

        return extend_schema(
            summary=summary,
            request=body,
            parameters=[*([query] if query else []), *(_PAGE_PARAMETERS if paged else [])],
            extensions={"x-roles": [role.value for role in roles]} if roles else None,
            **{"responses": answers(answer, status if answer else 204), **for_schema},
        )(handle)

    return decorate


class Endpoint(OncePerKey, GenericAPIView[Any]):
    request: TokenRequest
    operation: Operation
    # The user's, in the course of what was last found.
    member: Membership
    # On a path without ids, the methods that a token limited to one course may use.
    keeps_to_the_course: Collection[str] = ()

    def course(self, course_id: int) -> Course:
        self.member = membership(self.request.user, course_id, self.operation.roles)
        return self.member.course

    def quiz(self, quiz_id: int) -> Quiz:
        quiz, self.member = find_quiz(self.request.user, quiz_id, self.operation.roles)
        return quiz

    def find(self, among: QuerySet[InCourse], object_id: int) -> InCourse:
        found, self.member = find(self.request.user, among, object_id, self.operation.roles)
        return found

    @cached_property
    def body(self) -> dict[str, Any]:
        """A PATCH holds only what was sent."""
        return valid(self.operation.body, self.request)

    @cached_property
    def query(self) -> dict[str, Any]:
        # As a plain dictionary, or a boolean that is left out would be read as false.
        sent = self.request.query_params.dict()
        for name in ("cursor", "limit", *(["format"] if sent.get("format") == "json" else [])):
            sent.pop(name, None)
        checked = self.operation.query(data=sent)
        checked.is_valid(raise_exception=True)
        return dict(checked.validated_data)

    @property
    def by_now(self) -> dict[str, Any]:
        """For the services that record who did it, and when."""
        return {"by": self.request.user, "now": timezone.now()}

    def filters(self, *names: str) -> dict[str, Any]:
        """Those of the query's fields that were sent."""
        return {name: self.query[name] for name in names if name in self.query}

    @property
    def paging(self) -> Paging:
        return cast(Paging, self.paginator)

    def page(self, rows: Any) -> list[Any]:
        return list(self.paginate_queryset(rows) or ())

    def listing(self, rows: Any, serializer: type[serializers.BaseSerializer[Any]]) -> Response:
        return self.paged(self.page(rows), serializer)

    def paged(self, page: Iterable[Any], serializer: type[serializers.BaseSerializer[Any]]) -> Response:
        return self.get_paginated_response(serializer(page, many=True).data)
