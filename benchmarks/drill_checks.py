"""What must hold after the drill."""

import json
import re
from collections import defaultdict
from pathlib import Path
from typing import Any

import httpx

from benchmarks.client import report
from benchmarks.drill_clients import Student
from tests.support.lms import Lms
from tests.support.servers import wait_until
from tests.support.site import every, finished_job
from tests.support.webhooks import Receiver

SETTLING = 900


def check_exam(staff: httpx.Client, course: int, quiz: int, students: list[Student]) -> dict[str, int]:
    """Returns each attempt's true score, worked out from what its student was told was saved."""
    listed = {row["username"]: row["scores"] for row in every(staff, f"courses/{course}/gradebook/")}
    scores = {}
    for student in students:
        attempt = staff.get(f"attempts/{student.attempt}/").json()
        questions = {each["position"]: each for each in attempt["questions"]}
        stored = {
            position: each["value"] for position, each in questions.items() if each["value"] is not None
        }
        assert stored == student.acknowledged, f"{student.username} lost an answer"
        scores[student.attempt] = score = sum(
            questions[position]["options"][value]["correct"]
            for position, value in student.acknowledged.items()
            if isinstance(value, int)
        )
        assert attempt["score"] == score, f"{student.username} has a wrong score"
        assert listed[student.username] == {str(quiz): score}, (
            f"the gradebook is wrong for {student.username}"
        )
    attempts = [each["id"] for each in every(staff, f"courses/{course}/attempts/")]
    assert sorted(attempts) == sorted(scores), "a student has a second attempt"
    saves, failures, submits = (
        sum(getattr(student, name) for student in students) for name in ("saves", "failures", "submits_again")
    )
    report(
        "the exam",
        f"{len(students)} right scores; {saves} saves acknowledged, none lost; "
        f"{failures} requests failed and were sent again, among them {submits} students' submits",
    )
    return scores


def check_imports(staff: httpx.Client, imports: dict[int, int], cards: int, *, may_fail: bool = True) -> None:
    """`imports` has each course's job."""
    errors = []
    for course, job in imports.items():
        ended = finished_job(staff, job, SETTLING)
        concepts = [(each["front"], each["back"]) for each in every(staff, f"courses/{course}/concepts/")]
        if ended["state"] == "done":
            assert len(concepts) == len(set(concepts)) == cards, f"import {job} lost or doubled cards"
            questions = [
                json.dumps(each | {"id": 0})
                for each in every(staff, f"courses/{course}/questions/?limit=1000")
            ]
            assert 0 < len(questions) == len(set(questions)), f"import {job} lost or doubled questions"
        else:
            assert may_fail, f"import {job} was brought down by another"
            assert ended["error"], f"import {job} failed without an error"
            assert not concepts, f"import {job} failed and left cards"
            errors.append(ended["error"])
    report(
        "the imports", f"{len(imports) - len(errors)} done, with each card once; errors: {errors or 'none'}"
    )


def check_jobs(staff: httpx.Client) -> None:
    def have_ended() -> bool:
        courses = [each["id"] for each in every(staff, "courses/")]
        jobs = [job for course in courses for job in every(staff, f"courses/{course}/jobs/")]
        return all(job["state"] == "done" or (job["state"] == "failed" and job["error"]) for job in jobs)

    wait_until(have_ended, "every job to finish or show its error", SETTLING, pause=1)


def check_passback(staff: httpx.Client, quiz: int, lms: Lms, scores: dict[str, int]) -> None:
    """`scores` is by the LMS's name for each student."""

    def is_sent() -> bool:
        states = [each["state"] for each in every(staff, f"quizzes/{quiz}/lms/scores/?limit=1000")]
        return states.count("sent") == len(scores)

    wait_until(is_sent, "every score to be sent to the LMS", SETTLING, pause=1)
    assert lms.grades() == scores, "the LMS has wrong scores"
    assert all(post["scoreGiven"] == scores[post["userId"]] for post in lms.posts), "a wrong score was sent"
    report("the LMS", f"has all {len(scores)} true scores, after {len(lms.posts)} posts")


def check_webhook(staff: httpx.Client, webhook: int, receiver: Receiver, scores: dict[str, int]) -> None:
    def graded() -> list[dict[str, Any]]:
        deliveries = every(staff, f"webhooks/{webhook}/deliveries/?limit=1000")
        return [each for each in deliveries if each["event"] == "attempt.graded"]

    def is_delivered() -> bool:
        states = [each["state"] for each in graded()]
        return len(states) >= len(scores) and set(states) == {"delivered"}

    wait_until(is_delivered, "a message about every attempt to be delivered", SETTLING, pause=1)
    messages = defaultdict(set)
    for body, headers in receiver.accepted:
        if (message := json.loads(body))["type"] == "attempt.graded":
            messages[message["data"]["attempt"]].add((headers["webhook-id"], message["data"]["score"]))
    told = {attempt: [score for _id, score in each] for attempt, each in messages.items()}
    assert told == {attempt: [score] for attempt, score in scores.items()}, "not one true message an attempt"
    report("the webhook", f"one message for each of {len(told)} attempts, in {len(receiver.requests)} tries")


def check_logs(folder: Path, students: list[Student]) -> None:
    text = "".join(path.read_text() for path in folder.rglob("*log"))
    secrets = [each.client.headers["Authorization"].split()[1] for each in students]
    secrets += [each.client.cookies["sessionid"] for each in students]
    assert not any(secret in text for secret in secrets), "a log holds a token or a session"
    assert not re.search(r"\b1000000\d{3}\b", text), "a log holds an answer"
    assert "Traceback" not in text, text[text.find("Traceback") :][:5000]
    lines = [json.loads(line) for line in text.splitlines() if line.startswith("{")]
    assert lines, "the faults were not logged"
    report("the logs", f"{len(lines)} lines of JSON, with no answer, token or session")
