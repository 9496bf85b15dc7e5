"""The one way in which the site makes an HTTP request."""

import socket
import ssl
import threading
import time
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from email.message import Message
from functools import cache
from http.client import HTTPConnection, HTTPException
from urllib.parse import SplitResult, quote, urlsplit

from django.conf import settings
from django.utils.translation import gettext as _

from quizsite.lms.destinations import is_allowed

TIMEOUT_SECONDS = 10
MAX_BYTES = 2**20
_PORTS = {"http": 80, "https": 443}


class Unreachable(Exception):
    """No whole answer came. The message is fit to show to whoever chose the address."""


class Forbidden(Unreachable):
    """Nothing was sent, because the address is malformed or not allowed."""


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Message
    # Cut off at the limit, if `is_cut`.
    body: bytes
    is_cut: bool = False

    @property
    def is_success(self) -> bool:
        return 200 <= self.status < 300


def send(
    method: str,
    url: str,
    *,
    headers: Mapping[str, str] | None = None,
    body: bytes | None = None,
    timeout: float = TIMEOUT_SECONDS,
    max_bytes: int = MAX_BYTES,
    is_trusted: bool = False,
) -> Reply:
    """Any status is a reply, and a redirect is not followed. `timeout` is for the whole exchange."""
    deadline = time.monotonic() + timeout
    addresses = checked_addresses(url, is_trusted=is_trusted)
    parts, host, port = _parsed(url)
    target = quote((parts.path or "/") + (f"?{parts.query}" if parts.query else ""), "%/:=&?~+!$,;'@()*[]")
    try:
        with _connect(addresses, port, deadline) as plain, plain.dup() as spare:
            # A socket's own time-out starts again with each byte, so a slow server could hold it for ever.
            watchdog = threading.Timer(deadline - time.monotonic(), _hang_up, [spare])
            watchdog.start()
            try:
                with closing(HTTPConnection(host, port)) as connection:
                    connection.default_port = _PORTS[parts.scheme]
                    is_secure = parts.scheme == "https"
                    connection.sock = _tls().wrap_socket(plain, server_hostname=host) if is_secure else plain
                    connection.request(method, target, body, {"User-Agent": "Quizsite", **(headers or {})})
                    with connection.getresponse() as response:
                        content = response.read(max_bytes + 1)
            finally:
                watchdog.cancel()
                watchdog.join()
        if time.monotonic() >= deadline:
            raise TimeoutError
    except (OSError, HTTPException) as problem:
        raise Unreachable(_why(problem, host, is_late=time.monotonic() >= deadline)) from problem
    return Reply(response.status, response.headers, content[:max_bytes], len(content) > max_bytes)


def checked_addresses(url: str, *, is_trusted: bool = False) -> list[str]:
    """Looks the host up and connects to nothing, so a form can use it too."""
    _parts, host, port = _parsed(url)
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except OSError:
        raise Unreachable(_("No server named %s was found.") % host) from None
    addresses = list(dict.fromkeys(str(each[4][0]) for each in found))
    if not all(is_allowed(host, each, settings.PRIVATE_HOSTS, is_trusted=is_trusted) for each in addresses):
        raise Forbidden(
            _("%s is a private address. The site's operator can allow it in QUIZSITE_PRIVATE_HOSTS.") % host
        )
    return addresses


def _parsed(url: str) -> tuple[SplitResult, str, int]:
    with suppress(ValueError):
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna").decode()
        if parts.scheme in _PORTS and host.isprintable() and host and " " not in host and not parts.username:
            return parts, host, parts.port or _PORTS[parts.scheme]
    raise Forbidden(_("The address must look like https://example.org/path, with no user name in it."))


def _connect(addresses: list[str], port: int, deadline: float) -> socket.socket:
    """To the addresses that were checked: a second look-up could give others."""
    problem: OSError = TimeoutError()
    for index, address in enumerate(addresses):
        if (left := deadline - time.monotonic()) > 0:
            try:
                connected = socket.create_connection((address, port), left / (len(addresses) - index))
            except OSError as failure:
                problem = failure
            else:
                connected.settimeout(left)
                return connected
    raise problem


def _hang_up(connected: socket.socket) -> None:
    with suppress(OSError):
        connected.shutdown(socket.SHUT_RDWR)


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()


def _why(problem: Exception, host: str, *, is_late: bool) -> str:
    if is_late or isinstance(problem, TimeoutError):
        return _("%s did not answer in time.") % host
    if isinstance(problem, ssl.SSLCertVerificationError):
        words = _("The certificate of %(host)s is not trusted: %(why)s")
        return words % {"host": host, "why": problem.verify_message}
    if isinstance(problem, ConnectionRefusedError):
        return _("%s refused the connection.") % host
    return _("The connection to %s failed.") % host
