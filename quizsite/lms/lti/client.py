"""Calls to an LMS's services. Import this only where it is used: it loads the HTTP client."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode, urljoin

from django.utils.translation import gettext as _

from quizsite.lms.lti import tokens
from quizsite.lms.lti.addresses import host_of
from quizsite.lms.lti.claims import Json, items, part, text
from quizsite.lms.lti.services.keys import signing_key
from quizsite.lms.models import Platform
from quizsite.lms.outbound import Reply, Unreachable, send

MAX_PAGES = 1000
MAX_PAGE_BYTES = 20 * 2**20
_BUSY = (408, 429, 502, 503, 504)
_NEXT = re.compile(r"""<([^>]*)>[^<]*?;\s*rel\s*=\s*["']?next\b""", re.IGNORECASE)


class Rejected(Exception):
    """The LMS is there, and says no."""

    def __init__(self, reply: Reply) -> None:
        super().__init__(answered(reply))
        self.status = reply.status


def document(reply: Reply) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(reply.body)
    return None


def json_object(reply: Reply) -> Json:
    found = document(reply)
    return found if isinstance(found, dict) else {}


def answered(reply: Reply) -> str:
    """With the reason, wherever Moodle, Canvas or OAuth put it. A web page is no reason."""
    body = json_object(reply)
    places = [body, part(body, "errors"), *(each for each in items(body, "errors") if isinstance(each, dict))]
    reasons = [
        text(each, name) for name in ("reason", "message", "error_description", "error") for each in places
    ]
    bare = reply.body.decode("ascii", "replace").strip()
    reason = next(filter(None, reasons), bare if re.fullmatch(r"[\w .,'-]{1,200}", bare) else "")
    return f"{_('The LMS answered %d.') % reply.status} {reason}".strip()


class Client:
    """Raises `Unreachable` for what will pass or can be mended in the set-up, and `Rejected` for the rest."""

    def __init__(self, platform: Platform, before_each: Callable[[], None]) -> None:
        self._platform, self._before_each = platform, before_each
        self._tokens: dict[str, str] = {}

    def post(self, url: str, scope: str, media_type: str, content: Json) -> Reply:
        return self._call("POST", url, scope, {"Content-Type": media_type}, json.dumps(content).encode())

    def pages(self, url: str, scope: str, media_type: str) -> Iterator[Any]:
        seen: set[str] = set()
        while url not in seen and len(seen) < MAX_PAGES:
            seen.add(url)
            reply = self._call("GET", url, scope, {"Accept": media_type}, None)
            page = document(reply)
            yield page
            link = _NEXT.search(", ".join(reply.headers.get_all("Link", [])))
            following = link[1] if link else text(page, "next", 8000) if isinstance(page, dict) else ""
            if not following:
                return
            # The token goes to no other server.
            if host_of(following) not in ("", host_of(url)):
                break
            with suppress(ValueError):
                url = urljoin(url, following)
        raise Unreachable(_("The LMS's list does not end, or goes on at another server."))

    def _call(self, method: str, url: str, scope: str, headers: dict[str, str], body: bytes | None) -> Reply:
        had_token = scope in self._tokens
        reply = self._send(method, url, headers | {"Authorization": f"Bearer {self._token(scope)}"}, body)
        if reply.status == 401:
            del self._tokens[scope]
            if had_token:
                return self._call(method, url, scope, headers, body)
        if reply.status in _BUSY:
            raise Unreachable(answered(reply))
        if not reply.is_success:
            raise Rejected(reply)
        return reply

    def _token(self, scope: str) -> str:
        if scope not in self._tokens:
            platform = self._platform
            audience = platform.token_url
            claims = {
                "iss": platform.client_id,
                "sub": platform.client_id,
                "aud": [platform.token_audience, audience] if platform.token_audience else audience,
            }
            form = {
                "grant_type": "client_credentials",
                "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
                "client_assertion": tokens.sign(claims, signing_key()),
                "scope": scope,
            }
            headers = {"Content-Type": "application/x-www-form-urlencoded", "Accept": "application/json"}
            reply = self._send("POST", platform.token_url, headers, urlencode(form).encode())
            token = text(json_object(reply), "access_token", 20_000)
            if not (reply.is_success and token and token.isascii()):
                advice = _("It gave no access token. Check that it can fetch Quizsite's key set.")
                raise Unreachable(f"{answered(reply).rstrip('.')}. {advice}")
            self._tokens[scope] = token
        return self._tokens[scope]

    def _send(self, method: str, url: str, headers: dict[str, str], body: bytes | None) -> Reply:
        self._before_each()
        is_own = self._platform.is_own(url)
        return send(method, url, headers=headers, body=body, max_bytes=MAX_PAGE_BYTES, is_trusted=is_own)
