import pytest

from tests.support.notes import CELLS_FILE
from tests.support.people import CAPITAL, TWO_THIRDS


def check(course, question, value):
    return course.teacher.api("post", f"questions/{question['id']}/check/", {"value": value})


def test_an_answer_can_be_tried_on_a_written_question(course):
    choice, numeric = course.write(CAPITAL), course.write(TWO_THIRDS)
    assert check(course, choice, 0)["credit"] == 1
    assert check(course, choice, 1).items() >= {"credit": 0, "feedback": "That is Ecuador's."}.items()
    assert check(course, numeric, "0,67").items() >= {"valid": True, "read_as": "0.67", "credit": 1}.items()
    assert check(course, numeric, "33%")["feedback"] == "That is the rest."
    assert check(course, numeric, "1/0").items() >= {"valid": False, "credit": 0}.items()


def test_a_listed_question_can_be_posted_back(course):
    course.upload(CELLS_FILE)
    course.write(TWO_THIRDS)
    for question in course.list("questions")[-2:]:
        copy = course.write(question)
        assert copy == question | {"id": copy["id"], "status": "approved", "concept_id": None}


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        (CAPITAL | {"kind": "riddle"}, "kinds are"),
        (CAPITAL | {"stem": " "}, "stem"),
        (CAPITAL | {"options": [{"text": "a"}, {"text": "b"}]}, "right option"),
        (CAPITAL | {"options": [{"text": "a", "correct": True}, {"text": "a"}]}, "same text"),
        (CAPITAL | {"options": [{"text": "a", "correct": True}, {}]}, "options.1.text"),
        ({"kind": "numeric", "stem": "?"}, "answer"),
        (TWO_THIRDS | {"decimals": 10**9}, "decimals"),
        (TWO_THIRDS | {"given": {"a": "\x00"}}, "given"),
    ],
)
def test_a_question_that_cannot_be_marked_is_refused_with_the_cause(course, question, cause):
    response = course.teacher.call("post", f"courses/{course.id}/questions/", question)
    assert response.status_code == 400
    assert cause in response.json()["detail"]


def test_approving_a_page_leaves_alone_what_was_retired_on_it(course):
    course.upload(CELLS_FILE)
    ids = [question["id"] for question in course.list("questions")]
    course.teacher.post(f"/questions/{ids[0]}/review/", {"status": "retired"})
    course.teacher.post(f"{course.path}questions/", {"approve": ids[:2]})
    assert [question["status"] for question in course.list("questions")[:3]] == [
        "retired",
        "approved",
        "draft",
    ]
