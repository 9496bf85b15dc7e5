import json
import re

import pytest
from django.db import transaction

from grading.models import Attempt
from quizzes.kinds.rekeying import NewKey, rekeyed
from quizzes.models import Question, Variant
from tests.support.notes import CELLS_FILE, METRICS_FILE
from tests.support.people import CAPITAL, OTHER_KINDS, TWO_THIRDS
from tests.support.routes import routes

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
    assert preview.person.call("get", f"attempts/{preview.id}/").status_code == 404


def test_a_browser_may_not_store_a_page(course):
    assert course.teacher.browser.get(f"{course.path}questions/")["Cache-Control"] == "private, no-store"


OTHER_KEYS = {
    "choice": NewKey(False, [2]),
    "numeric": NewKey(False, text="0.125"),
    "multiple": NewKey(False, [2]),
    "true_false": NewKey(False, [1]),
    "short": NewKey(False, text="ribosome"),
    "cloze": NewKey(False, text="potassium"),
    "matching": NewKey(False, [2, 0, 1]),
    "ordering": NewKey(False, [3, 1, 0, 2]),
}


def all_that_can_be_fetched(sitting, course, quiz_id):
    ids = {"course_id": course.id, "quiz_id": quiz_id, "attempt_id": sitting.id, "position": 1}
    ids["question_id"] = Question.objects.first().pk
    found = {}
    for route in set(routes()) - {"api/v1/schema/", "lti/jwks/"}:
        path = "/" + "/".join(
            str(ids.get(part, 1 if part.endswith("_id") else part)) for part in route.split("/")
        )
        client = sitting.person.program if route.startswith("api/") else sitting.person.browser
        response = client.get(f"{path}?answers")
        found[route] = response.status_code, re.sub(rb"\w{64}", b"TOKEN", response.getvalue())
    return found


@pytest.mark.parametrize("submitted", [False, True])
def test_nothing_that_a_student_can_fetch_differs_when_every_key_does(course, student, clock, submitted):
    for question in (CAPITAL, TWO_THIRDS, *({"kind": kind, **OTHER_KINDS[kind]} for kind in OTHER_KINDS)):
        course.write(question)
    rules = {f"{kind}-any": 1 for kind in OTHER_KEYS}
    quiz_id = course.publish(rules, scores_shown="released", keys_shown="released")
    sitting = student.start(quiz_id)
    for position, value in enumerate([sitting.option(1, "Lima"), "0.67", [0], 0, "mitochondrion"], 1):
        assert sitting.save(position, value).status_code == 200
    worlds, scores = [], []
    for other_keys in (False, True):
        with transaction.atomic():
            for variant in Variant.objects.select_related("question") if other_keys else ():
                content = rekeyed(variant.load(), OTHER_KEYS[variant.question.kind])
                variant.marking = content.to_json()
                variant.save()
                variant.question.hold(content).save()
            reply = submitted and sitting.submit()
            worlds.append(all_that_can_be_fetched(sitting, course, quiz_id) | {"submitting": reply})
            scores.append(Attempt.objects.get().score)
            transaction.set_rollback(True)
    assert worlds[0] == worlds[1]
    assert worlds[0]["attempts/attempt_id/"][0] == 200
    assert (scores[0] != scores[1]) == submitted
