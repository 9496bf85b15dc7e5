"""Every error as a page for people, or as {"detail": ...} for programs."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from quizzes.refusal import Refusal
from quizzes.storable import storable

if TYPE_CHECKING:
    from rest_framework.response import Response


def error_response(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/") or request.content_type == "application/json":
        return JsonResponse({"detail": message}, status=status)
    # Without the request, so that the page also renders when the database is down.
    return HttpResponse(render_to_string("error.html", {"title": title, "message": message}), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        message = _(
            "This site does not answer at this address. Its operator can set QUIZSITE_URL to allow it."
        )
    elif isinstance(exception, RequestDataTooBig):
        message = _("The text is longer than 10 MB. Go back, save it as a file, and upload the file.")
    else:
        message = _("The request could not be read. Go back and try again.")
    return error_response(request, 400, _("Bad request"), message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, 403, _("Not allowed"), str(exception))


def _not_found_message() -> str:
    return _("There is nothing at this address, or it belongs to a course that you are not in.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, 404, _("Not found"), _not_found_message())


def server_error(request: HttpRequest) -> HttpResponse:
    message = _(
        "The site could not finish this request. What was saved before is safe. Try again in a moment."
    )
    return error_response(request, 500, _("Something went wrong"), message)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _("Go back, reload the page and try again. This site needs cookies to be allowed.")
    return error_response(request, 403, _("This page has expired"), message)


def dead_link(request: HttpRequest, advice: str) -> HttpResponse:
    return error_response(request, 404, _("This link no longer works"), advice)


def locked_out(request: HttpRequest, *args: object) -> HttpResponse:
    message = _("The password for this user name was wrong too many times. Try again in five minutes.")
    return error_response(request, 429, _("Too many tries"), message)


def api_error(exception: Exception, context: dict[str, Any]) -> "Response | None":
    from rest_framework.exceptions import APIException, NotFound, ParseError, ValidationError
    from rest_framework.views import exception_handler

    from quizzes.calculations.own.calculation import Faulty
    from quizzes.kinds.values import InvalidQuestion
    from quizzes.tables import UnreadableTable

    match exception:
        case Refusal(status=status):
            exception = APIException(str(exception))
            exception.status_code = status
        case Faulty(field=field):
            exception = ParseError(f"{field}: {exception}")
        case InvalidQuestion() | UnreadableTable():
            exception = ParseError(storable(str(exception)))
        case Http404():
            exception = NotFound(_not_found_message())
        case RecursionError():
            exception = ParseError(_("The JSON is nested too deeply."))
        case ValidationError():
            exception = ParseError(storable(" ".join(_problems(exception.detail))))
    return exception_handler(exception, context)


def _problems(detail: object, path: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _problems(inner, path if name == "non_field_errors" else f"{path}.{name}")
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _problems(inner, path if isinstance(inner, str) else f"{path}.{index}")
    else:
        yield f"{path[1:]}: {detail}" if path else str(detail)
