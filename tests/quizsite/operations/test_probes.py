import httpx
from django.test import Client

from quizzes.models import Job, JobKind
from quizzes.services.worker_health import show_life
from tests.support.servers import wait_until


def test_readiness_follows_the_worker_and_health_does_not(clock, course):
    def probe():
        assert Client().get("/healthz").status_code == 200
        response = Client().get("/readyz")
        return response.status_code, response.text.strip()

    assert probe() == (503, "no worker has swept lately")
    show_life(clock.now)
    assert probe() == (200, "ok")
    Job.objects.create(course_id=course.id, kind=JobKind.GENERATE)
    clock.advance(minutes=6)
    assert probe() == (503, "no worker has swept lately")
    show_life(clock.now)
    Job.objects.create(course_id=course.id, kind=JobKind.FILL_POOLS)
    assert probe() == (200, "ok")
    clock.advance(minutes=6)
    show_life(clock.now)
    assert probe() == (503, "jobs are not being started")


def test_a_started_site_becomes_ready(site):
    site.start("--web-processes", "1")
    assert wait_until(lambda: httpx.get(f"{site.url}/readyz").status_code == 200, "the worker")
