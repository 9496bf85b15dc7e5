"""Marks and access where one feature meets another."""

import pytest

from grading.models import AnswerSheet
from quizzes.models import Group, Membership, Question
from tests.support.accounts import preview_roster, send_preview
from tests.support.exams import minutes_left, path_of, regrade, sit
from tests.support.paper import Paper
from tests.support.people import CAPITAL, OTHER_KINDS, TWO_THIRDS, Sitting, work
from tests.support.practising import Practising


def test_one_gap_can_be_answered_with_a_bare_text(course, student):
    course.write({"kind": "cloze", "stem": "Salt holds _____.", "gaps": [{"answers": ["sodium"]}]})
    sitting = student.start(course.publish({"cloze-any": 1}))
    sitting.save(1, "sodium")
    assert 'value="sodium"' in student.page(sitting.path)
    assert sitting.submit()["score"] == 1
    assert "sodium" in course.teacher.page(sitting.path)


def test_points_given_by_hand_are_the_points_scored(course, student):
    course.write({"kind": "essay", **OTHER_KINDS["essay"]})
    sitting = student.start(course.publish({"essay-any": 1}, points=30))
    sitting.save(1, "Scattering.")
    sitting.submit()
    course.teacher.post(f"{sitting.path}mark/1/", {"points": "25"})
    assert sitting.read()["score"] == 25


def test_two_of_three_pairs_earn_two_of_three_points(course, student):
    course.write({"kind": "matching", **OTHER_KINDS["matching"]})
    sitting = student.start(course.publish({"matching-any": 1}, points=3))
    sitting.save(1, [sitting.option(1, "Au"), sitting.option(1, "Fe"), None])
    assert sitting.submit()["score"] == 2


def test_a_preview_is_gone_for_someone_who_is_no_longer_staff(course):
    helper = course.enrol("helper", "assistant")
    preview = helper.start(course.small_quiz())
    course.teacher.post(course.person_path(helper), {"role": "student"})
    assert helper.browser.get(preview.path).status_code == 404
    assert preview.save(1, 0).status_code == 404
    assert helper.call("post", f"attempts/{preview.id}/submit/").status_code == 404


def test_an_old_preview_does_not_keep_an_attempt_from_being_reopened(course):
    helper, quiz_id = course.enrol("helper", "assistant"), course.small_quiz()
    helper.start(quiz_id)
    course.teacher.post(course.person_path(helper), {"role": "student"})
    sitting = helper.start(quiz_id)
    sitting.submit()
    course.teacher.post(f"{sitting.path}timeline/", {"minutes": 5})
    assert sitting.read()["state"] == "open"


def test_a_dropped_students_open_attempt_does_not_hold_back_the_keys(course, student):
    quiz_id, leaver = course.small_quiz(keys_shown="closed"), course.enrol("leaver")
    leaver.start(quiz_id)
    sitting = student.start(quiz_id)
    sitting.submit()
    course.teacher.post(course.person_path(leaver), {"remove": ""})
    course.teacher.post(f"/quizzes/{quiz_id}/close/")
    assert sitting.read()["questions"][1]["answer"] == "2/3"


def test_a_draft_that_was_regraded_from_its_preview_can_be_deleted(course):
    course.write(CAPITAL)
    quiz_id = course.draft({"choice-any": 1})
    attempt = course.teacher.post(f"/quizzes/{quiz_id}/preview/").context["attempt"]
    preview = Sitting(course.teacher, course.teacher.api("get", f"attempts/{attempt.pk}/"))
    preview.submit()
    regrade(course, preview, 1, action="accept", option=1)
    assert "has been deleted" in course.teacher.post(f"/quizzes/{quiz_id}/delete/").text


def test_a_question_that_nobody_was_shown_cannot_be_regraded(course):
    quiz_id, unseen = course.small_quiz(), course.write(CAPITAL | {"stem": "And of Chile?"})
    path = f"/quizzes/{quiz_id}/regrade/{unseen['id']}/?action=void"
    assert course.teacher.post(path, {"reason": "Unfair."}).status_code == 404


def test_the_regrade_page_leads_to_the_other_versions_of_an_edited_question(course):
    quiz_id = course.small_quiz()
    before = sit(course, quiz_id, "early", "Lima")
    fields = {"stem": "Peru's capital?", "topic": "T", "text-0": "Lima", "text-1": "Quito", "correct-0": "on"}
    old = before.keys(course)[0]["question"]
    course.teacher.post(f"/questions/{old}/edit/", fields)
    new = Question.objects.latest("pk").pk
    assert f"/questions/{new}/edit/" in course.teacher.page(path_of(course, before, 1))
    work()
    after = sit(course, quiz_id, "late", "Lima")
    assert f"/regrade/{new}/" in course.teacher.page(path_of(course, before, 1))
    assert f"/regrade/{old}/" in course.teacher.page(path_of(course, after, 1))


def test_practice_forgets_a_sheet_that_is_taken_back(course, student):
    paper = Paper(course, course.small_quiz())
    paper.type_in("student", paper.codes[0], "-", "0.33")
    practice = Practising(student, course.id)
    assert practice.totals()["missed"] == 2
    course.teacher.post(f"{paper.path}sheets/{AnswerSheet.objects.get().pk}/take-back/")
    course.teacher.post(f"/quizzes/{paper.quiz_id}/close/")
    student.page("/")
    assert practice.totals()["met"] == 0


def test_the_old_key_of_a_part_does_not_live_on_as_following_from_earlier_parts(course, student):
    course.choose("precision-recall-f1")
    sitting = student.start(course.publish({"parts-any": 1}))
    for question in sitting.keys(course):
        sitting.save(question["position"], question["answer"])
    assert sitting.submit()["score"] == 3
    regrade(course, sitting, 3, action="key", text="0.001", place=2)
    assert sitting.read()["score"] == 2


def test_a_place_that_is_claimed_during_an_exam_brings_its_extra_time(course, student, clock):
    course.teacher.post(f"{course.path}people/add/", {"name": "Zoë Müller", "number": "417"})
    place = Membership.objects.get(student_number="417")
    course.teacher.post(f"{course.path}accommodation/?who=student-{place.pk}", {"extra_percent": 50})
    sitting = student.start(course.small_quiz(minutes=60))
    course.teacher.post(course.person_path(student), {"place": place.pk})
    assert minutes_left(sitting, clock) == 90


def test_a_roster_that_moves_a_student_during_an_exam_brings_the_groups_time(course, clock):
    roster = "Student number,Name,Section\n1,Ann Lee,A\n2,Bo Kim,%s\n"
    send_preview(course, preview_roster(course, roster % "B"), save="")
    group, place = Group.objects.get(title="A"), Membership.objects.get(student_number="2")
    course.teacher.post(f"{course.path}accommodation/?who=group-{group.pk}", {"extra_minutes": 15})
    student = course.enrol("bo")
    course.teacher.post(course.person_path(student), {"place": place.pk})
    sitting = student.start(course.small_quiz(minutes=60))
    send_preview(course, preview_roster(course, roster % "A"), save="")
    assert minutes_left(sitting, clock) == 75


@pytest.mark.parametrize("runs_out", [False, True])
def test_a_mock_exam_keeps_its_answers_while_a_quiz_is_being_published(course, student, clock, runs_out):
    course.write(TWO_THIRDS)
    path = Practising(student, course.id).start_mock_exam(minutes=5).request["PATH_INFO"]
    student.post(path, {"answer-1": "0.67", "saved-1": "null", "action": "autosave"})
    course.write(CAPITAL)
    course.teacher.post(f"/quizzes/{course.draft({'choice-any': 1})}/publish/")
    if runs_out:
        clock.advance(minutes=6)
        student.page(f"{course.path}practice/")
        student.page(path)
    else:
        assert "in a moment" in student.post(path, {"action": "submit"}).text
    work()
    assert student.post(path, {"action": "submit"}).context["score"] == 1
