"""Server CPU for one sitting of the demo's Midterm: python -m benchmarks.sitting

A sitting is: start and load the exam, 20 saves, submit, load the review. Every score is checked.
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor

import httpx

from benchmarks.client import browsers, report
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
    [course] = every(staff, "courses/")
    [quiz] = every(staff, f"courses/{course['id']}/quizzes/")
    browsers(site, ["demo-instructor"])[0].post(f"/quizzes/{quiz['id']}/release/").raise_for_status()
    students = programs(site, names) if by_api else browsers(site, names)
    attempts: dict[httpx.Client, str] = {}

    def start(student: httpx.Client) -> None:
        response = student.post(
            f"quizzes/{quiz['id']}/{'attempts' if by_api else 'start'}/"
        ).raise_for_status()
        attempts[student] = f"attempts/{response.json()['id']}/" if by_api else response.url.path[1:]

    def save(student: httpx.Client) -> None:
        for question in keys[student]:
            key = question.get("answer") or [option["correct"] for option in question["options"]].index(True)
            body = {"value": key, "at": time.time() * 1000}
            student.put(f"{attempts[student]}answers/{question['position']}/", json=body).raise_for_status()

    def submit(student: httpx.Client) -> None:
        student.post(f"{attempts[student]}submit/").raise_for_status()

    starting = cpu_ms_each(site, start, students)
    keys = {student: staff.get(path).json()["questions"] for student, path in attempts.items()}
    saving, submitting = cpu_ms_each(site, save, students), cpu_ms_each(site, submit, students)
    scores = [row["scores"] for row in every(staff, f"courses/{course['id']}/gradebook/")]
    assert scores == [{str(quiz["id"]): 20}] * len(names)
    steps = f"start {starting:.0f}, a save {saving / 20:.1f}, submit and review {submitting:.0f}"
    report(
        f"a sitting by {'API' if by_api else 'pages'}", f"{starting + saving + submitting:.0f} ms ({steps})"
    )
    report(
        "memory (PSS) afterwards",
        f"{sum(each.memory_full_info().pss for each in site.processes()) >> 20} MiB",
    )


def programs(site: Site, names: list[str]) -> list[httpx.Client]:
    return [
        httpx.Client(
            base_url=f"{site.url}/api/v1/", headers={"Authorization": f"Bearer {token}"}, verify=False
        )
        for token in site.run("token", *names).stdout.split()
    ]


def cpu_ms_each(site: Site, step: Callable[[httpx.Client], None], students: Iterable[httpx.Client]) -> float:
    def used() -> float:
        return sum(sum(process.cpu_times()[:2]) for process in site.processes())

    before = used()
    with ThreadPoolExecutor(AT_A_TIME) as pool:
        done = len(list(pool.map(step, students)))
    return 1000 * (used() - before) / done


if __name__ == "__main__":
    main()
