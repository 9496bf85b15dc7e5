"""The next practice question in a large course: python -m benchmarks.practice

The notes are really imported. One exam keeps its keys hidden, and the student has sat 20 other quizzes.
"""

import argparse
import re
import statistics
import tempfile
import time
from collections.abc import Callable

from benchmarks.client import browsers, report, seconds
from benchmarks.made_up_notes import glossary
from tests.support.site import Site, finished_job

STUDENT = "demo-student-1"
RUNS = 40
# As "today", but it goes on when nothing is due.
WAY = {"way": "drill"}
# In turn: the share of the concepts that the student has answered right, and how many days ago.
STATES = [("few met", 0, 0), ("half met", 0.5, 0), ("thousands due", 0.9, 30), ("all met and none due", 1, 0)]

QUIZZES = """
from django.utils import timezone
from grading.services.starting import start_attempt
from grading.services.submitting import submit_attempt
from quizsite.accounts.models import User
from quizzes.job_handlers import perform
from quizzes.models import Course, Question, Role, Slot, Status
from quizzes.quiz_settings import QuizSettings
from quizzes.services import courses, jobs, quizzes

course = Course.objects.get(pk={course})
student = User.objects.get(username={student!r})
courses.enrol(course, [student], Role.STUDENT)
Question.objects.filter(course=course).update(status=Status.APPROVED)
for purpose in ["homework"] * 20 + ["exam"]:
    quiz = quizzes.create_quiz(course, QuizSettings.preset("Timed", purpose), [Slot(kind="choice", count=20)])
    job = quizzes.publish_quiz(quiz, approve_drafts=False)
    assert jobs.claim(job)
    perform(job)
    quiz.refresh_from_db()
    now = timezone.now()
    submit_attempt(start_attempt(quiz, course.memberships.get(user=student), now=now), now=now)
    quizzes.set_open(quiz, False)
"""
HISTORY = """
from datetime import timedelta
from random import Random
from django.db import transaction
from django.utils import timezone
from grading.models import Learner, Repetition
from grading.practice.services.memory import reschedule

learner = Learner.objects.get(course={course})
subjects = sorted(set(learner.course.questions.values_list("subject", flat=True)))
met, at = Random(1).sample(subjects, int({share} * len(subjects))), timezone.now() - timedelta(days={days})
with transaction.atomic():
    Repetition.objects.bulk_create(Repetition(learner=learner, subject=each, at=at, credit=1) for each in met)
    reschedule(learner, met)
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=int, default=10_000)
    cards = parser.parse_args().cards
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        site.run("demo", "--students", 1, "--no-history")
        site.start()
        time_own_notes(site)
        course = large_course(site, cards)
        site.stop()
        site.run("shell", "--no-imports", "-c", QUIZZES.format(course=course, student=STUDENT))
        time_practice(site.start(), course)


def time_own_notes(site: Site) -> None:
    [browser] = browsers(site, [STUDENT])
    for cards in (200, 1800):

        def upload(cards: int = cards) -> None:
            browser.post("/own-notes/", files={"files": (f"{cards}.txt", glossary(cards, seed=cards))})
            while "questions are ready" not in (page := browser.get("/own-notes/").text):
                assert "✗" not in page
                time.sleep(0.6)

        measure(site, f"own notes of {cards:,} cards, from upload to practice", upload, runs=1)


def large_course(site: Site, cards: int) -> int:
    staff = site.api("demo-instructor")
    course = staff.post("courses/", json={"title": "Large"}).json()["id"]
    note = staff.post(f"courses/{course}/notes/", files={"file": ("glossary.txt", glossary(cards))}).json()
    assert finished_job(staff, note["job"], seconds=3600)["state"] == "done"
    return int(course)


def time_practice(site: Site, course: int) -> None:
    api, [browser] = site.api(STUDENT), browsers(site, [STUDENT])
    asked: list[str] = []

    def by_api() -> None:
        asked.append(api.post(f"courses/{course}/practice/next/", json=WAY).raise_for_status().json()["id"])

    def by_page() -> None:
        page = browser.post(f"/courses/{course}/practice/next/", data=WAY).text
        asked.append(re.findall(r"/exercises/([^/]+)/", page)[0])

    def give_up() -> None:
        api.post(f"exercises/{asked[-1]}/answer/", json={"value": None}).raise_for_status()

    report("the first question, which takes in 20 quizzes", f"{1000 * seconds(by_api):.0f} ms")
    for state, share, days in STATES:
        site.run("shell", "--no-imports", "-c", HISTORY.format(course=course, share=share, days=days))
        measure(site, f"next question by API, {state}", by_api, before=give_up)
        measure(site, f"next question as a page, {state}", by_page, before=give_up)
    measure(site, "an answer by API", give_up, before=by_api)
    for path in ("/", f"/courses/{course}/practice/"):
        measure(site, f"page: {path}", lambda path=path: browser.get(path).raise_for_status(), runs=5)


def measure(
    site: Site,
    what: str,
    action: Callable[[], object],
    before: Callable[[], object] = time.time,
    runs: int = RUNS,
) -> None:
    walls, cpu = [], 0.0
    for _ in range(runs):
        before()
        cpu -= site.cpu_seconds()
        walls.append(seconds(action))
        cpu += site.cpu_seconds()
    report(what, f"{1000 * statistics.median(walls):.0f} ms; server CPU {1000 * cpu / runs:.0f} ms")


if __name__ == "__main__":
    main()
