"""A password reset by the instructor's link."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from quizsite.accounts.models import PersonalLink, User
from quizzes.models import Membership
from tests.support.accounts import PASSWORD, shown_link, sign_in
from tests.support.notes import CELLS_FILE
from tests.support.people import Person
from tests.support.practising import keep_note


def ask(course, student):
    return course.teacher.post(f"{course.person_path(student)}link/")


def use(link, password=PASSWORD):
    return Client().post(link, {"password": password}, follow=True)


def test_the_link_works_once_and_ends_a_lockout_and_other_sessions(course, student):
    student.post(course.teacher.create_course("Chemistry").join_path)
    for _ in range(8):
        sign_in("student", "a guess")
    link = shown_link(ask(course, student))
    assert "too common" in use(link, "password").text
    assert "has been changed" in use(link).text
    assert use(link, "another quiet heron").status_code == 404
    assert sign_in("student", PASSWORD).status_code == 302
    assert student.browser.get("/").status_code == 302


def elsewhere(teacher, student, **fields):
    other = teacher.create_course("Physics")
    student.post(other.join_path)
    Membership.objects.filter(course=other.id, user=student.user).update(**fields)


RIGHTS = {
    "owner": lambda course, student: User.objects.filter(username="student").update(is_owner=True),
    "may teach": lambda course, student: User.objects.filter(username="student").update(can_teach=True),
    "assists here": lambda course, student: student.user.memberships.update(role="assistant"),
    "assists the same instructor": lambda course, student: elsewhere(
        course.teacher, student, role="assistant"
    ),
    "studies elsewhere": lambda course, student: elsewhere(Person("other", can_teach=True), student),
    "has records elsewhere": lambda course, student: elsewhere(
        Person("other", can_teach=True), student, dropped_at=timezone.now()
    ),
    "keeps private notes": lambda course, student: keep_note(student, CELLS_FILE),
}


@pytest.mark.parametrize("right", RIGHTS)
def test_an_account_with_rights_elsewhere_is_refused_even_if_the_link_is_older(course, student, right):
    link = shown_link(ask(course, student))
    RIGHTS[right](course, student)
    assert [ask(course, student).status_code, use(link).status_code] == [403, 404]
    assert "Make a reset link" not in course.teacher.page(course.person_path(student))


def test_assisting_in_the_other_course_is_not_teaching_it(course, student):
    other = Person("other", can_teach=True).create_course("Physics")
    for person in (student, course.teacher):
        person.post(other.join_path)
    other.teacher.post(other.person_path(course.teacher), {"role": "assistant"})
    assert ask(course, student).status_code == 403


@pytest.mark.parametrize("cause", ["age", "new link", "new password", "dropped", "instructor left"])
def test_the_link_ends(course, student, cause):
    link = shown_link(ask(course, student))
    if cause == "age":
        PersonalLink.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    elif cause == "new link":
        ask(course, student)
    elif cause == "new password":
        student.user.set_password("remembered after all")
        student.user.save()
    else:
        leaving = student if cause == "dropped" else course.teacher
        course.enrol("colleague", "instructor").post(course.person_path(leaving), {"remove": ""})
    assert use(link).status_code == 404
