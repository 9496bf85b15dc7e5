from base64 import b64decode
from hashlib import sha256

import pytest

from tests.support.people import CAPITAL

DOT = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
PATH = f"/pictures/{sha256(b64decode(DOT)).hexdigest()}"
NOTES = f"Q: Which shape is this? ![a dot](data:image/png;base64,{DOT})\nA: A dot\n\nQ: Why?\nA: It is small."


@pytest.fixture
def pictured(course):
    course.upload(NOTES.encode(), "shapes.md")
    return course


def test_an_embedded_picture_is_stored_and_shown_with_its_concept(pictured):
    assert f'src="{PATH}"' in pictured.teacher.page(f"/concepts/{pictured.list('concepts')[0]['id']}/")
    for response in (pictured.teacher.browser.get(PATH), pictured.teacher.program.get(f"/api/v1{PATH}")):
        assert (response["Content-Type"], response.content) == ("image/png", b64decode(DOT))
        assert response["Content-Security-Policy"].startswith("default-src 'none'")
        assert response["X-Content-Type-Options"] == "nosniff"


def test_a_student_gets_it_only_once_their_attempt_shows_it(pictured, student):
    pictured.write(CAPITAL | {"stem": f"![Picture]({PATH})"})
    quiz_id = pictured.publish({"choice-any": 1})
    assert student.browser.get(PATH).status_code == 404
    assert f'src="{PATH}"' in student.page(student.start(quiz_id).path)
    assert student.browser.get(PATH).status_code == 200


def test_one_in_an_explanation_waits_for_the_review(pictured, student):
    pictured.write(CAPITAL | {"explanation": f"![Picture]({PATH})"})
    quiz_id = pictured.publish({"choice-any": 1}, keys_released=False)
    student.start(quiz_id).submit()
    assert student.browser.get(PATH).status_code == 404
    pictured.teacher.post(f"/quizzes/{quiz_id}/release/")
    assert student.browser.get(PATH).status_code == 200


def test_another_course_cannot_borrow_it_by_its_address(pictured):
    other = pictured.enrol("colleague", can_teach=True).create_course("Other")
    other.write(CAPITAL | {"stem": f"![Picture]({PATH})"})
    other.teacher.start(other.publish({"choice-any": 1}))
    assert other.teacher.browser.get(PATH).status_code == 404
