"""Rules that hold for every request."""

from collections.abc import Callable

from csp.middleware import CSPMiddleware
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _

from quizsite.errors import error_response
from quizzes.refusal import Refusal

View = Callable[[HttpRequest], HttpResponse]

MAX_UPLOAD_BYTES = 200 * 2**20


class ContentPolicy(CSPMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        """A page's policy is slow to build, and anything else needs only the strictest."""
        if response.status_code == 302 or not response.get("Content-Type", "").startswith("text/html"):
            response["Content-Security-Policy"] = "default-src 'none'; frame-ancestors 'none'"
            return response
        return super().process_response(request, response)


def never_stored(get_response: View) -> View:
    """The Back button on a shared computer must not show someone's keys or scores."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Cache-Control", "private, no-store")
        return response

    return middleware


def size_limit(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        has_files = request.content_type == "multipart/form-data"
        limit = MAX_UPLOAD_BYTES if has_files else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        length = request.META.get("CONTENT_LENGTH", "")
        if length.isdecimal() and int(length) > limit:
            message = _("One request can hold at most %d MB. Send less at a time.") % (limit // 2**20)
            return error_response(request, 413, _("Too large"), message)
        return get_response(request)

    return middleware


class RefusalPages:
    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Refusal):
            return error_response(request, exception.status, _("That cannot be done"), str(exception))
        return None
