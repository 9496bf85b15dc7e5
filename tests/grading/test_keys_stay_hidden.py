import json
import re

import pytest

from tests.support.notes import CELLS_FILE, METRICS_FILE

STUDENT_FIELDS = {
    "position",
    "kind",
    "stem",
    "options",
    "points",
    "value",
    "valid",
    "read_as",
    "message",
    "choices",
    "flagged",
    "section",
}
SECRETS = (
    "since 1821",
    "Ecuador",
    "Divide the part",
    "That is the rest",
    "correct",
    "Right answer",
    "notes.txt",
)


def everything_seen(course, sitting):
    person, quiz_id = sitting.person, sitting.read()["quiz"]
    pages = [person.page(path) for path in ("/", course.path, f"/quizzes/{quiz_id}/", sitting.path)]
    return "".join([*pages, json.dumps(sitting.read())])


@pytest.mark.parametrize("keys_released", [True, False])
def test_nothing_tells_the_key_before_review_opens(course, student, keys_released):
    quiz_id = course.small_quiz(keys_released=keys_released)
    sitting = student.start(quiz_id)
    sitting.save(1, sitting.option(1, "Quito"))
    sitting.save(2, "1/3")
    assert not [secret for secret in SECRETS if secret in everything_seen(course, sitting)]
    sitting.submit()
    assert any(secret in everything_seen(course, sitting) for secret in SECRETS) == keys_released
    course.teacher.post(f"/quizzes/{quiz_id}/release/")
    assert "since 1821" in student.page(sitting.path)


def test_generated_questions_come_with_nothing_but_what_is_shown(course, student):
    course.upload(CELLS_FILE)
    course.upload(METRICS_FILE, "b.txt")
    course.choose("precision-recall-f1")
    sitting = student.start(
        course.publish({"choice-any": 3, "numeric-any": 3, "parts-any": 1}, keys_released=False)
    )
    for question in [*sitting.questions, *sitting.submit()["questions"]]:
        assert set(question) - {"expressions", "problem"} == STUDENT_FIELDS
        assert set(question.get("problem", ())) <= {"first", "last", "data", "asked"}
        assert all(list(option) == ["text"] for option in question["options"])


def test_a_right_and_a_wrong_answer_look_alike_until_keys_are_released(course):
    quiz_id = course.small_quiz(keys_released=False)
    markup = []
    for name, option, text in (("right", "Lima", "0.67"), ("wrong", "Quito", "0.33")):
        sitting = course.enrol(name).start(quiz_id)
        sitting.save(1, sitting.option(1, option))
        saved = sitting.save(2, text).text.replace(text, "")
        sitting.submit()
        markup.append((saved, sorted(re.findall(r'class="[^"]*"|[✓✗]', sitting.person.page(sitting.path)))))
    assert markup[0] == markup[1]


def test_staff_see_the_keys_and_lose_them_with_their_role(course):
    assistant = course.enrol("assistant", "assistant")
    preview = assistant.start(course.small_quiz(keys_released=False))
    assert preview.questions[0]["options"][preview.option(1, "Lima")]["correct"]
    assert preview.questions[1]["answer"] == "2/3"
    course.teacher.post(course.person_path(assistant), {"role": "student"})
    assert set(preview.read()["questions"][0]) == STUDENT_FIELDS


def test_a_browser_may_not_store_a_page(course):
    assert course.teacher.browser.get(f"{course.path}questions/")["Cache-Control"] == "private, no-store"
