import json
import logging
import smtplib
from io import StringIO

import pytest
from django.db import IntegrityError, transaction
from django.test import Client

from quizsite.accounts.models import User
from quizsite.operations.logs import JsonLines
from tests.support.site import Site

SECRET = "s3cret-Text"


@pytest.fixture
def lines(monkeypatch):
    """What the site's own handler writes."""
    (handler,) = [each for each in logging.root.handlers if isinstance(each.formatter, JsonLines)]
    monkeypatch.setattr(handler, "stream", StringIO())

    def read():
        assert SECRET.lower() not in handler.stream.getvalue().lower()
        return [json.loads(line) for line in handler.stream.getvalue().splitlines()]

    return read


def fail(*arguments, **named):
    try:
        float(SECRET)
    except ValueError as problem:
        raise KeyError(SECRET) from problem


def test_a_failed_request_is_logged_by_its_route_and_frames(db, lines, monkeypatch):
    monkeypatch.setattr("quizsite.accounts.services.links.digest", fail)
    assert (
        Client(raise_request_exception=False).get(f"/password/reset/{SECRET}/?a={SECRET}").status_code == 500
    )
    (line,) = lines()
    assert (line["request"]["route"], line["request"]["status"]) == ("password/reset/<slug:secret>/", 500)
    assert [each["error"] for each in line["errors"]] == ["KeyError", "ValueError"]
    assert line["errors"][0]["at"][-2].startswith("quizsite.accounts.services.links:")


def test_a_failed_save_names_the_attempt_and_the_user_but_not_the_answer(course, student, lines, monkeypatch):
    sitting = student.start(course.small_quiz())
    monkeypatch.setattr("quizzes.kinds.numeric.Numeric.read", fail)
    student.program.raise_request_exception = False
    assert sitting.save(2, SECRET).status_code == 500
    request = lines()[0]["request"]
    assert (request["ids"], request["user"]) == ({"attempt_id": sitting.id, "position": "2"}, student.user.pk)


def test_a_password_typed_as_the_user_name_is_not_logged(db, lines):
    for _try in range(9):
        Client().post(f"/sign-in/?next=/claim/{SECRET}/", {"username": SECRET, "password": SECRET})
    assert any("Locking out" in line["message"] for line in lines())


def test_errors_keep_their_cause_and_lose_their_data(db, lines):
    ours, theirs = logging.getLogger("quizzes.tasks"), logging.getLogger("celery.worker")
    User.objects.create(username=SECRET)
    with pytest.raises(IntegrityError) as caught, transaction.atomic():
        User.objects.create(username=SECRET)
    ours.error("Job %s crashed", 7, exc_info=caught.value)
    ours.error("%s", OSError(28, "No space left on device", SECRET))
    ours.error("%s", smtplib.SMTPDataError(550, SECRET))
    ours.error("At %s", f"redis://:{SECRET}@host/0")
    theirs.error("Task %(name)s took %(seconds)d s", {"name": SECRET, "seconds": 3})
    theirs.error(f"It failed\nTraceback: {SECRET}")
    assert [line["message"] for line in lines()] == [
        "Job 7 crashed",
        "OSError: No space left on device",
        "SMTPDataError: 550",
        "At redis://…@host/0",
        "Task … took 3 s",
        "It failed",
    ]
    assert "UNIQUE" in lines()[0]["errors"][1]["error"].upper()


def test_a_crash_of_a_jobs_process_is_a_line_too(tmp_path):
    done = Site(tmp_path, on_servers=False).run("perform_jobs", input=f"{SECRET}\n", check=False)
    assert (done.returncode, SECRET in done.stderr) == (1, False)
    assert json.loads(done.stderr)["errors"][0]["error"] == "ValueError"
