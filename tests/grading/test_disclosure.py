"""When scores, keys and solutions appear."""

import pytest


def seen(sitting):
    attempt, page = sitting.read(), sitting.person.page(sitting.path)
    in_api = (attempt["score"] is not None, "answer" in attempt["questions"][1], "since 1821" in str(attempt))
    assert in_api == ("1 / 2" in page, "Right answer" in page, "since 1821" in page)
    assert ("That is the rest" in page + str(attempt)) == in_api[2]
    return in_api


def sit(person, quiz_id):
    sitting = person.start(quiz_id)
    sitting.save(1, sitting.option(1, "Lima"))
    sitting.save(2, "0.33")
    sitting.submit()
    return sitting


@pytest.mark.parametrize(
    ("score", "keys", "solutions", "shown"),
    [
        ("submitted", "submitted", "submitted", (True, True, True)),
        ("submitted", "submitted", "released", (True, True, False)),
        ("submitted", "released", "submitted", (True, False, False)),
        ("released", "submitted", "submitted", (False, False, False)),
    ],
)
def test_each_waits_for_the_one_before(course, student, score, keys, solutions, shown):
    quiz_id = course.small_quiz(scores_shown=score, keys_shown=keys, solutions_shown=solutions)
    assert seen(sit(student, quiz_id)) == shown


def test_scores_and_keys_are_released_one_after_the_other(course, student):
    quiz_id = course.small_quiz(scores_shown="released", keys_shown="released")
    sitting = sit(student, quiz_id)
    assert "1 / 2" not in student.page(course.path)
    course.teacher.post(f"/quizzes/{quiz_id}/release/", {"scores_only": ""})
    assert seen(sitting) == (True, False, False)
    course.teacher.post(f"/quizzes/{quiz_id}/release/")
    assert seen(sitting) == (True, True, True)


def test_closed_means_that_the_last_student_has_finished(course, student, clock):
    quiz_id = course.small_quiz(keys_shown="closed", minutes=30, closes_at=clock.typed(minutes=30))
    sitting, slow = sit(student, quiz_id), course.enrol("slow").start(quiz_id)
    course.teacher.post(f"{slow.path}timeline/", {"minutes": 20, "add": ""})
    clock.advance(minutes=40)
    assert seen(sitting) == (True, False, False)
    clock.advance(minutes=11)
    assert seen(sitting) == (True, True, True)
