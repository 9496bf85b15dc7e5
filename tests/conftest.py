import os
from itertools import count
from random import Random

import pytest
from django.core.cache import cache
from django.utils import timezone

from tests.support.clock import Clock
from tests.support.mail import Mailbox
from tests.support.people import Person
from tests.support.site import Site


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("TEST_ALLOW_SKIPS") == "no":
        report.outcome, report.longrepr = "failed", f"No test may be skipped here. {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
def seeded_draws(monkeypatch):
    """Each `Random()` in this process gets the next seed, so that a test meets the same draws every time."""
    seed, seeds = Random.seed, count()
    monkeypatch.setattr(
        Random, "seed", lambda rng, a=None, version=2: seed(rng, next(seeds) if a is None else a, version)
    )


@pytest.fixture(autouse=True)
def empty_cache():
    cache.clear()


@pytest.fixture
def site(tmp_path):
    """Not started yet."""
    with Site(tmp_path) as site:
        yield site
    if site.process:
        # pytest shows it if the test has failed.
        print(site.log)


@pytest.fixture
def mailbox(settings):
    """A real mail server on loopback, which the site in this process sends to."""
    with Mailbox() as mailbox:
        settings.SENDS_MAIL, settings.DEFAULT_FROM_EMAIL = True, "quiz@example.org"
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", mailbox.port
        yield mailbox


@pytest.fixture
def clock(monkeypatch):
    """The site's time, which stands still until a test moves it."""
    clock = Clock()
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


@pytest.fixture
def teacher(db):
    return Person("teacher", can_teach=True)


@pytest.fixture
def course(teacher):
    return teacher.create_course("Biology")


@pytest.fixture
def student(course):
    return course.enrol("student")
