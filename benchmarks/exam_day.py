"""A room starts at once, reaches the deadline together, and is regraded: python -m benchmarks.exam_day"""

import argparse
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from benchmarks.client import Browser, browsers, lean_browsers, median_ms, midterm, report, seconds
from tests.support.site import Site, every

TIME_IS_UP = """
from django.utils import timezone
from grading.models import Attempt
Attempt.objects.open().update(deadline=timezone.now())
"""
# Draws differ, so the worst case has to be arranged.
ALL_HAVE_IT = """
from grading.models import Answer
had = Answer.objects.filter(variant__question={question})
firsts = Answer.objects.filter(attempt__quiz__title="Midterm", position=1)
firsts.exclude(attempt__in=had.values("attempt")).update(variant=had[0].variant)
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=200)
    count = parser.parse_args().students
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        site.run("demo", "--students", count, "--no-history")
        run(site.start(), count)


def run(site: Site, count: int) -> None:
    staff, [instructor] = site.api("demo-instructor"), browsers(site, ["demo-instructor"])
    course, quiz = midterm(staff)
    students = lean_browsers(site, [f"demo-student-{number}" for number in range(1, count + 1)])
    paths: dict[Browser, str] = {}

    def start(student: Browser) -> None:
        paths[student] = student.send("POST", f"/quizzes/{quiz}/start/").path

    report(f"{count} press Start at once: the last has the exam after", f"{together(students, start):.2f} s")
    drawn: Counter[int] = Counter()
    for student, path in paths.items():
        for question in staff.get(path[1:]).json()["questions"]:
            drawn[question["question"]] += question["kind"] == "choice"
            value = "1" if question["kind"] == "numeric" else 0
            student.send("PUT", f"{path}answers/{question['position']}/", {"value": value, "at": 1})
    report("the live page", f"{median_ms(lambda: instructor.get(f'/quizzes/{quiz}/watch/')):.0f} ms")
    site.run("shell", "--no-imports", "-c", TIME_IS_UP)
    ended = together(
        students, lambda student: student.send("POST", f"{paths[student]}submit/", "action=time-up")
    )
    assert all(row["scores"] for row in every(staff, f"courses/{course}/gradebook/"))
    report(f"{count} reach the deadline together: the last has the score after", f"{ended:.2f} s")
    [(question, _), *_] = drawn.most_common()
    site.run("shell", "--no-imports", "-c", ALL_HAVE_IT.format(question=question))
    path = f"/quizzes/{quiz}/regrade/{question}/?action=key&option=1"
    report(
        f"previewing a new key that all {count} attempts have",
        f"{median_ms(lambda: instructor.get(path)):.0f} ms",
    )
    spent = seconds(lambda: instructor.post(path, data={"reason": "A slip."}, follow_redirects=False))
    report("making it the key", f"{1000 * spent:.0f} ms")


def together(students: list[Browser], action: Callable[[Browser], object]) -> float:
    signal = Barrier(len(students) + 1)

    def on_the_signal(student: Browser) -> None:
        signal.wait()
        action(student)

    with ThreadPoolExecutor(len(students)) as pool:
        done = pool.map(on_the_signal, students)
        signal.wait()
        started = time.perf_counter()
        list(done)
        return time.perf_counter() - started


if __name__ == "__main__":
    main()
