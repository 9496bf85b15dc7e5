"""Saves, the rest of a sitting, passwords, uploads and all other requests each wait in a lane of their own.

So a room signing in, a slow upload or a large report holds up no exam. The server has one queue and many
threads. A lane has a few database connections, and a thread goes on once it has borrowed one.
"""

import re
import select
from collections.abc import Iterable
from io import BytesIO
from queue import SimpleQueue
from threading import Semaphore
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.db import close_old_connections, connections
from django.utils.translation import gettext as _

MAX_WAITING_PASSWORDS = 800
# The server starts them only when needed, and ends those that are idle.
SERVER_THREADS = MAX_WAITING_PASSWORDS + 32

_SMALL_BODY = 2**20
_PASSWORD_FIELD = re.compile(rb"(?:^|&)\w*password\d?=")
_SAVE_PATH = re.compile(r"(?:/api/v1)?/attempts/[^/]+/answers/\d+/")
_SITTING_PATH = re.compile(
    r"(?:/api/v1)?/(?:attempts/[^/]+/(?:state/|submit/|flags/\d+/)?|quizzes/\d+/(?:start|attempts)/)"
)


def in_lanes(application: WSGIApplication) -> WSGIApplication:
    ordinary, uploads = Lane(application, 4), Lane(application, 2)
    passwords = Lane(application, settings.CORES_A_WEB_PROCESS)
    # These are short, so a second at once helps only where there is a network to wait for.
    width = 1 if connections["default"].vendor == "sqlite" else 2
    saves, sittings = (Lane(application, width, is_pooled=False) for _lane in range(2))
    places = Semaphore(MAX_WAITING_PASSWORDS)

    def dispatch(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        length = environ.get("CONTENT_LENGTH") or "0"
        if not length.isdecimal() or int(length) > _SMALL_BODY:
            return uploads(environ, start_response)
        # Read before it queues, so that a slow connection holds up nobody else.
        body = environ["wsgi.input"].read(int(length)) if int(length) else b""
        environ["wsgi.input"] = BytesIO(body)
        if _SAVE_PATH.fullmatch(path := environ["PATH_INFO"]):
            return saves(environ, start_response)
        if _SITTING_PATH.fullmatch(path):
            return sittings(environ, start_response)
        is_form = (environ.get("CONTENT_TYPE") or "").startswith("application/x-www-form-urlencoded")
        if not (is_form and _PASSWORD_FIELD.search(body)):
            return ordinary(environ, start_response)
        if not places.acquire(blocking=False):
            headers = [("Content-Type", "text/plain; charset=utf-8"), ("Retry-After", "30")]
            start_response("503 Service Unavailable", headers)
            return [_("Very many people are signing in. Reload this page in half a minute.").encode()]
        try:
            return passwords(environ, start_response)
        finally:
            places.release()

    return dispatch


class Lane:
    def __init__(self, application: WSGIApplication, width: int, *, is_pooled: bool = True) -> None:
        self._application = application
        self._idle: SimpleQueue[Any] = SimpleQueue()
        for _place in range(width):
            connection = connections.create_connection("default")
            connection.inc_thread_sharing()
            if not is_pooled:
                connection.settings_dict = _kept_open(connection.settings_dict)
            self._idle.put(connection)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        connections["default"] = connection = self._idle.get()
        try:
            if _was_hung_up_on(connection):
                connection.close()
            response = self._application(environ, start_response)
            if getattr(response, "streaming", False):
                # It is sent from outside the lane, so that a slow download holds up nobody.
                close_old_connections()
                return response
            try:
                return list(response)
            finally:
                # Here, because closing gives a pooled connection back.
                if hasattr(response, "close"):
                    response.close()
        finally:
            del connections["default"]
            self._idle.put(connection)


def _kept_open(database: dict[str, Any]) -> dict[str, Any]:
    """The pool would check the connection for each request, which costs a round trip."""
    options = {name: value for name, value in database["OPTIONS"].items() if name != "pool"}
    return database | {"OPTIONS": options, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": False}


def _was_hung_up_on(connection: Any) -> bool:
    """PostgreSQL sends an idle connection nothing but its end, so this needs no round trip."""
    if connection.vendor != "postgresql" or connection.connection is None:
        return False
    if connection.connection.closed:
        return True
    waiting = select.poll()
    waiting.register(connection.connection, select.POLLIN)
    return bool(waiting.poll(0))
