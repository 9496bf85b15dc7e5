"""A class sits an exam and notes are imported while things break: python -m benchmarks.drill [--servers]

The class comes from an LMS, to which its scores go back, and a webhook reports them. During each fault an
import runs, some students start, and others submit. `drill_checks.py` says what must hold afterwards.
"""

import argparse
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from random import Random
from threading import Event

import httpx

from benchmarks import drill_checks as checks
from benchmarks.client import browsers, midterm, report
from benchmarks.drill_clients import Persistent, Student
from benchmarks.faults import DOWN_FOR, Deployment, embedded, on_servers
from benchmarks.launching import launch, place_midterm
from benchmarks.made_up_notes import glossary
from tests.support.lms import Lms
from tests.support.servers import wait_until
from tests.support.site import Site, every
from tests.support.webhooks import Receiver, receiving

MOST_TRIES = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--servers", action="store_true", help="PostgreSQL, Redis, two web servers, two workers"
    )
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--cards", type=int, default=500, help="in each import")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        lms, receiver = stack.enter_context(Lms().running()), stack.enter_context(receiving())
        deployment = (on_servers if options.servers else embedded)(folder, stack)
        deployment.faults["the LMS and the receiver are down"] = lambda: _take_down(lms, receiver)
        drill(deployment, lms, receiver, options.students, options.cards)


def drill(deployment: Deployment, lms: Lms, receiver: Receiver, class_size: int, cards: int) -> None:
    students = _enrol(deployment.sites, lms, class_size)
    api = deployment.sites[0].api("demo-instructor")
    staff = Persistent(api, deployment.sites)
    course, quiz = midterm(api)
    webhook = staff.api("POST", f"courses/{course}/webhooks/", json={"url": receiver.url})["id"]
    staff.api("PATCH", f"quizzes/{quiz}/lms/", json={"way_in": "any"})
    imports = {}
    # The first is before any fault, and the last after them all.
    moments = [Event() for _moment in range(len(deployment.faults) + 2)]
    with ThreadPoolExecutor(len(students)) as room:
        sittings = [room.submit(each.sit, quiz, *_stay(each.rng, moments)) for each in students]
        try:
            moments[0].set()
            for moment, (what, fault) in zip(moments[1:], deployment.faults.items(), strict=False):
                imported = _new_course(staff)
                imports[imported] = job = _upload(staff, imported, cards)
                _wait_for_progress(staff, job)
                moment.set()
                time.sleep(1)
                report(what, f"an import was {staff.api('GET', f'jobs/{job}/')['state']}")
                fault()
        finally:
            for moment in moments:
                moment.set()
        for sitting in sittings:
            sitting.result()
    scores = checks.check_exam(api, course, quiz, students)
    checks.check_imports(api, imports, cards)
    _crash_workers_with_a_job(deployment, staff, cards)
    checks.check_passback(api, quiz, lms, {each.lms_subject: scores[each.attempt] for each in students})
    checks.check_webhook(api, webhook, receiver, scores)
    checks.check_jobs(api)
    checks.check_logs(deployment.folder, students)


def _enrol(sites: list[Site], lms: Lms, class_size: int) -> list[Student]:
    site, subjects = sites[0], [f"student{number}" for number in range(class_size)]
    custom = place_midterm(site, lms, subjects)
    for subject in subjects:
        launch(site, lms, subject, custom)
    # As an LMS does, it keeps the keys that it has fetched.
    keys = httpx.get(f"{site.url}/lti/jwks/").json()
    lms.fetch_tool_keys = lambda: keys
    api = site.api("demo-instructor")
    people = {each["lms_subject"]: each for each in every(api, f"courses/{midterm(api)[0]}/people/")}
    usernames = [people[subject]["username"] for subject in subjects]
    tokens, students = site.run("token", *usernames).stdout.split(), []
    for number, client in enumerate(browsers(site, usernames)):
        client.headers["Authorization"] = f"Bearer {tokens[number]}"
        who = {"username": usernames[number], "lms_subject": subjects[number]}
        students.append(Student(client, sites, Random(number), uses_pages=number % 2 == 0, **who))
    return students


def _stay(rng: Random, moments: list[Event]) -> tuple[Event, Event]:
    """When a student begins and ends. One in four comes late."""
    begin = rng.randrange(len(moments) - 1) if rng.random() < 0.25 else 0
    return moments[begin], rng.choice(moments[begin + 1 :])


def _new_course(staff: Persistent) -> int:
    return int(staff.api("POST", "courses/", json={"title": "Import"})["id"])


def _upload(staff: Persistent, course: int, cards: int) -> int:
    notes = {"file": (f"{cards} cards.txt", glossary(cards))}
    return int(staff.api("POST", f"courses/{course}/notes/", files=notes)["job"])


def _wait_for_progress(staff: Persistent, job: int) -> None:
    def has_begun() -> bool:
        found = staff.api("GET", f"jobs/{job}/")
        return bool(found["progress"] or found["error"])

    wait_until(has_begun, f"import {job} to begin", checks.SETTLING, pause=0.2)


def _take_down(lms: Lms, receiver: Receiver) -> None:
    lms.failing["columns"], receiver.status = (503, {}), 503
    time.sleep(3 * DOWN_FOR)
    lms.failing.clear()
    receiver.status = 204


def _crash_workers_with_a_job(deployment: Deployment, staff: Persistent, cards: int) -> None:
    """Each time that one job is started, every worker is killed, as if it had used up the memory."""
    course, elsewhere = _new_course(staff), _new_course(staff)
    doomed, tries, others = _upload(staff, course, 20_000), 0, {}

    def is_started_or_over() -> bool:
        state, crashes = deployment.ask(f"SELECT state, crashes FROM quizzes_job WHERE id = {doomed}")
        return state in ("done", "failed") or (state, crashes) == ("running", tries)

    while wait_until(is_started_or_over, "the job's next try", checks.SETTLING, pause=0.2):
        if (job := staff.api("GET", f"jobs/{doomed}/"))["state"] != "running":
            break
        deployment.kill_workers()
        tries += 1
        assert tries <= MOST_TRIES, "a job that crashes its worker is never stopped"
        others = others or {each: _upload(staff, each, cards) for each in (course, elsewhere)}
    assert job["error"], "a job that crashed its worker shows no error"
    report("a job that crashes its worker", f"stopped after {tries} tries: {job['error']}")
    checks.check_imports(staff.client, others, cards, may_fail=False)


if __name__ == "__main__":
    main()
