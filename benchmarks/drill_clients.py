"""The people in the drill, who carry on through every fault."""

import time
from dataclasses import dataclass, field
from random import Random
from threading import Event
from typing import Any

import httpx

from tests.support.site import Site

PATIENCE = 180
MEAN_PAUSE = 3


@dataclass
class Persistent:
    """Like a browser, it sends each request again until some web server acknowledges it."""

    client: httpx.Client
    sites: list[Site]
    rng: Random = field(default_factory=Random)
    failures: int = 0

    def send(self, method: str, path: str, **content: Any) -> httpx.Response:
        give_up = time.monotonic() + PATIENCE
        while time.monotonic() < give_up:
            try:
                response = self.client.request(method, self.rng.choice(self.sites).url + path, **content)
                if response.status_code < 500:
                    return response.raise_for_status()
            except httpx.TransportError:
                pass
            self.failures += 1
            time.sleep(0.5 + self.rng.random())
        raise TimeoutError(f"The site did not come back for {path}")

    def api(self, method: str, path: str, **content: Any) -> Any:
        return self.send(method, f"/api/v1/{path}", **content).json()


@dataclass(kw_only=True)
class Student(Persistent):
    """The client has both a session and a token."""

    username: str
    lms_subject: str
    uses_pages: bool
    attempt: str = ""
    acknowledged: dict[int, Any] = field(default_factory=dict)
    saves: int = 0
    submits_again: bool = False

    def sit(self, quiz: int, begin: Event, end: Event) -> None:
        begin.wait()
        time.sleep(2 * self.rng.random())
        if self.uses_pages:
            self.send("POST", f"/quizzes/{quiz}/start/")
        attempt = self.api("POST", f"quizzes/{quiz}/attempts/")
        self.attempt = attempt["id"]
        path = f"{'' if self.uses_pages else '/api/v1'}/attempts/{self.attempt}/"
        while not end.wait(2 * MEAN_PAUSE * self.rng.random()):
            self._answer(path, self.rng.choice(attempt["questions"]))
        time.sleep(2 * self.rng.random())
        failures = self.failures
        self.send("POST", f"{path}submit/")
        self.submits_again = self.failures > failures

    def _answer(self, path: str, question: dict[str, Any]) -> None:
        """No number typed is right, and none is typed twice."""
        options, position = question["options"], question["position"]
        value = self.rng.randrange(len(options)) if options else str(10**9 + self.saves)
        moment = {"at": time.time() * 1000} if self.uses_pages else {}
        self.send("PUT", f"{path}answers/{position}/", json={"value": value} | moment)
        self.acknowledged[position] = value
        self.saves += 1
