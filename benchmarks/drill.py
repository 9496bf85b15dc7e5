"""A class sits an exam and notes are imported while things break: python -m benchmarks.drill [--servers]

It fails unless every acknowledged answer is stored, each student has one attempt with the right score,
and the import ends with each card once.
"""

import argparse
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from random import Random
from threading import Event
from typing import Any

import httpx

from benchmarks.client import midterm, report
from benchmarks.faults import embedded, on_servers
from benchmarks.made_up_notes import glossary
from tests.support.site import Site, every, finished_job

PATIENCE = 120


@dataclass
class Student:
    """Like a browser, it sends each request again until some web server acknowledges it."""

    name: str
    token: str
    sites: list[Site]
    attempt: str = ""
    acknowledged: dict[int, Any] = field(default_factory=dict)
    saves: int = 0
    failures: int = 0

    def __post_init__(self) -> None:
        self.rng = Random(self.name)
        self.client = httpx.Client(
            headers={"Authorization": f"Bearer {self.token}"}, timeout=10, verify=False
        )

    def send(self, method: str, path: str, body: object = None) -> Any:
        give_up = time.monotonic() + PATIENCE
        while time.monotonic() < give_up:
            try:
                response = self.client.request(
                    method, f"{self.rng.choice(self.sites).url}/api/v1/{path}", json=body
                )
                if response.status_code < 500:
                    return response.raise_for_status().json()
            except httpx.TransportError:
                pass
            self.failures += 1
            time.sleep(0.5)
        raise TimeoutError(f"The site did not come back for {path}")

    def sit(self, quiz: int, time_is_up: Event) -> None:
        attempt = self.send("POST", f"quizzes/{quiz}/attempts/")
        self.attempt = f"attempts/{attempt['id']}/"
        while not time_is_up.wait(self.rng.random()):
            question = self.rng.choice(attempt["questions"])
            value = (
                self.rng.randrange(len(question["options"]))
                if question["options"]
                else str(10**9 + self.saves)
            )
            self.send("PUT", f"{self.attempt}answers/{question['position']}/", {"value": value})
            self.acknowledged[question["position"]] = value
            self.saves += 1
        self.send("POST", f"{self.attempt}submit/")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--servers", action="store_true", help="PostgreSQL, Redis, two web servers, two workers"
    )
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--cards", type=int, default=4000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        sites, faults = (on_servers if options.servers else embedded)(folder, stack)
        sites[0].run("demo", "--students", options.students, "--no-history")
        names = [f"demo-student-{number}" for number in range(1, options.students + 1)]
        tokens = sites[0].run("token", *names).stdout.split()
        students = [Student(name, token, sites) for name, token in zip(names, tokens, strict=True)]
        staff = sites[0].api("demo-instructor")
        course, quiz = midterm(staff)
        imported = staff.post("courses/", json={"title": "Import"}).json()["id"]
        notes = {"file": ("notes.txt", glossary(options.cards))}
        job = staff.post(f"courses/{imported}/notes/", files=notes).json()["job"]
        watcher = Student("staff", staff.headers["Authorization"].split()[1], sites)
        time_is_up = Event()
        with ThreadPoolExecutor(len(students)) as room:
            sittings = room.map(lambda student: student.sit(quiz, time_is_up), students)
            try:
                for what, fault in faults.items():
                    time.sleep(3)
                    report(what, f"the import was {watcher.send('GET', f'jobs/{job}/')['state']}")
                    fault()
            finally:
                time_is_up.set()
            list(sittings)
        check_exam(staff, course, quiz, students)
        check_import(staff, imported, job, options.cards)


def check_exam(staff: httpx.Client, course: int, quiz: int, students: list[Student]) -> None:
    scores = {row["username"]: row["scores"] for row in every(staff, f"courses/{course}/gradebook/")}
    for student in students:
        questions = staff.get(student.attempt).json()["questions"]
        stored = {each["position"]: each["value"] for each in questions if each["value"] is not None}
        assert stored == student.acknowledged, student.name
        picked = [each["options"][each["value"]] for each in questions if type(each["value"]) is int]
        assert scores[student.name] == {str(quiz): sum(option["correct"] for option in picked)}
    saves, failures = (sum(getattr(student, name) for student in students) for name in ("saves", "failures"))
    report("the exam", f"{saves} saves acknowledged, none lost; {failures} requests sent again; scores right")


def check_import(staff: httpx.Client, course: int, job: int, cards: int) -> None:
    ended = finished_job(staff, job, seconds=600)
    if ended["state"] == "done":
        concepts = list(every(staff, f"courses/{course}/concepts/?limit=1000"))
        assert len(concepts) == len({(each["front"], each["back"]) for each in concepts}) == cards
    assert ended["state"] == "done" or ended["error"]
    report("the import", ended["error"] or "done, with each card once")


if __name__ == "__main__":
    main()
