from types import SimpleNamespace

import pytest
from django.test import Client
from django.utils import timezone

from quizsite.lms.lti.services.keys import published_keys
from quizsite.lms.lti.services.scheduling import queue_due_passbacks
from quizzes.services.events import dispatch
from tests.support.lms import Lms, Visitor, field
from tests.support.people import Person, work


@pytest.fixture
def owner(db):
    return Person("owner", is_owner=True, can_teach=True)


@pytest.fixture
def unregistered(settings):
    settings.SITE_URL = "http://localhost"
    with Lms().running() as lms:
        yield lms


@pytest.fixture
def lms(unregistered, owner):
    link = field(owner.post("/lti/", {"link": ""}).text, "shared-link")
    assert Client().get(unregistered.registration_url(link)).status_code == 200
    # The LMS's thread cannot see into the test's transaction.
    keys = {"keys": [key.public_jwk for key in published_keys()]}
    unregistered.fetch_tool_keys = lambda: keys
    return unregistered


@pytest.fixture
def sweep():
    """What a worker does in half a minute."""

    def run():
        work()
        dispatch(timezone.now())
        queue_due_passbacks(timezone.now())
        work()

    return run


@pytest.fixture
def place(lms, course):
    """Connects the course to the LMS's course c1, and puts a small quiz there."""

    def place_quiz(**settings):
        quiz = course.small_quiz(**settings)
        tess = Visitor(lms, "tess", "Instructor")
        tess.choose({"connect": "", "code": field(course.teacher.page(f"{course.path}lms/"), "own-code")})
        lms.read_choice({"JWT": field(tess.choose({"add": "", "chosen": quiz}).text, "JWT")})
        custom = tess.usual["custom"] = lms.chosen[0]["custom"]
        ann, bob = (Visitor(lms, name, custom=custom) for name in ("ann", "bob"))
        return SimpleNamespace(
            quiz=quiz, custom=custom, tess=tess, ann=ann, bob=bob, path=f"/quizzes/{quiz}/lms/"
        )

    return place_quiz
