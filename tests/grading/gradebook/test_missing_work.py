import pytest

from quizzes.models import Accommodation, Group, Membership
from tests.support.grades import add_attempt, add_quiz, days, excuse, gradebook


@pytest.fixture
def half_done(course, student):
    add_attempt(student, add_quiz(course, "Done"), 10)


def standing(course):
    row = gradebook(course)["student"]
    return row["total"], len(row["missing"])


@pytest.mark.parametrize(
    ("fields", "result"),
    [
        ({}, (50, 1)),
        ({"closes_at": None, "state": "closed"}, (50, 1)),
        ({"closes_at": None}, (100, 0)),
        ({"closes_at": days(1)}, (100, 0)),
        ({"late_days": 2}, (100, 0)),
        ({"purpose": "practice"}, (100, 0)),
        ({"state": "draft"}, (100, 0)),
    ],
)
def test_missing_work_is_zero_only_once_it_cannot_be_done(course, half_done, fields, result):
    add_quiz(course, **fields)
    assert standing(course) == result


def test_each_student_has_their_own_closing_time(course, student):
    quiz, group = add_quiz(course), Group.objects.create(course_id=course.id, title="Lab")
    for name in ("grouped", "working", "absent"):
        person = course.enrol(name)
        if name == "working":
            add_attempt(person, quiz, None, deadline=days(1))
    Membership.objects.filter(user__username="grouped").update(group=group)
    Accommodation.objects.create(group=group, quiz=quiz, closes_at=days(1))
    Accommodation.objects.create(member=Membership.objects.get(user=student.user), extra_days=3)
    totals = {name: row["total"] for name, row in gradebook(course).items()}
    assert totals == {"student": None, "grouped": None, "working": None, "absent": 0}
    page = course.teacher.page(f"{course.path}scores/")
    assert (page.count(">missing</a>"), page.count(">under way</a>")) == (1, 1)


def test_an_excusal_holds_until_it_is_withdrawn(course, student, half_done):
    quiz = add_quiz(course)
    assert "Excused by teacher: In hospital" in excuse(course, student, quiz, reason="In hospital").text
    assert standing(course) == (100, 0)
    own = student.page(f"{course.path}grades/")
    assert "Excused" in own
    assert "hospital" not in own
    add_attempt(student, quiz, 4)
    assert standing(course) == (100, 0)
    excuse(course, student, quiz, withdraw="")
    assert standing(course) == (70, 0)


def test_only_this_course_s_students_and_quizzes_can_be_excused(course, student, half_done):
    other = course.teacher.create_course("Other")
    assert "Select a valid choice" in excuse(course, student, add_quiz(other)).text
    assert excuse(course, other.enrol("stranger"), add_quiz(course)).status_code == 404


def test_someone_who_left_keeps_their_scores_and_misses_nothing_later(course, student, half_done):
    before = add_quiz(course, closes_at=days(-9))
    add_quiz(course)
    course.enrol("never-came")
    Membership.objects.filter(role="student").update(dropped_at=days(-5))
    [row] = gradebook(course).values()
    assert (row["enrolled"], row["missing"], row["total"]) == (False, [before.pk], 50)


def test_an_excused_quiz_is_not_on_the_student_s_list(course, student):
    quiz = add_quiz(course, "Essay week", closes_at=days(1))
    assert "Essay week" in student.page("/")
    excuse(course, student, quiz)
    assert "Essay week" not in student.page("/")
