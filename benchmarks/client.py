"""A signed-in browser's requests, without the browser."""

import json
import re
import statistics
import time
from collections.abc import Callable
from http.client import HTTPConnection
from typing import NamedTuple

import httpx

from tests.support.site import Site, every

SESSIONS = """
from django.test import Client
from quizsite.accounts.models import User
for name in {names!r}:
    client = Client()
    client.force_login(User.objects.get(username=name), "quizsite.accounts.backend.Backend")
    print(client.cookies["sessionid"].value)
"""
CSRF = "a" * 32


def browsers(site: Site, usernames: list[str]) -> list[httpx.Client]:
    return [
        httpx.Client(
            base_url=site.url,
            cookies={"sessionid": session, "csrftoken": CSRF},
            headers={"X-CSRFToken": CSRF, "Accept-Language": "en-GB,en;q=0.9"},
            follow_redirects=True,
            timeout=600,
            verify=False,
        )
        for session in _sessions(site, usernames)
    ]


def _sessions(site: Site, usernames: list[str]) -> list[str]:
    script = site.folder / "sessions.py"
    script.write_text(SESSIONS.format(names=usernames))
    return site.run("shell", "--no-imports", "-c", f"exec(open({str(script)!r}).read())").stdout.split()


class Reply(NamedTuple):
    # After redirects.
    path: str
    body: bytes


class Browser:
    """It takes far less CPU than httpx, so that a crowd of them leaves the cores to the server."""

    def __init__(self, site: Site, headers: dict[str, str]) -> None:
        self._connection = HTTPConnection("127.0.0.1", site.port, timeout=120)
        self._headers = headers | {"Accept-Language": "en-GB,en;q=0.9", "Accept-Encoding": "gzip"}
        self._last_used = 0.0

    def send(self, method: str, path: str, body: object = "") -> Reply:
        """A text is sent as a form, and anything else as JSON."""
        if time.monotonic() - self._last_used > 20:
            self._connection.close()
        is_form = isinstance(body, str)
        kind = {"Content-Type": "application/x-www-form-urlencoded" if is_form else "application/json"}
        content = (str(body) if is_form else json.dumps(body)).encode()
        self._connection.request(method, path, content, self._headers | (kind if content else {}))
        response = self._connection.getresponse()
        reply, self._last_used = Reply(path, response.read()), time.monotonic()
        if response.status == 302:
            return self.send("GET", response.headers["Location"])
        assert response.status < 300, (path, response.status, reply.body[:200])
        return reply


def lean_browsers(site: Site, usernames: list[str]) -> list[Browser]:
    return [
        Browser(
            site,
            {"Cookie": f"sessionid={session}; csrftoken={CSRF}", "X-CSRFToken": CSRF, "Origin": site.url},
        )
        for session in _sessions(site, usernames)
    ]


def programs(site: Site, usernames: list[str]) -> list[Browser]:
    tokens = site.run("token", *usernames).stdout.split()
    return [Browser(site, {"Authorization": f"Bearer {token}"}) for token in tokens]


def midterm(staff: httpx.Client) -> tuple[int, int]:
    """The ids of the demo's course and exam."""
    return next(
        (course["id"], quiz["id"])
        for course in every(staff, "courses/")
        for quiz in every(staff, f"courses/{course['id']}/quizzes/")
        if quiz["title"] == "Midterm"
    )


def quiz_id_in(response: httpx.Response) -> str:
    return re.findall(r"/quizzes/(\d+)/$", str(response.url))[0]


def seconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def median_ms(action: Callable[[], object], runs: int = 9) -> float:
    return 1000 * statistics.median(seconds(action) for _ in range(runs))


def report(what: str, figure: str) -> None:
    print(f"| {what} | {figure} |", flush=True)
