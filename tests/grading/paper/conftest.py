import pytest

from quizzes.models import Membership
from tests.support.paper import Paper


@pytest.fixture
def students(course):
    people = {}
    for username, name, number in [
        ("ana", "Ana Núñez", "00417"),
        ("bo", "Bo Li", "00418"),
        ("bo2", "Bo Li", ""),
    ]:
        people[username] = course.enrol(username, name=name)
        Membership.objects.filter(user__username=username).update(student_number=number)
    return people


@pytest.fixture
def paper(course, students):
    return Paper(course, course.small_quiz(keys_released=False), count=6)
