import pytest

from quizzes.models import Topic
from tests.support.notes import CELLS_FILE, METRICS_FILE
from tests.support.people import CAPITAL, work


def set_status(course, question, status):
    course.teacher.post(f"/questions/{question['id']}/review/", {"status": status})


def test_students_see_a_quiz_only_once_its_pools_are_filled(course, student):
    course.write(CAPITAL)
    quiz_id = course.draft({"choice-any": 1})
    course.teacher.post(f"/quizzes/{quiz_id}/publish/")
    assert student.api("get", f"courses/{course.id}/quizzes/")["results"] == []
    assert student.call("post", f"quizzes/{quiz_id}/attempts/").status_code == 404
    work()
    assert len(student.start(quiz_id).questions) == 1


def test_each_student_gets_their_own_draw_from_the_chosen_topics(course):
    course.upload(CELLS_FILE)
    course.upload(METRICS_FILE, "b.txt")
    topics = dict(Topic.objects.values_list("title", "pk"))
    counts = {f"choice-{topics['Cell biology']}": 4, f"numeric-{topics['Binary confusion matrix']}": 3}
    quiz_id = course.publish(counts)
    papers = [course.enrol(f"student{number}").start(quiz_id).keys(course) for number in range(5)]
    for paper in papers:
        assert [each["topic"] for each in paper] == ["Cell biology"] * 4 + ["Binary confusion matrix"] * 3
        assert len({each["concept"] for each in paper}) == 7
    assert len({tuple(each["stem"] for each in paper) for paper in papers}) == 5


def test_a_topic_and_any_topic_together_repeat_no_concept(course, student):
    course.upload(CELLS_FILE)
    quiz_id = course.publish({"choice-any": 3, f"choice-{Topic.objects.get().pk}": 3})
    assert len({each["concept"] for each in student.start(quiz_id).keys(course)}) == 6


@pytest.mark.parametrize(
    ("any_topic", "cells", "cause"), [(7, 0, "only 6 different"), (4, 4, "leave only 2 of the 4")]
)
def test_a_quiz_that_the_bank_cannot_fill_is_saved_but_not_published(course, any_topic, cells, cause):
    course.upload(CELLS_FILE)
    quiz_id = course.publish({"choice-any": any_topic, f"choice-{Topic.objects.get().pk}": cells})
    assert cause in course.teacher.page(f"/quizzes/{quiz_id}/")
    assert course.list("quizzes")[0]["state"] == "draft"
    assert {question["status"] for question in course.list("questions")} == {"draft"}


@pytest.mark.parametrize("rules", [{}, {"choice-any": 150, "short-any": 51}])
def test_a_quiz_has_from_1_to_200_questions(course, rules):
    assert "from 1 to 200" in course.build(rules).text
    assert course.list("quizzes") == []


def test_drafts_reach_a_quiz_only_when_approved(course):
    course.upload(CELLS_FILE)
    quiz_id = course.draft({"choice-any": 1})
    assert "Too few questions are approved" in course.teacher.post(f"/quizzes/{quiz_id}/publish/").text
    chosen = next(each for each in course.list("questions") if each["kind"] == "choice")
    set_status(course, chosen, "approved")
    course.teacher.post(f"/quizzes/{quiz_id}/publish/")
    work()
    drawn = {course.enrol(f"s{number}").start(quiz_id).keys(course)[0]["question"] for number in range(4)}
    assert drawn == {chosen["id"]}


def test_a_question_retired_after_publishing_is_replaced(course, student):
    bad = course.write(CAPITAL)
    quiz_id = course.publish({"choice-any": 1})
    set_status(course, bad, "retired")
    assert "Too few of this quiz" in course.teacher.page(f"/quizzes/{quiz_id}/")
    course.write(CAPITAL | {"stem": "Where does Peru's government sit?"})
    work()
    assert student.start(quiz_id).questions[0]["stem"].startswith("Where")


def test_a_quiz_whose_questions_vanish_while_it_is_published_goes_back_to_draft(course):
    question = course.write(CAPITAL)
    quiz_id = course.draft({"choice-any": 1})
    course.teacher.post(f"/quizzes/{quiz_id}/publish/")
    set_status(course, question, "retired")
    work()
    assert "could not be published" in course.teacher.page(f"/quizzes/{quiz_id}/")
    set_status(course, question, "approved")
    course.teacher.post(f"/quizzes/{quiz_id}/publish/")
    work()
    assert course.list("quizzes")[0]["state"] == "open"


def test_a_published_quiz_keeps_its_questions_and_cannot_be_deleted(course, student):
    quiz_id = course.small_quiz()
    assert "only its settings were saved" in course.change(quiz_id, {"choice-any": 1}, title="Renamed").text
    assert course.teacher.post(f"/quizzes/{quiz_id}/delete/").status_code == 409
    assert course.list("quizzes")[0]["title"] == "Renamed"
    assert len(student.start(quiz_id).questions) == 2


def test_the_instructor_is_told_when_another_quiz_shows_an_exams_keys(course):
    course.small_quiz(title="Warm-up")
    page = course.build({"choice-any": 1}, keys_released=False).text
    assert "can already see the answers" in page
    assert "Warm-up" in page
