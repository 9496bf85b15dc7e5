"""What reopening an attempt, and ending one, does to its marks, its penalty and its clock."""

import pytest

from grading.services.outages import beat
from tests.support.exams import minutes_left


def reopen(course, sitting, minutes=10):
    return course.teacher.post(f"{sitting.path}timeline/", {"minutes": minutes})


def late_by_a_day(course, student, clock):
    quiz_id = course.small_quiz(closes_at=clock.typed(hours=1), late_days=7, late_penalty=10)
    clock.advance(hours=2)
    sitting = student.start(quiz_id)
    sitting.save(2, "0.67")
    assert sitting.submit()["score"] == 0.9
    return quiz_id, sitting


def test_a_mark_by_hand_goes_with_the_answer_that_it_was_given_for(course, student):
    sitting = student.start(course.small_quiz())
    sitting.save(1, sitting.option(1, "Quito"))
    sitting.save(2, "0.6")
    sitting.submit()
    course.teacher.post(f"{sitting.path}mark/1/", {"points": "0"})
    course.teacher.post(f"{sitting.path}mark/2/", {"points": "0.5"})
    reopen(course, sitting)
    sitting.save(1, sitting.option(1, "Lima"))
    sitting.save(2, "0.6")
    assert sitting.submit()["score"] == 1.5


def test_an_accepted_late_answer_does_not_inherit_a_mark_by_hand(course, student, clock):
    sitting = student.start(course.small_quiz(minutes=5))
    sitting.save(2, "0.6")
    clock.advance(minutes=6)
    sitting.save(2, "0.67")
    course.teacher.post(f"{sitting.path}mark/2/", {"points": "0.25"})
    [late] = course.teacher.browser.get(f"{sitting.path}timeline/").context["refused"]
    course.teacher.post(f"{sitting.path}timeline/", {"accept": late.pk})
    assert sitting.read()["score"] == 1


def test_answers_that_came_too_late_are_there_when_the_attempt_is_reopened(course, student, clock):
    sitting = student.start(course.small_quiz(minutes=5))
    clock.advance(minutes=6)
    for typed in ("0.33", "0.67"):
        assert sitting.save(2, typed).status_code == 409
        clock.advance(seconds=1)
    reopen(course, sitting)
    assert sitting.read()["questions"][1]["value"] == "0.67"
    assert sitting.submit()["score"] == 1


def test_work_after_reopening_adds_nothing_to_a_late_penalty(course, student, clock):
    _, sitting = late_by_a_day(course, student, clock)
    clock.advance(days=3)
    reopen(course, sitting)
    clock.advance(minutes=1)
    sitting.save(1, sitting.option(1, "Lima"))
    assert sitting.submit()["score"] == 1.8


def test_saving_the_settings_forgives_no_penalty_of_a_reopened_attempt(course, student, clock):
    quiz_id, sitting = late_by_a_day(course, student, clock)
    reopen(course, sitting, 120)
    sitting.submit()
    course.change(quiz_id, title="Renamed")
    assert sitting.read()["score"] == 0.9


def test_a_reopened_attempt_keeps_the_minutes_that_it_was_given(course, student, clock):
    quiz_id = course.small_quiz(minutes=60)
    sitting = student.start(quiz_id)
    sitting.submit()
    reopen(course, sitting, 5)
    course.change(quiz_id, title="Renamed")
    assert minutes_left(sitting, clock) == 5


def test_an_instructor_can_end_an_attempt_that_has_no_deadline(course, student):
    quiz_id = course.small_quiz(keys_shown="closed")
    done, forgotten = student.start(quiz_id), course.enrol("forgetful").start(quiz_id)
    done.submit()
    forgotten.save(2, "0.67")
    course.teacher.post(f"/quizzes/{quiz_id}/close/")
    assert "answer" not in done.read()["questions"][1]
    helper = course.enrol("helper", "assistant")
    assert helper.post(f"{forgotten.path}timeline/", {"end": ""}).status_code == 403
    assert 'name="end"' in course.teacher.page(f"{forgotten.path}timeline/")
    assert "Ended by staff" in course.teacher.post(f"{forgotten.path}timeline/", {"end": ""}).text
    assert forgotten.read()["score"] == 1
    assert done.read()["questions"][1]["answer"] == "2/3"


@pytest.mark.parametrize(("keys_shown", "warns"), [("submitted", True), ("released", False)])
def test_the_offer_after_an_outage_says_if_keys_have_been_seen(course, student, clock, keys_shown, warns):
    quiz_id = course.small_quiz(minutes=5, keys_shown=keys_shown)
    student.start(quiz_id)
    beat(clock.now)
    clock.advance(minutes=10)
    beat(clock.now)
    page = course.teacher.page(f"/quizzes/{quiz_id}/watch/")
    assert ("was down" in page, "may have seen the right answers" in page) == (True, warns)


def test_an_attempt_is_ended_through_the_api(course, student):
    sitting = student.start(course.small_quiz())
    sitting.save(2, "0.67")
    assert course.teacher.api("post", f"attempts/{sitting.id}/end/")["score"] == 1
