"""Server CPU for one sitting of the demo's Midterm: python -m benchmarks.sitting [--servers]

A sitting is: start and load the exam, 20 saves, submit, load the review. Every score is checked.
"""

import argparse
import json
import tempfile
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor

import psutil

from benchmarks.client import CSRF, Browser, browsers, lean_browsers, midterm, programs, report
from tests.support.site import Site, cpu_seconds_of, every

AT_A_TIME = 8
MOODLE_IN_CALIBRATIONS = 0.51


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--servers", action="store_true", help="on a private PostgreSQL and Redis")
    options = parser.parse_args()
    names = [f"demo-student-{number}" for number in range(1, options.students + 1)]
    calibration = min(calibrate() for _ in range(3))
    moodle_ms = 1000 * MOODLE_IN_CALIBRATIONS * calibration
    report("calibration; Moodle's sitting, scaled by it", f"{calibration:.2f} s; {moodle_ms:.0f} ms")
    for by_api in (False, True):
        with tempfile.TemporaryDirectory() as folder, Site(folder, on_servers=options.servers) as site:
            site.run("demo", "--students", options.students, "--no-history")
            sit(site.start(), names, by_api, moodle_ms)


def calibrate() -> float:
    started = time.process_time()
    sum(i * i for i in range(20_000_000))
    return time.process_time() - started


def sit(site: Site, names: list[str], by_api: bool, moodle_ms: float) -> None:
    staff = site.api("demo-instructor")
    course, quiz = midterm(staff)
    browsers(site, ["demo-instructor"])[0].post(f"/quizzes/{quiz}/release/").raise_for_status()
    students = programs(site, names) if by_api else lean_browsers(site, names)
    root, form = ("/api/v1/", "") if by_api else ("/", f"csrfmiddlewaretoken={CSRF}")
    attempts: dict[Browser, str] = {}

    def start(student: Browser) -> None:
        reply = student.send("POST", f"{root}quizzes/{quiz}/{'attempts' if by_api else 'start'}/", form)
        attempts[student] = f"attempts/{json.loads(reply.body)['id']}/" if by_api else reply.path[1:]

    def save(student: Browser) -> None:
        for question in keys[student]:
            key = question.get("answer") or [option["correct"] for option in question["options"]].index(True)
            body = {"value": key, "at": time.time() * 1000}
            student.send("PUT", f"{root}{attempts[student]}answers/{question['position']}/", body)

    def check_clock(student: Browser) -> None:
        for _turn in range(10):
            student.send("GET", f"/{attempts[student]}state/")

    def submit(student: Browser) -> None:
        student.send("POST", f"{root}{attempts[student]}submit/", form and f"action=submit&{form}")

    starting = cpu_ms_each(site, start, students)
    keys = {student: staff.get(path).json()["questions"] for student, path in attempts.items()}
    saving = cpu_ms_each(site, save, students)
    memory = site.memory()
    if not by_api:
        report("a timed exam's look at the clock", f"{cpu_ms_each(site, check_clock, students) / 10:.1f} ms")
    submitting = cpu_ms_each(site, submit, students)
    scores = [row["scores"] for row in every(staff, f"courses/{course}/gradebook/")]
    assert scores == [{str(quiz): 20}] * len(names)
    total, database = starting + saving + submitting, "PostgreSQL" if "DATABASE_URL" in site.env else "SQLite"
    report(
        f"a sitting by {'API' if by_api else 'pages'}, on {database}",
        f"{total:.0f} ms, 1/{moodle_ms / total:.1f} of Moodle's "
        f"(start {starting:.1f}, a save {saving / 20:.2f}, submit and review {submitting:.1f})",
    )
    report("memory (PSS) of the site's own processes meanwhile", f"{memory / 10**6:.0f} MB")


def cpu_ms_each(site: Site, step: Callable[[Browser], None], students: Iterable[Browser]) -> float:
    before = servers_cpu_seconds()
    with ThreadPoolExecutor(AT_A_TIME) as pool:
        done = len(list(pool.map(step, students)))
    # What the step left for the worker counts too. Without Redis it looks five times a second.
    time.sleep(6 if "REDIS_URL" in site.env else 0.5)
    return 1000 * (servers_cpu_seconds() - before) / done


def servers_cpu_seconds() -> float:
    """The site, PostgreSQL and Redis all descend from this process."""
    return cpu_seconds_of(psutil.Process().children(recursive=True))


if __name__ == "__main__":
    main()
