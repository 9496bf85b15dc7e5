"""Forms that send a password wait in a queue of their own, so that a room signing in holds up no save.

The server has one queue for all its threads. So its threads only wait here, and the lanes' few threads, which
alone hold database connections, do the work.
"""

import re
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from threading import Semaphore
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.db import close_old_connections
from django.utils.translation import gettext as _

MAX_WAITING_PASSWORDS = 400
# The server starts them only when needed, and ends those that are idle.
SERVER_THREADS = MAX_WAITING_PASSWORDS + 32

_SMALL_FORM = 16 * 1024
_PASSWORD_FIELD = re.compile(rb"(?:^|&)\w*password\d?=")


def in_lanes(application: WSGIApplication) -> WSGIApplication:
    ordinary, passwords = ThreadPoolExecutor(4, "ordinary"), ThreadPoolExecutor(1, "passwords")
    places = Semaphore(MAX_WAITING_PASSWORDS)

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        response = application(environ, start_response)
        if getattr(response, "streaming", False):
            # The server's own thread sends it, so that a slow download holds no lane.
            close_old_connections()
            return response
        try:
            return list(response)
        finally:
            # Here, because closing gives this thread's database connection back.
            if hasattr(response, "close"):
                response.close()

    def dispatch(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not _sends_password(environ):
            return ordinary.submit(answer, environ, start_response).result()
        if not places.acquire(blocking=False):
            headers = [("Content-Type", "text/plain; charset=utf-8"), ("Retry-After", "30")]
            start_response("503 Service Unavailable", headers)
            return [_("Very many people are signing in. Reload this page in half a minute.").encode()]
        try:
            return passwords.submit(answer, environ, start_response).result()
        finally:
            places.release()

    return dispatch


def _sends_password(environ: WSGIEnvironment) -> bool:
    length = environ.get("CONTENT_LENGTH") or ""
    is_form = (environ.get("CONTENT_TYPE") or "").startswith("application/x-www-form-urlencoded")
    if not (is_form and length.isdecimal() and int(length) <= _SMALL_FORM):
        return False
    # Read before it queues, so that a slow connection holds up nobody else.
    body = environ["wsgi.input"].read(int(length))
    environ["wsgi.input"] = BytesIO(body)
    return bool(_PASSWORD_FIELD.search(body))
