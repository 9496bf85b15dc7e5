import json
import threading
from datetime import timedelta

import pytest
import standardwebhooks
from django.utils import timezone

from quizsite.lms.models import Delivery, Webhook
from quizsite.lms.webhooks.senders import start_senders
from quizsite.lms.webhooks.services.managing import check_url
from quizsite.lms.webhooks.services.queueing import tidy_deliveries
from quizzes.models import Event, Membership
from quizzes.refusal import Refusal
from quizzes.services.events import dispatch
from tests.support.loopback import serving
from tests.support.webhooks import receiving

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def receiver(settings):
    settings.PRIVATE_HOSTS = ["127.0.0.1"]
    with receiving() as receiver:
        yield receiver


@pytest.fixture
def hook(course, receiver):
    return add(course, receiver.url)


def add(course, url, **more):
    return course.teacher.api("post", f"courses/{course.id}/webhooks/", {"url": url, **more})


def deliver():
    dispatch(timezone.now())
    for sender in start_senders(timezone.now()):
        sender.join()


def finish_job(course):
    Event.objects.create(kind="job.finished", course_id=course.id, data={"job": 1})


def log(course, hook, query=""):
    return course.teacher.api("get", f"webhooks/{hook['id']}/deliveries/{query}")["results"]


def test_each_event_arrives_once_and_passes_the_reference_library(course, student, hook, receiver):
    Membership.objects.filter(user=student.user).update(student_number="Nº 7")
    quiz = course.small_quiz()
    course.teacher.start(quiz).submit()
    sitting = student.start(quiz)
    sitting.save(2, "2/3")
    sitting.submit()
    course.teacher.post(f"{sitting.path}override/", {"points": "1.5", "comment": "Appeal"})
    deliver()
    deliver()
    job, graded, changed = [
        standardwebhooks.Webhook(hook["secret"]).verify(*each) for each in receiver.requests
    ]
    assert (job["type"], job["data"]["kind"], job["data"]["state"]) == ("job.finished", "fill_pools", "done")
    who = {"user": student.user.pk, "username": "student", "student_number": "Nº 7"}
    facts = who | {"course": course.id, "quiz": quiz, "attempt": sitting.id, "mode": "graded", "waiting": 0}
    assert (graded["type"], graded["data"]) == ("attempt.graded", facts | {"score": 1, "max_score": 2})
    assert changed["data"] == facts | {"score": 1.5, "max_score": 2, "before": 1, "cause": "marked"}
    assert [(each["state"], each["status"], each["payload"]) for each in log(course, hook)] == [
        ("delivered", 204, each) for each in (job, graded, changed)
    ]


def test_a_webhook_hears_only_of_its_own_course_and_events(course, teacher, receiver):
    add(course, receiver.url, events=["attempt.graded"])
    add(teacher.create_course("Chemistry"), receiver.url)
    teacher.api("patch", f"webhooks/{add(course, receiver.url)['id']}/", {"is_active": False})
    finish_job(course)
    deliver()
    assert (receiver.requests, Delivery.objects.count()) == ([], 0)


def test_tries_grow_further_apart_and_end_after_three_days(clock, course, hook, receiver):
    receiver.status = 500
    finish_job(course)
    deliver()
    for tries, seconds in enumerate([10, 60, 300, 1800, 7200, 21600, 21600], 1):
        clock.advance(seconds=seconds - 1)
        deliver()
        assert len(receiver.requests) == tries
        clock.advance(seconds=1)
        deliver()
    assert len({(body, headers["webhook-id"]) for body, headers in receiver.requests}) == 1
    assert len({headers["webhook-timestamp"] for _body, headers in receiver.requests}) == 8
    clock.advance(days=3)
    tidy_deliveries(clock.now)
    (failed,) = log(course, hook, "?state=failed")
    assert (failed["tries"], failed["error"]) == (8, "The receiver answered 500.")
    assert "answered 500" in course.teacher.page(f"/webhooks/{hook['id']}/")

    receiver.status = 200
    course.teacher.api("post", f"webhooks/{hook['id']}/deliveries/{failed['id']}/resend/")
    deliver()
    assert log(course, hook)[0]["state"] == "delivered"
    assert receiver.requests[-1][1]["webhook-id"] == failed["message_id"]
    assert course.teacher.api("get", f"webhooks/{hook['id']}/")["problem"] == ""
    for days, kept in [(29, 1), (2, 0)]:
        clock.advance(days=days)
        tidy_deliveries(clock.now)
        assert len(log(course, hook)) == kept


def test_a_failing_receiver_is_left_to_rest_as_long_as_it_asks(clock, course, hook, receiver):
    receiver.status, receiver.headers = 429, {"Retry-After": "120"}
    for _each in range(3):
        finish_job(course)
    deliver()
    clock.advance(seconds=119)
    deliver()
    assert len(receiver.requests) == 1
    receiver.status = 200
    clock.advance(seconds=1)
    deliver()
    assert len(log(course, hook, "?state=delivered")) == 3


def test_a_silent_receiver_holds_up_neither_the_sweep_nor_another_webhook(course, receiver):
    reached, let_go = threading.Event(), threading.Event()
    with serving(lambda request: (reached.set(), let_go.wait(30))) as port:
        silent, working = add(course, f"http://127.0.0.1:{port}/"), add(course, receiver.url)
        course.teacher.api("post", f"webhooks/{silent['id']}/test/")
        (stuck,) = start_senders(timezone.now())
        assert reached.wait(30)
        finish_job(course)
        deliver()
        assert (log(course, working)[0]["state"], stuck.is_alive()) == ("delivered", True)
        let_go.set()
        stuck.join()
    assert [each["state"] for each in log(course, silent)] == ["failed", "waiting"]


def test_a_killed_workers_turn_passes_on(clock, course, hook, receiver):
    Webhook.objects.update(lease_ends_at=clock.now + timedelta(minutes=1))
    finish_job(course)
    deliver()
    assert not receiver.requests
    clock.advance(minutes=1)
    deliver()
    assert len(receiver.requests) == 1


def test_gone_switches_it_off_and_switching_on_sends_what_waits(course, teacher, hook, receiver):
    receiver.status = 410
    finish_job(course)
    deliver()
    assert not teacher.api("get", f"webhooks/{hook['id']}/")["is_active"]
    assert teacher.call("post", f"webhooks/{hook['id']}/test/").status_code == 409
    receiver.status = 200
    teacher.post(f"/webhooks/{hook['id']}/", {"do": "on"})
    deliver()
    assert log(course, hook)[0]["state"] == "delivered"


def test_a_redirect_is_not_followed(course, hook, receiver):
    receiver.status, receiver.headers = 307, {"Location": receiver.url}
    finish_job(course)
    deliver()
    assert (len(receiver.requests), "final address" in log(course, hook)[0]["error"]) == (1, True)


def test_the_old_secret_signs_for_a_day_and_no_reading_shows_either(course, teacher, hook, receiver):
    new = teacher.api("post", f"webhooks/{hook['id']}/new-secret/")["secret"]
    finish_job(course)
    deliver()
    Webhook.objects.update(old_secret_ends_at=timezone.now())
    finish_job(course)
    deliver()
    during, after = receiver.requests
    for secret, request in [(hook["secret"], during), (new, during), (new, after)]:
        assert standardwebhooks.Webhook(secret).verify(*request)["type"] == "job.finished"
    with pytest.raises(standardwebhooks.WebhookVerificationError):
        standardwebhooks.Webhook(hook["secret"]).verify(*after)
    assert "whsec_" not in json.dumps(
        [course.list("webhooks"), teacher.api("get", f"webhooks/{hook['id']}/")]
    )


def test_loopback_is_refused_when_added_and_when_sent_unless_allowed(course, hook, receiver, settings):
    settings.PRIVATE_HOSTS = []
    refused = course.teacher.call("post", f"courses/{course.id}/webhooks/", {"url": receiver.url})
    assert (refused.status_code, "QUIZSITE_PRIVATE_HOSTS" in refused.text) == (400, True)
    moved = course.teacher.call("patch", f"webhooks/{hook['id']}/", {"url": f"{receiver.url}2"})
    assert moved.status_code == 400
    finish_job(course)
    deliver()
    assert (receiver.requests, "private address" in log(course, hook)[0]["error"]) == ([], True)


def test_a_public_address_needs_https(monkeypatch):
    monkeypatch.setattr("quizsite.lms.webhooks.services.managing.checked_addresses", lambda url: ["1.2.3.4"])
    check_url("HTTPS://example.org/")
    with pytest.raises(Refusal, match="https"):
        check_url("http://example.org/")


def test_the_pages_add_change_resend_and_delete(course, teacher, receiver):
    form = {"url": receiver.url, "events": ["job.finished"]}
    assert "must look like" in teacher.post(f"{course.path}webhooks/", form | {"url": "nonsense"}).text
    webhook = teacher.post(f"{course.path}webhooks/", form).context["webhook"]
    path, receiver.status = webhook.get_absolute_url(), 404
    assert "Tick at least one" in teacher.post(path, {"url": receiver.url}).text
    teacher.post(path, form | {"events": ["score.changed"]})
    assert course.list("webhooks")[0]["events"] == ["score.changed"]
    teacher.post(path, {"do": "test"})
    deliver()
    receiver.status = 200
    assert "1 message will" in teacher.post(path, {"do": "undelivered"}).text
    deliver()
    teacher.post(path, {"resend": Delivery.objects.get().pk})
    deliver()
    assert (len(receiver.requests), "Delivered" in teacher.page(path)) == (3, True)
    teacher.post(path, {"do": "delete"})
    for _each in range(5):
        add(course, receiver.url)
    assert "can have 5 webhooks" in teacher.post(f"{course.path}webhooks/", form).text
