from django.http import HttpRequest
from django.utils.formats import get_format
from django.utils.translation import get_language_from_request


def decimal_mark(request: HttpRequest) -> str:
    """The one that goes with the browser's language."""
    if "HTTP_ACCEPT_LANGUAGE" not in request.META:
        return "."
    return str(get_format("DECIMAL_SEPARATOR", get_language_from_request(request)))
