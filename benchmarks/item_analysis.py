"""Times a quiz's report and the Rasch fit, over HTTP: python -m benchmarks.item_analysis"""

import argparse
import tempfile
from pathlib import Path

import httpx

from benchmarks.client import browsers, median_ms, quiz_id_in, report, seconds
from tests.support.servers import wait_until
from tests.support.site import ROOT, Site, every

SIT = """
from tests.support.cohorts import by_ability, sit_class
sit_class({quiz}, range({students}), by_ability())
"""
FIT = """
import time
from django.utils import timezone
from grading.services.remeasuring import queue_measurements
from tests.support.people import work
queue_measurements(timezone.now())
wall, cpu = time.perf_counter(), time.process_time()
work()
print(f"{time.perf_counter() - wall:.2f} s (CPU {time.process_time() - cpu:.2f} s)")
"""
QUERIES = """
from django.db import connection
from django.test.utils import CaptureQueriesContext
from grading.report.build import build_report
from quizzes.models import Quiz
quiz = Quiz.objects.get(pk={quiz})
with CaptureQueriesContext(connection) as queries:
    build_report(quiz)
print(len(queries))
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--questions", type=int, default=20)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder), PYTHONPATH=str(ROOT)) as site:
        site.run("demo", "--students", 1, "--no-history")
        site.start()
        api, [teacher] = site.api("demo-instructor"), browsers(site, ["demo-instructor"])
        quiz = publish(api, teacher, options.questions)
        site.stop()

        def shell(script: str) -> str:
            return site.run("shell", "--no-imports", "-c", script).stdout.strip()

        shell(SIT.format(quiz=quiz, students=options.students))
        report("quiz", f"{options.students:,} attempts of {options.questions} questions")
        report("Rasch fit of the course", shell(FIT))
        report("queries for a report", shell(QUERIES.format(quiz=quiz)))
        site.start()
        first = seconds(lambda: teacher.get(f"/quizzes/{quiz}/report/").raise_for_status())
        report("page, first ever, which loads NumPy", f"{1000 * first:.0f} ms")
        time_report(site, "page", teacher, f"/quizzes/{quiz}/report/")
        time_report(site, "API", api, f"quizzes/{quiz}/report/")
        report("different questions in it", str(len(api.get(f"quizzes/{quiz}/report/").json()["questions"])))


def publish(api: httpx.Client, teacher: httpx.Client, questions: int) -> str:
    """Each student draws from the whole bank, which gives the report most to do."""
    course = next(every(api, "courses/"))["id"]
    form = {"title": "Timed", "purpose": "practice", "row": "rule1", "rule1-kind": "choice"}
    form |= {"rule1-count": str(questions), "rule1-numeric": str(2 * questions // 5), "rule1-points": "1"}
    quiz = quiz_id_in(teacher.post(f"/courses/{course}/quizzes/new/", data=form))
    teacher.post(f"/quizzes/{quiz}/publish/", data={"approve_drafts": ""})
    wait_until(lambda: f"/quizzes/{quiz}/report/" in teacher.get(f"/quizzes/{quiz}/").text, "the quiz")
    return quiz


def time_report(site: Site, what: str, client: httpx.Client, path: str, runs: int = 15) -> None:
    before = site.cpu_seconds()
    wall = median_ms(lambda: client.get(path).raise_for_status(), runs)
    report(what, f"{wall:.0f} ms (CPU {1000 * (site.cpu_seconds() - before) / runs:.0f} ms)")


if __name__ == "__main__":
    main()
