import os
import signal
import time

import pytest

from tests.deployment.compose import Stack
from tests.deployment.main_job import (
    assert_midterm_is_graded,
    assert_notes_became_questions,
    assert_pages_are_whole,
    new_course,
    upload,
)


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("stack")) as stack:
        stack.up("postgres", "redis", "web", "worker", "beat")
        stack.run("demo", "--students", 2)
        yield stack


@pytest.fixture(scope="module")
def instructor(stack):
    with stack.api("demo-instructor") as api:
        yield api


def test_notes_become_questions_and_an_exam_is_graded(stack, instructor):
    assert_pages_are_whole(stack)
    course = new_course(instructor)
    assert_notes_became_questions(instructor, course, upload(instructor, course))
    assert_midterm_is_graded(stack, instructor, "demo-student-1")
    assert not (stack.folder / "data/quizsite.sqlite3").exists()
    assert stack.log_of("worker") == stack.log_of("beat") == ""


def test_beat_finds_a_job_whose_message_was_lost(stack, instructor):
    stack.down("beat", "redis")
    course = new_course(instructor)
    job = upload(instructor, course)
    stack.up("redis")
    stack.wait_until_healthy("worker")
    assert instructor.get(f"jobs/{job}/").json()["state"] == "waiting"
    two_minutes_ago = time.time() - 120
    os.utime(stack.folder / "data/beat-alive", (two_minutes_ago, two_minutes_ago))
    assert not stack.is_healthy("beat")
    stack.up("beat")
    assert_notes_became_questions(instructor, course, job)


def test_an_upload_and_an_exam_work_while_redis_is_down(stack, instructor):
    stack.down("redis")
    course = new_course(instructor)
    job = upload(instructor, course)
    assert_midterm_is_graded(stack, instructor, "demo-student-2")
    health = {service: stack.is_healthy(service) for service in ("web", "worker", "redis")}
    assert health == {"web": True, "worker": False, "redis": False}
    stack.up("redis")
    assert_notes_became_questions(instructor, course, job)


def test_an_upload_does_not_hang_on_a_redis_that_has_stopped_answering(stack, instructor):
    course = new_course(instructor)
    stack.running["redis"].send_signal(signal.SIGSTOP)
    try:
        job = upload(instructor, course)
    finally:
        stack.running["redis"].send_signal(signal.SIGCONT)
    assert_notes_became_questions(instructor, course, job)


def test_health_checks_fail_when_their_service_is_broken(stack):
    """Comes last, because it leaves the stack broken."""
    stack.down("worker", "postgres")
    assert not any(stack.is_healthy(service) for service in ("worker", "postgres", "web"))
