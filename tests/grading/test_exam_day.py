"""Codes, deadlines, late answers, added time and outages."""

import re

import pytest

from grading.services.outages import beat
from tests.support.exams import minutes_left

pytestmark = pytest.mark.usefixtures("clock")


def late_saves(course, sitting):
    return re.findall(r'name="accept" value="(\d+)"', course.teacher.page(f"{sitting.path}timeline/"))


def test_an_access_code_is_needed_to_start_but_not_to_resume(course, student):
    start = f"quizzes/{course.small_quiz(access_code='Blue Moon')}/attempts/"
    assert "Blue" not in student.page(course.path)
    assert [student.call("post", start, {"code": code}).status_code for code in ("", "red")] == [403, 403]
    assert student.api("post", start, {"code": " bluemoon"})["id"] == student.api("post", start)["id"]


def test_guessing_the_code_pauses_that_student_alone(course, student, clock):
    start = f"quizzes/{course.small_quiz(access_code='moon')}/attempts/"
    for guess in range(10):
        student.call("post", start, {"code": str(guess)})
    assert student.call("post", start, {"code": "moon"}).status_code == 429
    assert course.enrol("neighbour").call("post", start, {"code": "moon"}).status_code == 200
    clock.advance(minutes=3)
    assert student.call("post", start, {"code": "moon"}).status_code == 200


def test_a_late_answer_is_refused_kept_as_evidence_and_can_be_accepted(course, student, clock):
    sitting = student.start(course.small_quiz(minutes=5))
    sitting.save(2, "0.1")
    clock.advance(minutes=6)
    assert sitting.save(2, "0.67").status_code == sitting.save(2, "0.67").status_code == 409
    assert sitting.read()["score"] == 0
    assert "after the attempt had ended" in student.page(sitting.path)
    assert "came too late" in course.teacher.page(f"/quizzes/{sitting.read()['quiz']}/")
    [save] = late_saves(course, sitting)
    timeline = course.teacher.post(f"{sitting.path}timeline/", {"accept": save}).text
    assert re.search(r"Started.*0\.1.*Saved.*Time ran out.*0\.67.*Late, and accepted", timeline, re.DOTALL)
    attempt = sitting.read()
    assert (attempt["score"], attempt["questions"][1]["value"]) == (1, "0.67")
    assert attempt["changes"][0]["what"] == "An answer that came late was accepted"


def test_a_late_save_is_accepted_only_in_its_own_attempt(course, student, clock):
    quiz_id = course.small_quiz(minutes=5)
    late, other = student.start(quiz_id), course.enrol("other").start(quiz_id)
    clock.advance(minutes=6)
    late.save(2, "0.67")
    course.teacher.post(f"{other.path}timeline/", {"accept": late_saves(course, late)[0]})
    assert (late.read()["score"], other.read()["score"]) == (0, 0)


def test_the_receipt_is_the_same_for_student_and_staff_and_differs_between_attempts(course, student):
    quiz_id = course.small_quiz()
    sitting = student.start(quiz_id)
    receipt = sitting.submit()["receipt"]
    assert re.fullmatch(r"\w{4}-\w{4}-\w{4}", receipt)
    assert receipt in student.page(sitting.path)
    assert receipt in course.teacher.page(f"{sitting.path}timeline/")
    assert course.enrol("other").start(quiz_id).submit()["receipt"] != receipt


def test_flags_and_answers_reach_another_device(course, student):
    sitting = student.start(course.small_quiz())
    sitting.save(2, "0.5")
    for method, position in (("put", 1), ("put", 2), ("delete", 1)):
        assert getattr(student.browser, method)(f"{sitting.path}flags/{position}/").status_code == 204
    answers = student.browser.get(f"{sitting.path}state/?answers").json()["answers"]
    assert [(each["flagged"], each["value"]) for each in answers] == [(False, None), (True, "0.5")]


def test_the_live_page_shows_who_is_where(course, student):
    quiz_id = course.small_quiz(minutes=30)
    course.enrol("absent")
    course.enrol("done").start(quiz_id).submit()
    sitting = student.start(quiz_id)
    sitting.save(2, "0.5")
    sitting.save(1, 0)
    sitting.save(1, None)
    rows = course.teacher.browser.get(f"/quizzes/{quiz_id}/watch/").context["rows"]
    assert [(row.member.user.username, row.state, row.answered) for row in rows] == [
        ("absent", "not_started", 0),
        ("done", "submitted", 0),
        ("student", "in_progress", 1),
    ]


def test_time_is_added_for_one_or_for_all_under_way(course, student, clock):
    quiz_id = course.small_quiz(minutes=30, closes_at=clock.typed(minutes=30))
    one, other, done = student.start(quiz_id), *(course.enrol(name).start(quiz_id) for name in "ab")
    done.submit()
    course.teacher.post(f"{one.path}timeline/", {"minutes": 10, "add": ""})
    assert "2 students got" in course.teacher.post(f"/quizzes/{quiz_id}/watch/", {"minutes": 5}).text
    assert [minutes_left(each, clock) for each in (one, other, done)] == [45, 35, 30]
    clock.advance(minutes=44)
    assert (one.save(2, "0.67").status_code, other.save(2, "0.67").status_code) == (200, 409)


def test_the_browser_cannot_end_an_attempt_that_was_given_more_time(course, student, clock):
    sitting = student.start(course.small_quiz(minutes=5))
    course.teacher.post(f"{sitting.path}timeline/", {"minutes": 10, "add": ""})
    clock.advance(minutes=5)
    student.post(f"{sitting.path}submit/", {"action": "time-up"})
    assert sitting.read()["state"] == "open"


def test_a_reopened_attempt_goes_on_from_its_answers_with_keys_hidden_again(course, student, clock):
    sitting = student.start(course.small_quiz(minutes=5))
    sitting.save(2, "0.67")
    clock.advance(hours=1)
    assert sitting.read()["score"] == 1
    course.teacher.post(f"{sitting.path}timeline/", {"minutes": 7})
    attempt = sitting.read()
    assert (attempt["state"], attempt["score"], minutes_left(sitting, clock)) == ("open", None, 7)
    assert not {"answer", "credit"} & set(attempt["questions"][1])
    sitting.save(1, sitting.option(1, "Lima"))
    assert sitting.submit()["score"] == 2


def test_an_attempt_is_not_reopened_beside_another(course, student):
    quiz_id = course.small_quiz(attempts_allowed=2)
    first = student.start(quiz_id)
    first.submit()
    student.start(quiz_id)
    assert "under way already" in course.teacher.post(f"{first.path}timeline/", {"minutes": 7}).text


def test_after_an_outage_the_lost_minutes_are_offered_and_given_once(course, student, clock):
    quiz_id = course.small_quiz(minutes=30)
    watch = f"/quizzes/{quiz_id}/watch/"
    ran_out = student.start(quiz_id)
    clock.advance(minutes=20)
    running, done = (course.enrol(name).start(quiz_id) for name in "ab")
    done.submit()
    clock.advance(minutes=6)
    beat(clock.now)
    clock.advance(seconds=10)
    beat(clock.now)
    assert "was down" not in course.teacher.page(watch)
    clock.advance(minutes=9, seconds=50)
    beat(clock.now)
    after = course.enrol("c").start(quiz_id)
    assert "was down" in course.teacher.page(f"/quizzes/{quiz_id}/")
    [offer] = course.teacher.browser.get(watch).context["offers"]
    assert (offer.minutes, offer.attempt_count) == (10, 2)
    for _ in range(2):
        course.teacher.post(watch, {"outage": offer.outage.pk})
    assert [minutes_left(each, clock) for each in (ran_out, running, after)] == [4, 24, 30]
    assert done.read()["state"] == "submitted"
    assert "was down" not in course.teacher.page(watch)


@pytest.mark.parametrize(("answered_after", "score"), [(0, 1), (2, 0.9), (26, 0.8)])
def test_the_late_penalty_goes_by_the_last_answer(course, student, clock, answered_after, score):
    quiz_id = course.small_quiz(closes_at=clock.typed(hours=1), late_days=3, late_penalty=10)
    sitting = student.start(quiz_id)
    clock.advance(hours=answered_after)
    sitting.save(2, "0.67")
    clock.advance(days=5)
    assert sitting.read()["score"] == score
