"""A student who joins the staff cannot change what they earned as a student."""

import pytest

from grading.models import AnswerSheet, Save
from tests.support.paper import Paper


def promote(course, person, role):
    course.teacher.post(course.person_path(person), {"role": role})


def texts(person, quiz):
    return {each["text"]: each["id"] for each in person.api("get", f"quizzes/{quiz}/marking/")["results"]}


def rule(person, quiz, text):
    return person.call("post", f"quizzes/{quiz}/marking/", {"id": texts(person, quiz)[text], "percent": 100})


@pytest.mark.parametrize("role", ["assistant", "instructor"])
def test_no_page_or_api_path_changes_ones_own_score(course, student, clock, role):
    sitting = student.start(course.small_quiz(minutes=5))
    clock.advance(minutes=6)
    sitting.save(2, "2/3")
    student.post(f"{sitting.path}report/2/", {"text": "It was right.", "regrade": ""})
    promote(course, student, role)
    before, late = sitting.read(), Save.objects.get().pk
    for path, form in [
        ("mark/1/", {"points": 1}),
        ("override/", {"points": 2}),
        ("reply/2/", {"text": "Granted."}),
        ("timeline/", {"accept": late}),
        ("timeline/", {"minutes": 5, "reopen": ""}),
    ]:
        refusal = student.post(sitting.path + path, form).text
        assert "a colleague has to" in refusal or "Only an instructor" in refusal, path
    for method, path, body in [
        ("put", "marks/1/", {"points": 1}),
        ("put", "score/", {"points": 2}),
        ("post", "regrade-requests/2/reply/", {"text": "Granted."}),
        ("post", "late-saves/", {"saves": [late]}),
        ("post", "reopen/", {"minutes": 5}),
    ]:
        assert student.call(method, f"attempts/{sitting.id}/{path}", body).status_code == 403, path
    assert sitting.read() == before
    assert course.teacher.api("put", f"attempts/{sitting.id}/marks/1/", {"points": 1})["score"] == 1


def test_an_open_attempt_takes_no_more_answers_or_time_from_one_who_now_sees_the_keys(course, student):
    sitting = student.start(quiz := course.small_quiz(minutes=5))
    promote(course, student, "instructor")
    before = sitting.read()
    assert sitting.save(2, "2/3").status_code == 404
    save = {"value": "2/3", "at": 0}
    student.browser.put(f"{sitting.path}answers/2/", save, content_type="application/json")
    student.post(f"{sitting.path}submit/", {"action": "save", "saved-2": "null", "answer-2": "2/3"})
    student.call("post", f"attempts/{sitting.id}/time/", {"minutes": 5})
    assert student.api("post", f"quizzes/{quiz}/time/", {"minutes": 5}) == {"count": 0}
    assert sitting.read() == before
    promote(course, student, "student")
    assert sitting.save(2, "2/3").status_code == 200


def test_an_assistant_marks_others_texts_and_not_their_own(course, student):
    quiz = course.quiz_of("essay")
    own, other = student.start(quiz), course.enrol("other").start(quiz)
    for sitting, text in ((own, "Mine."), (other, "Theirs.")):
        sitting.save(1, text)
        sitting.submit()
    promote(course, student, "assistant")
    student.post(f"/quizzes/{quiz}/marking/", {"group": texts(student, quiz)["Mine."], "percent": 100})
    assert rule(student, quiz, "Mine.").status_code == 403
    assert rule(student, quiz, "Theirs.").status_code == 204
    assert [own.read()["score"], other.read()["score"]] == [0, 1]


def test_a_mark_in_a_preview_cannot_be_left_waiting_for_ones_own_open_attempt(course, student):
    own = student.start(quiz := course.quiz_of("essay"))
    own.save(1, "Mine.")
    promote(course, student, "assistant")
    preview = student.start(quiz)
    preview.save(1, "Mine.")
    preview.submit()
    assert rule(student, quiz, "Mine.").status_code == 403
    assert student.api("put", f"attempts/{preview.id}/marks/1/", {"points": 1})["score"] == 1
    assert own.submit()["score"] == 0


def test_ones_own_answer_sheet_cannot_be_entered_corrected_or_taken_back(course, student):
    paper = Paper(course, quiz := course.small_quiz())
    paper.type_in("student", code := paper.codes[0], "-", "0.1")
    promote(course, student, "instructor")
    sheet, right = AnswerSheet.objects.get(), {"code": code, "entries": ["-", "2/3"]}
    for method, path, body in [
        ("post", "", right | {"student": "student"}),
        ("put", f"{sheet.pk}/", right),
        ("delete", f"{sheet.pk}/", None),
    ]:
        assert student.call(method, f"quizzes/{quiz}/sheets/{path}", body).status_code in (400, 403, 409)
    student.post(
        f"{paper.path}sheets/{sheet.pk}/", {"student": "student", "code": code, "q1": "-", "q2": "2/3"}
    )
    assert list(student.user.attempts.values_list("score", flat=True)) == [0]
