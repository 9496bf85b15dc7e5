import re

import pytest

from grading.models import Attempt, Category
from quizzes.models import Accommodation, Membership, Quiz
from tests.support.grades import add_attempt, add_quiz


def own_page(course, student):
    return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", student.page(f"{course.path}grades/"))


@pytest.mark.parametrize("when", ["released", "closed"])
def test_nothing_on_the_page_depends_on_a_hidden_score(course, student, when):
    Category.objects.create(course_id=course.id, title="Exams", weight=100, drop_lowest=1, takes="exam")
    course.teacher.post(f"{course.path}scores/scheme/", {"scale": "letters"})
    for score in (6, 8):
        add_attempt(student, add_quiz(course), score)
    hidden = add_quiz(course, scores_shown=when)
    Accommodation.objects.create(
        member=Membership.objects.get(user=course.enrol("later").user), quiz=hidden, extra_days=3
    )
    first, _second = add_attempt(student, hidden, 0), add_attempt(student, hidden, 1)
    before = own_page(course, student)
    assert "80.00% · B" in before
    assert "Not released" in before
    Attempt.objects.filter(pk=first.pk).update(score=10, waiting=1, penalty=10)
    assert own_page(course, student) == before
    Quiz.objects.update(scores_shown="submitted")
    assert "90.00% · A" in own_page(course, student)


def test_totals_can_be_kept_from_students(course, student):
    Category.objects.create(course_id=course.id, title="Exams", weight=100, takes="exam")
    add_attempt(student, add_quiz(course), 7)
    assert "70.00%" in own_page(course, student)
    course.teacher.post(f"{course.path}scores/scheme/", {"save": "students"})
    page = own_page(course, student)
    assert "7 / 10" in page
    assert "70.00%" not in page
