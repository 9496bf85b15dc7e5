import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.notes import CELLS_FILE, METRICS_FILE


def sit(person, quiz_id, text):
    sitting = person.start(quiz_id)
    sitting.save(2, text)
    sitting.submit()
    return sitting


def test_the_best_submitted_attempt_counts_and_previews_do_not(course, student):
    quiz_id = course.small_quiz(attempts_allowed="")
    _, best, _ = (sit(student, quiz_id, text) for text in ("0", "2/3", "0"))
    course.enrol("still-working").start(quiz_id)
    sit(course.teacher, quiz_id, "2/3")
    scores = {row["username"]: row["scores"] for row in course.list("gradebook")}
    assert scores == {"student": {str(quiz_id): 1}, "still-working": {}}
    assert f'href="{best.path}">1</a>' in course.teacher.page(f"{course.path}scores/")


@pytest.mark.parametrize(
    "path",
    [
        "/",
        "{course}",
        "{course}scores/",
        "{course}scores.csv",
        "{course}people/",
        "{course}notes/",
        "{course}concepts/",
        "{course}questions/",
        "{course}quizzes/new/",
        "/quizzes/{quiz}/",
        "/api/v1{course}gradebook/",
        "/api/v1{course}concepts/",
        "/api/v1{course}questions/",
    ],
)
def test_more_rows_cost_no_more_queries(course, student, path):
    course.upload(CELLS_FILE)
    quiz_id = course.small_quiz()
    sit(student, quiz_id, "1")
    client = course.teacher.program if path.startswith("/api") else course.teacher.browser

    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert client.get(path.format(course=course.path, quiz=quiz_id)).status_code == 200
        return len(captured)

    before = queries()
    course.upload(METRICS_FILE, "b.txt")
    for number in range(3):
        course.small_quiz()
        sit(course.enrol(f"student{number}"), quiz_id, "1")
    assert queries() == before
