"""Times each path in the URL list on the large course. Import it once Django is set up."""

import re
import statistics
import time
import tracemalloc
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

from django.db import connection
from django.test import Client

from benchmarks.large_course import SITTER, STUDENT, TEACHER
from grading.models import Printing
from quizsite.accounts.models import User
from quizsite.accounts.services.tokens import issue_tokens
from quizsite.lms.models import Platform, Webhook
from quizzes.models import Course
from tests.support.routes import routes

# The main sorts and filters, by how a route ends.
QUERIES = {
    "course_id/scores/": ["sort=-total", "sort=-quiz-{exam}", "q=ba", "group={group}"],
    "scores/topics/": ["sort=topic-{topic}", "sort=topic-{numeric_topic}", "group={group}"],
    "scores/behind/": ["below=80"],
    "gradebook/": ["group={group}", "format=csv", "format=xlsx"],
    "gradebook/topics/": ["limit=1000"],
    "quiz_id/report/": ["attempts=best"],
    "quiz_id/marking/": ["done"],
    "watch/": ["state=not_started", "state=in_progress", "q=ba"],
    "quiz_id/progress/": ["state=not_started"],
    "people/": ["q=ba", "show=dropped"],
    "groups/": ["ungrouped"],
    "course_id/accommodation/": ["who=student-{member}"],
    "course_id/attempts/": ["state=open", "person={member}", "updated_since=2100-01-01T00:00Z"],
    "course_id/questions/": ["q=zzz", "status=draft", "topic={topic}", "quiz={draft}", "difficulty=hard"],
    "concepts/": ["q=zzz", "show=flagged"],
    "sheets/template/": ["format=csv"],
    "webhook_id/": ["undelivered"],
    "export/": ["format=gift&topic={topic}"],
    "deliveries/": ["state=failed"],
}


class Run(NamedTuple):
    """In milliseconds."""

    wall: float
    cpu: float
    first_byte: float
    queries: int


@dataclass(frozen=True)
class Timing:
    what: str
    first: float
    median: float
    cpu: float
    queries: float
    download: str = ""

    def __str__(self) -> str:
        times = f"{self.median:.0f} ms ({self.cpu:.0f} ms CPU), first {self.first:.0f} ms"
        return f"{times}; {self.download or f'{self.queries:.0f} queries'}"


class Visitor:
    def __init__(self, runs: int) -> None:
        self.runs, self.unopened = runs, set[str]()
        self.ids, self.in_queries = _ids()
        self.clients = {
            name: _client_of(User.objects.get(username=name)) for name in (TEACHER, STUDENT, SITTER)
        }
        self.ids |= _practice_ids(self.clients[STUDENT][1], self.ids["course_id"][0])

    def timings(self, only: re.Pattern[str]) -> Iterator[Timing]:
        for route in routes():
            statuses = set()
            for (who, (browser, program)), path in product(self.clients.items(), self._paths(route)):
                if only.search(path):
                    client = program if route.startswith("api/v1/") else browser
                    response, timing = self._time(client, who, path)
                    statuses.add(response.status_code)
                    yield from timing
                    if timing and "?" not in path and (late := _late_page(client, path, response)):
                        yield from self._time(client, who, late)[1]
            if statuses and not statuses & {200, 302, 405}:
                self.unopened.add(route)

    def _paths(self, route: str) -> Iterator[str]:
        queries = [each for ending, some in QUERIES.items() if route.endswith(ending) for each in some]
        for parts in product(
            *(self.ids.get(part, [0 if part.endswith("_id") else part]) for part in route.split("/"))
        ):
            yield (path := "/" + "/".join(map(str, parts)))
            yield from (f"{path}?{query.format(**self.in_queries)}" for query in queries)

    def _time(self, client: Client, who: str, path: str) -> tuple[Any, list[Timing]]:
        """No timing unless it opens."""
        response, first = _get(client, path)
        assert response.status_code < 500, path
        if response.status_code != 200:
            return response, []
        runs = [_get(client, path)[1] for _ in range(self.runs)] or [first]
        wall, cpu, first_byte, queries = map(statistics.median, zip(*runs, strict=True))
        download = ""
        if response.get("Content-Disposition", "").startswith("attachment"):
            tracemalloc.start()
            _get(client, path)
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            download = f"first byte in {first_byte:.0f} ms, at most {peak / 2**20:.0f} MB"
        return response, [Timing(f"{who}: {path}", first.wall, wall, cpu, queries, download)]


def _get(client: Client, path: str) -> tuple[Any, Run]:
    queries = []

    def count(execute: Any, *arguments: Any) -> Any:
        queries.append(1)
        return execute(*arguments)

    wall, cpu = time.perf_counter(), time.process_time()
    with connection.execute_wrapper(count):
        response = client.get(path)
        chunks = iter(response)
        next(chunks, None)
        first_byte = time.perf_counter() - wall
        for _chunk in chunks:
            pass
    times = (time.perf_counter() - wall, time.process_time() - cpu, first_byte)
    return response, Run(*(1000 * each for each in times), len(queries))


def _late_page(client: Client, path: str, response: Any) -> str | None:
    if response.streaming:
        return None
    if not path.startswith("/api/"):
        # A number past the end gives the last page.
        return f"{path}?page=999999" if b"page=2" in response.content else None
    if response.get("Content-Type") != "application/json" or not response.json().get("next"):
        return None
    late = f"{path}?limit=1000"
    for _ in range(4):
        late = client.get(late).json()["next"] or late
    return late.removeprefix("http://localhost").replace("limit=1000", "limit=100")


def _client_of(user: User) -> tuple[Client, Client]:
    """A browser and a program."""
    browser = Client(SERVER_NAME="localhost")
    browser.force_login(user, "quizsite.accounts.backend.Backend")
    token = issue_tokens([user])[0]
    return browser, Client(SERVER_NAME="localhost", headers={"Authorization": f"Bearer {token}"})


def _practice_ids(program: Client, course_id: int) -> dict[str, list[Any]]:
    def begin(what: str, **body: object) -> list[Any]:
        path = f"/api/v1/courses/{course_id}/practice/{what}/"
        return [program.post(path, body, content_type="application/json").json()["id"]]

    return {"exercise_id": begin("next", way="drill"), "mock_exam_id": begin("mock-exams", count=20)}


def _ids() -> tuple[dict[str, list[Any]], dict[str, int]]:
    """What to put for each parameter of a route, and for each name in QUERIES."""
    course = Course.objects.get(title="Large")
    exam, final, draft = (course.quizzes.get(title=title) for title in ("Quiz 9", "Final", "Draft"))
    member = course.memberships.get(user__username=STUDENT)
    sat, under_way = exam.attempts.get(user=member.user), final.attempts.get(user__username=SITTER)
    first, *_others, last = (each.variant.question for each in sat.answers.all())
    ids = {
        "course_id": [course.pk],
        "quiz_id": [exam.pk, final.pk, draft.pk],
        "attempt_id": [sat.pk, under_way.pk],
        "position": [1],
        "question_id": [first.pk, last.pk],
        "name": [last.calculation],
        "concept_id": [first.concept_id],
        "note_id": [first.concept.note_id],
        "job_id": [exam.job_id],
        "user_id": [member.user_id],
        "membership_id": [member.pk],
        "group_id": [member.group_id],
        "code": [course.join_code],
        "printing_id": [Printing.objects.get().pk],
        "kind": ["exam"],
        "webhook_id": [Webhook.objects.get().pk],
        "platform_id": [Platform.objects.get().pk],
    }
    in_queries = {"exam": exam.pk, "draft": draft.pk, "group": member.group_id, "member": member.pk}
    return ids, in_queries | {"topic": first.topic_id, "numeric_topic": last.topic_id}
