"""Concurrent requests, and a crash, against the real server."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.site import every


@pytest.fixture
def exam(site):
    site.run("demo", "--students", 1, "--no-history")
    site.start()
    student = site.api("demo-student-1")
    [course] = every(student, "courses/")
    [quiz] = every(student, f"courses/{course['id']}/quizzes/")
    return student, f"quizzes/{quiz['id']}/attempts/"


def at_once(calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: call(), calls))


def keys(site, attempt_id):
    questions = site.api("demo-instructor").get(f"attempts/{attempt_id}/").json()["questions"]
    return {
        each["position"]: each.get("answer") or [option["correct"] for option in each["options"]].index(True)
        for each in questions
    }


def test_racing_requests_give_one_attempt_and_a_score_of_exactly_the_acknowledged_answers(site, exam):
    student, start = exam
    [attempt_id] = {response.json()["id"] for response in at_once([lambda: student.post(start)] * 8)}

    def save(position, key):
        return lambda: student.put(f"attempts/{attempt_id}/answers/{position}/", json={"value": key})

    calls = [save(position, key) for position, key in keys(site, attempt_id).items()]
    calls[10:10] = [lambda: student.post(f"attempts/{attempt_id}/submit/")] * 3
    responses = at_once(calls)
    saves = [response.status_code for response in responses if response.request.method == "PUT"]
    assert set(saves) <= {200, 409}
    assert {response.json()["score"] for response in responses[10:13]} == {saves.count(200)}


def test_killing_the_whole_site_loses_no_acknowledged_answer(site, exam):
    student, start = exam
    attempt_id = student.post(start).json()["id"]
    for position, key in keys(site, attempt_id).items():
        student.put(f"attempts/{attempt_id}/answers/{position}/", json={"value": key}).raise_for_status()
    os.killpg(site.process.pid, signal.SIGKILL)
    site.process.wait()
    site.start()
    assert student.post(f"attempts/{attempt_id}/submit/").json()["score"] == 20
