"""The worker that `start` runs, with imports that are long enough to interrupt."""

import random
from collections import Counter
from contextlib import suppress

import psutil
import pytest

from tests.deployment.main_job import Browser, assert_notes_became_questions, new_course, upload
from tests.support.notes import as_file
from tests.support.people import quiz_form
from tests.support.servers import wait_until
from tests.support.site import Site, every, finished_job


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as site, Browser(site.url) as site.browser:
        site.browser.become_owner(site.start().owner_link)
        yield site


@pytest.fixture(scope="module")
def api(running):
    with running.api("owner") as api:
        yield api


def glossary(size):
    rng = random.Random(size)

    def word():
        return "".join(rng.choice("bdfklmnprt") + rng.choice("aeiou") for _ in range(4))

    return {
        word().title() + word(): f"The process that turns {word()} into {word()} inside a {word()}."
        for _ in range(size)
    }


def process_of(site, command):
    def find():
        with suppress(psutil.NoSuchProcess):
            return next((process for process in site.processes() if command in process.cmdline()), None)

    return wait_until(find, command)


def import_under_way(api, course, cards):
    """Returns once the job has stored some concepts."""
    job = upload(api, course, as_file("Glossary", cards), "glossary.txt")
    wait_until(lambda: api.get(f"jobs/{job}/").json()["progress"] > 0.1, "the first concepts")
    return job


def assert_imported_once(api, course, job, cards):
    assert finished_job(api, job)["state"] == "done"
    concepts = every(api, f"courses/{course}/concepts/?limit=1000")
    assert Counter(concept["front"] for concept in concepts) == Counter(list(cards))


def test_a_killed_worker_is_replaced(running, api):
    process_of(running, "worker").kill()
    course = new_course(api)
    assert_notes_became_questions(api, course, upload(api, course))
    assert "Starting another" in running.log


def test_an_import_whose_process_is_killed_finishes_with_no_duplicates(running, api):
    course, cards = new_course(api), glossary(1000)
    job = import_under_way(api, course, cards)
    process_of(running, "perform_jobs").kill()
    assert api.get(f"jobs/{job}/").json()["state"] != "done"
    assert_imported_once(api, course, job, cards)


def test_ctrl_c_is_quiet_during_an_import_and_the_next_start_finishes_it(running, api):
    course, cards = new_course(api), glossary(1000)
    job = import_under_way(api, course, cards)
    processes, log = running.processes(), running.log
    assert running.stop() == 0
    assert not any(process.is_running() for process in processes)
    assert running.log == log
    running.start()
    assert_imported_once(api, course, job, cards)


def test_a_quiz_is_published_while_a_big_import_runs(running, api):
    """Comes last, because it leaves the import running."""
    course = new_course(api)
    finished_job(api, upload(api, course))
    job = import_under_way(api, course, glossary(8000))
    form = quiz_form({"choice-any": 3})
    quiz = running.browser.submit(f"/courses/{course}/quizzes/new/", form).url.path
    running.browser.submit(f"{quiz}publish/", {"approve_drafts": ""}).raise_for_status()
    wait_until(lambda: next(every(api, f"courses/{course}/quizzes/"))["state"] == "open", "the quiz")
    assert api.get(f"jobs/{job}/").json()["state"] == "running"
