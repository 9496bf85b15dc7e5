"""A signed-in browser's requests, without the browser."""

import re
import statistics
import time
from collections.abc import Callable

import httpx

from tests.support.site import Site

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
    sessions = site.run("shell", "--no-imports", "-c", SESSIONS.format(names=usernames)).stdout.split()
    return [
        httpx.Client(
            base_url=site.url,
            cookies={"sessionid": session, "csrftoken": CSRF},
            headers={"X-CSRFToken": CSRF, "Accept-Language": "en-GB,en;q=0.9"},
            follow_redirects=True,
            timeout=600,
            verify=False,
        )
        for session in sessions
    ]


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
