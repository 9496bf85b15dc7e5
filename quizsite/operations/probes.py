"""/healthz asks whether this web server can serve; /readyz, whether background work gets done too."""

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from quizsite.middleware import View
from quizzes.services.worker_health import worker_problem


def probes(get_response: View) -> View:
    """Comes first, so that a probe needs neither the public host name nor HTTPS."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path not in ("/healthz", "/readyz"):
            return get_response(request)
        try:
            with connection.cursor() as cursor:
                cursor.execute("SELECT 1")
            problem = worker_problem(timezone.now()) if request.path == "/readyz" else ""
        except Error:
            problem = "the database does not answer"
        return HttpResponse(f"{problem or 'ok'}\n", status=503 if problem else 200, content_type="text/plain")

    return middleware
