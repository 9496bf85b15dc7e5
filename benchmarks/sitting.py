"""Server CPU for one sitting of the demo's Midterm: python -m benchmarks.sitting

A sitting is: start and load the exam, 20 saves, submit, load the review. Every score is checked.
"""

import argparse
import json
import tempfile
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor

from benchmarks.client import Browser, browsers, lean_browsers, midterm, programs, report
from tests.support.site import Site, every

AT_A_TIME = 8


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=200)
    count = parser.parse_args().students
    names = [f"demo-student-{number}" for number in range(1, count + 1)]
    started = time.process_time()
    sum(i * i for i in range(20_000_000))
    report("calibration: sum of 20 million squares", f"{time.process_time() - started:.2f} s")
    for by_api in (False, True):
        with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
            site.run("demo", "--students", count, "--no-history")
            sit(site.start(), names, by_api)


def sit(site: Site, names: list[str], by_api: bool) -> None:
    staff = site.api("demo-instructor")
    course, quiz = midterm(staff)
    browsers(site, ["demo-instructor"])[0].post(f"/quizzes/{quiz}/release/").raise_for_status()
    students = programs(site, names) if by_api else lean_browsers(site, names)
    root = "/api/v1/" if by_api else "/"
    attempts: dict[Browser, str] = {}

    def start(student: Browser) -> None:
        reply = student.send("POST", f"{root}quizzes/{quiz}/{'attempts' if by_api else 'start'}/")
        attempts[student] = f"attempts/{json.loads(reply.body)['id']}/" if by_api else reply.path[1:]

    def save(student: Browser) -> None:
        for question in keys[student]:
            key = question.get("answer") or [option["correct"] for option in question["options"]].index(True)
            body = {"value": key, "at": time.time() * 1000}
            student.send("PUT", f"{root}{attempts[student]}answers/{question['position']}/", body)

    def submit(student: Browser) -> None:
        student.send("POST", f"{root}{attempts[student]}submit/", "" if by_api else "action=submit")

    starting = cpu_ms_each(site, start, students)
    keys = {student: staff.get(path).json()["questions"] for student, path in attempts.items()}
    saving, submitting = cpu_ms_each(site, save, students), cpu_ms_each(site, submit, students)
    scores = [row["scores"] for row in every(staff, f"courses/{course}/gradebook/")]
    assert scores == [{str(quiz): 20}] * len(names)
    steps = f"start {starting:.0f}, a save {saving / 20:.1f}, submit and review {submitting:.0f}"
    report(
        f"a sitting by {'API' if by_api else 'pages'}", f"{starting + saving + submitting:.0f} ms ({steps})"
    )
    report(
        "memory (PSS) afterwards",
        f"{sum(each.memory_full_info().pss for each in site.processes()) >> 20} MiB",
    )


def cpu_ms_each(site: Site, step: Callable[[Browser], None], students: Iterable[Browser]) -> float:
    def used() -> float:
        return sum(sum(process.cpu_times()[:2]) for process in site.processes())

    before = used()
    with ThreadPoolExecutor(AT_A_TIME) as pool:
        done = len(list(pool.map(step, students)))
    return 1000 * (used() - before) / done


if __name__ == "__main__":
    main()
