from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from grading.models import Attempt


@pytest.fixture
def sitting(course, student):
    return student.start(course.small_quiz(minutes=30))


def deadline_passed(seconds):
    Attempt.objects.update(deadline=timezone.now() - timedelta(seconds=seconds))


def browser_save(sitting, position, value, at):
    body = {"value": value, "at": at}
    return sitting.person.browser.put(
        f"{sitting.path}answers/{position}/", body, content_type="application/json"
    )


def test_submitting_grades_the_saved_answers_once(sitting):
    sitting.save(1, sitting.option(1, "Quito"))
    sitting.save(1, sitting.option(1, "Lima"))
    sitting.save(2, "1/3")
    assert sitting.read().items() >= {"state": "open", "score": None, "max_score": 2}.items()
    submitted = sitting.submit()
    assert (submitted["state"], submitted["score"]) == ("submitted", 1)
    assert sitting.save(2, "2/3").status_code == 409
    assert sitting.submit() == submitted


def test_the_index_is_that_of_the_option_as_each_student_sees_it(course):
    quiz_id = course.small_quiz()
    sittings = [course.enrol(f"student{number}").start(quiz_id) for number in range(12)]
    for each in sittings:
        each.save(1, each.option(1, "Lima"))
    assert len({each.option(1, "Lima") for each in sittings}) > 1
    assert {each.submit()["score"] for each in sittings} == {1}


def test_the_review_explains_each_answer(sitting):
    sitting.save(1, sitting.option(1, "Quito"))
    sitting.save(2, "33%")
    sitting.submit()
    page = sitting.person.page(sitting.path)
    for text in ("0 / 2", "That is Ecuador", "since 1821", "That is the rest.", "0.67", "Divide the part"):
        assert text in page


@pytest.mark.parametrize("text", ["about a half?", "", "  1/0 ", "x" * 100_000, "null", "123", "日本"])
def test_text_is_kept_as_typed_even_if_unreadable(sitting, text):
    assert sitting.save(2, text).status_code == 200
    assert sitting.read()["questions"][1]["value"] == text


def test_characters_that_no_database_stores_do_not_lose_the_answer(sitting):
    assert sitting.save(2, "a\x00b\ud800").json()["value"] == "a\ufffdb\ufffd"


@pytest.mark.parametrize(
    ("position", "value"),
    [(1, "0"), (1, True), (1, 4), (1, -1), (1, 0.5), (1, [0]), (2, 5), (2, {}), (2, "1" * 100_001)],
)
def test_a_value_of_the_wrong_type_is_refused_and_changes_nothing(sitting, position, value):
    sitting.save(1, 0)
    sitting.save(2, "1")
    assert sitting.save(position, value).status_code == 400
    assert [question["value"] for question in sitting.read()["questions"]] == [0, "1"]


def test_an_answer_can_be_cleared_and_an_unknown_position_is_a_404(sitting):
    sitting.save(1, sitting.option(1, "Lima"))
    sitting.save(1, None)
    assert [sitting.save(position, 0).status_code for position in (0, 3, 10**30)] == [404] * 3
    assert sitting.submit()["score"] == 0


@pytest.mark.parametrize(("language", "score"), [("de-DE,de;q=0.9", 1), ("en-GB", 0)])
def test_marking_uses_the_reading_that_the_student_was_shown(course, student, language, score):
    course.write({"kind": "numeric", "stem": "?", "answer": "3.145", "decimals": 3})
    sitting = student.start(course.publish({"numeric-any": 1}))
    assert "If you meant" in sitting.save(1, "3,145", headers={"Accept-Language": language}).json()["message"]
    assert sitting.submit()["score"] == score


def test_starting_again_resumes_and_the_number_of_attempts_is_kept_to(course, student):
    quiz_id = course.small_quiz(attempts_allowed=2)
    first = student.start(quiz_id)
    assert student.start(quiz_id).id == first.id
    first.submit()
    student.start(quiz_id).submit()
    refused = student.call("post", f"quizzes/{quiz_id}/attempts/")
    assert (refused.status_code, Attempt.objects.count()) == (409, 2)
    assert student.page(course.path).count("0 / 2") == 2


def test_closing_stops_new_attempts_but_not_those_under_way(course, sitting):
    quiz_id = sitting.read()["quiz"]
    course.teacher.post(f"/quizzes/{quiz_id}/close/")
    assert "closed" in course.enrol("late").call("post", f"quizzes/{quiz_id}/attempts/").json()["detail"]
    assert sitting.person.start(quiz_id).save(2, "2/3").status_code == 200


def test_a_save_within_the_grace_counts_and_a_later_one_is_refused(course, sitting):
    assert Attempt.objects.filter(deadline=F("started_at") + timedelta(minutes=30)).exists()
    deadline_passed(1)
    assert sitting.save(2, "2/3").status_code == 200
    deadline_passed(11)
    assert "Time is up" in sitting.save(1, sitting.option(1, "Lima")).json()["detail"]
    assert list(course.list("gradebook")[0]["scores"].values()) == [1]
    assert "Time ran out" in sitting.person.page(sitting.path)


def test_a_browser_whose_clock_jumped_cannot_end_the_attempt_early(sitting):
    sitting.person.post(f"{sitting.path}submit/", {"action": "time-up"})
    assert sitting.read()["state"] == "open"


def test_an_old_save_that_arrives_late_does_not_replace_a_newer_one(sitting):
    browser_save(sitting, 2, "2/3", at=2000)
    assert browser_save(sitting, 2, "2", at=1000).json()["value"] == "2/3"
    assert sitting.submit()["score"] == 1


def test_a_clock_far_ahead_does_not_block_later_saves(sitting):
    now = browser_save(sitting, 2, "1", at=4e12).json()["now"]
    assert browser_save(sitting, 2, "2/3", at=now + 1).json()["value"] == "2/3"


def test_without_javascript_the_form_saves_what_changed_and_nothing_else(sitting):
    sitting.save(2, "2/3")
    stale_tab = {"answer-1": sitting.option(1, "Lima"), "saved-1": "null", "answer-2": "", "saved-2": "null"}
    assert "2 / 2" in sitting.person.post(f"{sitting.path}submit/", stale_tab | {"action": "submit"}).text


def test_someone_removed_from_the_course_loses_access_but_keeps_their_score(course, sitting):
    sitting.save(2, "2/3")
    sitting.submit()
    course.teacher.post(course.person_path(sitting.person), {"remove": ""})
    assert sitting.person.browser.get(sitting.path).status_code == 404
    assert list(course.list("gradebook")[0]["scores"].values()) == [1]
