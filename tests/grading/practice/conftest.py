from datetime import timedelta

import pytest
from django.utils import timezone

from quizzes.models import Question
from tests.support.notes import CELLS_FILE
from tests.support.practising import Practising


@pytest.fixture
def practice(course, student):
    return Practising(student, course.id)


@pytest.fixture
def cells(course):
    """Six concepts, with their questions approved."""
    course.upload(CELLS_FILE)
    Question.objects.update(status="approved")
    return course


@pytest.fixture
def wait(monkeypatch):
    """Stops the clock, which then moves only when this is called."""
    moment = timezone.now().replace(microsecond=0)

    def move(**time):
        nonlocal moment
        moment += timedelta(**time)
        return moment

    monkeypatch.setattr(timezone, "now", lambda: moment)
    return move
