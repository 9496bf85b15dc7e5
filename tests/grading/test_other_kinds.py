"""Sitting and marking the kinds that are ticked, matched, ordered or written."""

import json
import re

import pytest

from tests.support.notes import CELLS_FILE
from tests.support.people import OTHER_KINDS


def judge(person, quiz_id, text, percent, **fields):
    path = f"/quizzes/{quiz_id}/marking/"
    groups = [group for query in ("", "?done") for group in person.browser.get(path + query).context["page"]]
    person.post(
        path, {"group": next(each.id for each in groups if each.text == text), "percent": percent, **fields}
    )


def sit(course, name, quiz_id, value):
    sitting = course.enrol(name).start(quiz_id)
    sitting.save(1, value)
    sitting.submit()
    return sitting


def standing(sitting):
    attempt = sitting.read()
    return attempt["score"], attempt["waiting"]


def test_right_answers_earn_everything_through_shuffled_options(course, student):
    sitting = student.start(course.quiz_of(*OTHER_KINDS))
    values = [
        [sitting.option(1, text) for text in ("Neon", "Argon")],
        0,
        "Mitochondria",
        ["sodium", "chlorene"],
        [sitting.option(5, text) for text in ("Au", "Fe", "Pb")],
        [sitting.option(6, text) for text in ("Venus", "Earth", "Mars", "Jupiter")],
    ]
    assert [question.get("key") for question in sitting.keys(course)[4:6]] == values[4:]
    for position, value in enumerate(values, 1):
        assert sitting.save(position, value).json()["value"] == value
    assert sitting.submit().items() >= {"score": 6, "max_score": 7, "waiting": 0}.items()
    assert student.page(sitting.path).count("✓ Right") == 6


def test_nothing_tells_their_keys_before_review_opens(course, student):
    sitting = student.start(course.quiz_of(*OTHER_KINDS, keys_released=False))
    before = student.page(sitting.path)
    seen = json.dumps([sitting.questions, sitting.submit()]) + before + student.page(sitting.path)
    assert not re.findall(
        r'mitochondri|sodium|chlorine|"(?:correct|pairs|items|key|answers|gaps)"|Right answer', seen
    )


@pytest.mark.parametrize(
    ("kind", "value"),
    [("multiple", 0), ("multiple", [None]), ("multiple", [9]), ("matching", [0]), ("ordering", ["0"] * 4),
     ("cloze", ["a"]), ("cloze", [1, 2]), ("cloze", ["a" * 60_000] * 2), ("short", ["a"]), ("essay", 1)],
)  # fmt: skip
def test_a_value_of_the_wrong_shape_is_refused(course, student, kind, value):
    assert student.start(course.quiz_of(kind)).save(1, value).status_code == 400


def test_without_javascript_lists_are_posted_too(course, student):
    sitting = student.start(course.quiz_of("multiple", "cloze", "matching"))
    form = {
        "answer-1": [sitting.option(1, "Neon")],
        "answer-2": ["sodium", ""],
        "answer-3": [sitting.option(3, "Au"), "", ""],
        **{f"saved-{position}": "null" for position in (1, 2, 3)},
    }
    assert "1.33 / 3" in student.post(f"{sitting.path}submit/", form).text


def test_an_unknown_text_waits_and_one_ruling_marks_all_who_gave_it(course):
    quiz_id = course.quiz_of("short")
    first, second, other = (
        sit(course, *each)
        for each in (("a", quiz_id, "The Powerhouse"), ("b", quiz_id, "powerhouse."), ("c", quiz_id, "liver"))
    )
    assert standing(first) == (0, 1)
    assert "waits for a marker" in first.person.page(first.path)
    assert "3 answers wait" in course.teacher.page(f"/quizzes/{quiz_id}/")
    assert "2 attempts" in course.teacher.page(f"/quizzes/{quiz_id}/marking/")
    judge(course.teacher, quiz_id, "powerhouse", 100)
    later = sit(course, "d", quiz_id, "POWERHOUSE")
    assert [standing(each) for each in (first, second, later, other)] == [(1, 0)] * 3 + [(0, 1)]
    assert [row["waiting"] for row in course.list("gradebook")] == [[], [], [quiz_id], []]
    judge(course.teacher, quiz_id, "powerhouse", 0)
    assert standing(first) == (0, 0)


def test_an_assistant_marks_an_essay_without_seeing_the_name(course):
    quiz_id = course.quiz_of("essay")
    sitting = sit(course, "essayist", quiz_id, "Short waves <b>scatter</b> more.")
    assistant = course.enrol("helper", "assistant")
    page = assistant.page(f"/quizzes/{quiz_id}/marking/")
    assert ("essayist" in page, "&lt;b&gt;scatter" in page) == (False, True)
    judge(assistant, quiz_id, "Short waves <b>scatter</b> more.", 75, comment="Name Rayleigh.")
    assert standing(sitting) == (0.75, 0)
    assert "Name Rayleigh." in sitting.person.page(sitting.path)


def test_a_typo_that_makes_another_concept_of_the_course_is_not_forgiven(course):
    course.upload(CELLS_FILE)
    question = course.write(
        {"kind": "short", "stem": "Which RNA acts as an enzyme?", "answers": ["ribozome"]}
    )
    checked = [
        course.teacher.api("post", f"questions/{question['id']}/check/", {"value": text})
        for text in ("ribosome", "ribozoem")
    ]
    assert [(each["credit"], each["waits"]) for each in checked] == [(0, False), (1, False)]


def test_a_students_report_reaches_the_review_page(course, student):
    sitting = student.start(course.quiz_of("true_false"))
    sitting.submit()
    student.post(f"{sitting.path}report/1/", {"text": "In what liquid?"})
    path = f"{course.path}questions/?status=reported"
    assert "In what liquid?" in course.teacher.page(path)
    course.teacher.post(f"/questions/{course.list('questions')[0]['id']}/review/", {"dismiss": ""})
    assert "Ice floats" not in course.teacher.page(path)
