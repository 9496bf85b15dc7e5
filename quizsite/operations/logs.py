"""One JSON object a line, with nothing in it that a user typed or that opens a door.

Any exception's message may quote an answer or a row, and any path may hold a link's secret. So a line is
built from what is known to be safe, not cleaned of what is known to be secret.
"""

import json
import logging
import re
import sys
import threading
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from traceback import walk_tb
from typing import Any
from uuid import UUID

from django.utils.functional import SimpleLazyObject

_OURS = ("quizsite.", "grading.", "quizzes.")
# These speak of the machine or the code, never of the data.
_SAFE_ERRORS = {"OperationalError", "ImportError", "NameError", "ImproperlyConfigured"}
_CREDENTIALS = re.compile(r"(?<=://)\S*@")
_LEFT_OUT = "…"


class JsonLines(logging.Formatter):
    def __init__(self, is_verbatim: bool = False) -> None:
        super().__init__()
        self.is_verbatim = is_verbatim

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "process": record.process,
            "message": record.getMessage() if self.is_verbatim else _message(record),
        }
        if hasattr(request := getattr(record, "request", None), "resolver_match"):
            line["request"] = _request(request) | {"status": getattr(record, "status_code", None)}
        if record.exc_info and record.exc_info[1]:
            described = repr if self.is_verbatim else _error
            line["errors"] = [
                {"error": described(each), "at": _frames(each)} for each in _causes(record.exc_info[1])
            ]
        return json.dumps(line)


def _message(record: logging.LogRecord) -> str:
    if record.name.startswith("django.security."):
        # Django has already put the path or the header into these.
        return "A suspicious request was refused."
    is_ours = record.name.startswith(_OURS)
    if record.name == "django.request":
        return "A request failed."
    message, given = str(_safe(record.msg, True)), record.args
    try:
        if isinstance(given, Mapping):
            message %= {name: _safe(each, is_ours) for name, each in given.items()}
        elif given:
            message %= tuple(_safe(each, is_ours) for each in given)
    except (TypeError, ValueError, KeyError):
        pass
    # Some libraries append a traceback as text.
    return _CREDENTIALS.sub(f"{_LEFT_OUT}@", message.strip().partition("\n")[0])


def _safe(value: object, keeps_text: bool) -> object:
    if isinstance(value, BaseException):
        return _error(value)
    is_kept = isinstance(value, int | float | UUID | None) or (keeps_text and isinstance(value, str))
    return value if is_kept else _LEFT_OUT


def _error(error: BaseException) -> str:
    if _SAFE_ERRORS.intersection(each.__name__ for each in type(error).__mro__):
        detail = _CREDENTIALS.sub(f"{_LEFT_OUT}@", str(error).partition("\n")[0])
    else:
        facts = [
            getattr(error, name, None) for name in ("strerror", "smtp_code", "sqlstate", "sqlite_errorname")
        ]
        facts.append(getattr(getattr(error, "diag", None), "constraint_name", None))
        detail = " ".join(str(each) for each in facts if each)
    return f"{type(error).__name__}: {detail}" if detail else type(error).__name__


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    for _depth in range(5):
        if error is not None:
            yield error
            error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)


def _frames(error: BaseException) -> list[str]:
    """Innermost last."""
    frames = list(walk_tb(error.__traceback__))[-40:]
    return [f"{frame.f_globals.get('__name__')}:{line} {frame.f_code.co_name}" for frame, line in frames]


def _request(request: Any) -> dict[str, Any]:
    match = request.resolver_match
    ids = (
        {name: str(each) for name, each in match.kwargs.items() if isinstance(each, int | UUID)}
        if match
        else {}
    )
    # Only if it has been looked up already: the database may be what failed.
    user = vars(request).get("user")
    user_id = getattr(
        vars(request).get("_cached_user") if type(user) is SimpleLazyObject else user, "pk", None
    )
    return {"method": request.method[:10], "route": match and match.route, "ids": ids, "user": user_id}


def log_uncaught_errors() -> None:
    """Python would print them with their messages."""

    def log(kind: Any, error: Any, traceback: Any) -> None:
        logging.getLogger(__name__).critical("An error was not caught.", exc_info=(kind, error, traceback))

    sys.excepthook = log
    threading.excepthook = lambda caught: log(caught.exc_type, caught.exc_value, caught.exc_traceback)
