from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from quizsite.accounts.services.tokens import users_without_password
from quizsite.lms.lti import tokens
from quizsite.lms.models import Passback
from quizzes.models import Course, Job, Quiz
from quizzes.services import jobs
from quizzes.services.courses import enrol
from quizzes.services.events import dispatch
from tests.support.lms import GRADES

CANVAS = "https://canvas.instructure.com/lti/submission"
SCOPES = [f"https://purl.imsglobal.org/spec/lti-ags/scope/{each}" for each in ("score", "lineitem")]


@pytest.fixture
def wait(monkeypatch, sweep):
    """Lets time pass here, and sweeps. Tokens keep the LMS's time."""
    real_now, ahead = timezone.now, [timedelta()]
    monkeypatch.setattr(tokens, "timezone", type("Clock", (), {"now": real_now}))
    monkeypatch.setattr(timezone, "now", lambda: real_now() + ahead[0])

    def pass_time(**span):
        ahead[0] += timedelta(**span)
        sweep()

    return pass_time


def test_a_score_goes_once_and_follows_each_change(clock, lms, course, place, sweep):
    clock.now = datetime.now(UTC)
    placed = place()
    attempt = placed.ann.sit(placed.quiz)
    placed.tess.sit(placed.quiz)
    sweep()
    sweep()
    [first] = lms.posts
    assert (first["userId"], first["scoreGiven"], first["scoreMaximum"]) == ("ann", 1, 2)
    assert (first["gradingProgress"], first[CANVAS]) == ("FullyGraded", {"new_submission": True})
    # The clock stands still, so all of these fall in one second.
    for points in (2, 0.5):
        course.teacher.post(f"{attempt}override/", {"points": points, "comment": "Appeal"})
        sweep()
        assert (lms.grades(), lms.posts[-1][CANVAS]) == ({"ann": points}, {"new_submission": False})
    course.teacher.post(f"{attempt}timeline/", {"minutes": 5})
    sweep()
    assert (lms.grades(), len(lms.posts)) == ({"ann": None}, 4)
    assert Job.objects.filter(kind="pass_back").count() == 1


def test_the_attempt_that_counts_is_sent_also_after_the_rule_changes(lms, course, place, sweep):
    placed = place(attempts_allowed=2)
    placed.ann.sit(placed.quiz)
    placed.ann.sit(placed.quiz, "0.1")
    sweep()
    assert lms.grades() == {"ann": 1}
    course.change(placed.quiz, counts="mean")
    sweep()
    assert lms.grades() == {"ann": 0.5}


@pytest.mark.parametrize("shown", ["released", "closed"])
def test_a_hidden_score_waits_and_goes_by_itself(lms, course, place, wait, shown):
    placed = place(scores_shown=shown, keys_released=False)
    Quiz.objects.update(closes_at=timezone.now() + timedelta(hours=1))
    placed.ann.sit(placed.quiz)
    wait(minutes=1)
    assert (lms.posts, "Held while hidden" in course.teacher.page(placed.path)) == ([], True)
    if shown == "released":
        course.teacher.post(f"/quizzes/{placed.quiz}/release/")
    wait(hours=shown == "closed")
    assert lms.grades() == {"ann": 1}


def test_an_attempt_that_nobody_submits_is_sent_when_its_time_is_up(lms, place, wait):
    placed = place(minutes=5)
    placed.ann.launch()
    placed.ann.post(f"/quizzes/{placed.quiz}/start/")
    wait(minutes=6)
    wait()
    assert lms.grades() == {"ann": 0}


@pytest.mark.parametrize("service", ["token", "columns"])
def test_an_outage_of_any_length_is_waited_out(lms, course, place, wait, service):
    placed = place()
    placed.ann.sit(placed.quiz)
    placed.bob.sit(placed.quiz, "5")
    lms.failing[service] = (503, "<html>Maintenance</html>")
    wait()
    wait(seconds=5)
    assert set(Passback.objects.values_list("tries", flat=True)) == {1}
    for _hour in range(14):
        wait(hours=1)
    page = course.teacher.page(placed.path)
    assert (page.count("Will be tried again"), "The LMS answered 503" in page) == (2, True)
    lms.failing.clear()
    wait(minutes=31)
    assert lms.grades() == {"ann": 1, "bob": 0}


def test_a_student_whom_the_lms_refuses_is_tried_once_and_holds_up_nobody(lms, course, place, wait):
    placed = place()
    lms.failing["ann"] = (422, {"errors": {"type": "unprocessable_entity", "message": "Not a <student>"}})
    placed.ann.sit(placed.quiz)
    placed.bob.sit(placed.quiz)
    wait()
    wait(days=1)
    assert ([each["userId"] for each in lms.posts], lms.grades()) == (["ann", "bob"], {"bob": 1})
    assert "422. Not a &lt;student&gt;" in course.teacher.page(placed.path)
    assert "1 failed" in course.teacher.page(f"{course.path}lms/")
    lms.failing.clear()
    course.teacher.post(placed.path, {"again": ""})
    wait()
    assert lms.grades() == {"ann": 1, "bob": 1}


def test_a_conflict_with_a_clock_that_is_ahead_passes(lms, place, wait):
    placed = place()
    lms.scores["c1-1", "ann"] = {"timestamp": (timezone.now() + timedelta(seconds=50)).isoformat()}
    placed.ann.sit(placed.quiz)
    wait()
    assert lms.grades() == {"ann": None}
    wait(minutes=1)
    assert lms.grades() == {"ann": 1}


def test_a_link_without_a_column_gets_one(lms, course, place, sweep):
    placed = place()
    placed.bob.sit(placed.quiz, extra={GRADES: []})
    assert Passback.objects.count() == 0
    sweep()
    assert "no gradebook column" in course.teacher.page(placed.path)
    placed.ann.sit(
        placed.quiz, extra={GRADES: {"scope": SCOPES, "lineitems": f"{lms.url}/columns?type_id=1"}}
    )
    course.teacher.post(placed.path, {"again": ""})
    sweep()
    assert [(each["resourceLinkId"], each["scoreMaximum"]) for each in lms.columns] == [("1", 2)]
    assert lms.grades("made") == {"ann": 1, "bob": 1}


def test_a_service_on_another_private_host_needs_the_setting(lms, course, place, wait, settings):
    placed = place()
    column = f"{lms.url.replace('127.0.0.1', 'localhost')}/columns/c1-1?type_id=1"
    placed.ann.sit(placed.quiz, extra={GRADES: {"scope": SCOPES, "lineitem": column}})
    wait()
    assert "QUIZSITE_PRIVATE_HOSTS" in course.teacher.page(placed.path)
    settings.PRIVATE_HOSTS = ["localhost"]
    wait(minutes=1)
    assert lms.grades() == {"ann": 1}


def test_sending_can_be_stopped_for_a_link(lms, course, place, sweep):
    placed = place()
    placed.ann.sit(placed.quiz)
    form = {"link": Quiz.objects.get().lms_links.get().pk}
    course.teacher.post(placed.path, form | {"sends": "no"})
    sweep()
    assert (lms.posts, "Not sent" in course.teacher.page(placed.path)) == ([], True)
    course.teacher.post(placed.path, form | {"sends": "yes"})
    sweep()
    assert lms.grades() == {"ann": 1}


@pytest.mark.parametrize("is_resent", [False, True])
def test_a_job_that_keeps_crashing_shows_its_error_and_rests(lms, course, place, sweep, wait, is_resent):
    placed = place()
    sweep()
    placed.ann.sit(placed.quiz)
    dispatch(timezone.now())
    while job := Job.objects.due().first():
        jobs.claim(job)
        jobs.record_crash(job)
    wait(minutes=9)
    [state] = course.teacher.api("get", f"quizzes/{placed.quiz}/lms/scores/")["results"]
    assert (state["state"], lms.posts) == ("retrying", [])
    assert "stopped unexpectedly" in state["error"]
    assert "stopped unexpectedly" in course.teacher.page(placed.path)
    if is_resent:
        course.teacher.post(placed.path, {"again": ""})
    wait(minutes=0 if is_resent else 2)
    assert lms.grades() == {"ann": 1}
    assert "stopped unexpectedly" not in course.teacher.page(placed.path)


def test_the_scores_of_a_large_class_come_in_pages(course, place):
    placed = place()
    placed.ann.sit(placed.quiz)
    enrol(
        Course.objects.get(pk=course.id),
        users_without_password([f"s{at:03}" for at in range(101)]),
        "student",
    )
    first, second = course.teacher.page(placed.path), course.teacher.page(f"{placed.path}?page=2")
    assert ("s000" in first, "s100" in first, "s100" in second) == (True, False, True)
    assert "?page=2" in first
