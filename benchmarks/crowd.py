"""A large exam in which all save every 10 s, alone and beside other work: python -m benchmarks.crowd"""

import argparse
import resource
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, takewhile
from threading import Event

from benchmarks.client import Browser, lean_browsers, midterm, report
from benchmarks.made_up_notes import glossary
from tests.support.site import Site

PAUSE = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=2000)
    parser.add_argument("--rounds", type=int, default=3, help="saves by each student, in each half")
    parser.add_argument("--servers", action="store_true", help="on a private PostgreSQL and Redis")
    options = parser.parse_args()
    # Each student keeps a connection.
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with tempfile.TemporaryDirectory() as folder, Site(folder, on_servers=options.servers) as site:
        site.run("demo", "--students", options.students, "--no-history")
        run(site.start(), options.students, options.rounds)


def run(site: Site, count: int, rounds: int) -> None:
    staff = site.api("demo-instructor")
    course, quiz = midterm(staff)
    students = lean_browsers(site, [f"demo-student-{number}" for number in range(1, count + 1)])
    with ThreadPoolExecutor(8) as pool:
        paths = list(pool.map(lambda student: student.send("POST", f"/quizzes/{quiz}/start/").path, students))
    report(f"{count:,} students saving every {PAUSE} s", saving(students, paths, rounds))
    memory = site.memory()
    report("memory (PSS) of the whole site meanwhile", f"{memory / 10**6:.0f} MB")
    with ThreadPoolExecutor(1) as instructor:
        is_over = Event()
        watching = instructor.submit(watch, site, course, quiz, is_over)
        figures = saving(students, paths, rounds)
        is_over.set()
    report(f"the same while staff load {watching.result()} live pages, gradebooks and exports", figures)
    course = staff.post("courses/", json={"title": "Import"}).json()["id"]
    job = staff.post(f"courses/{course}/notes/", files={"file": ("big.txt", glossary(20_000))}).json()["job"]
    report("the same while 20,000 cards are imported", saving(students, paths, rounds))
    assert staff.get(f"jobs/{job}/").json()["state"] == "running"


def watch(site: Site, course: int, quiz: int, is_over: Event) -> int:
    """One after another, with no pause."""
    [instructor] = lean_browsers(site, ["demo-instructor"])
    paths = [f"/quizzes/{quiz}/watch/", f"/courses/{course}/scores/", f"/courses/{course}/scores.xlsx"]
    return len(
        [
            instructor.send("GET", path).path
            for path in takewhile(lambda _: not is_over.is_set(), cycle(paths))
        ]
    )


def saving(students: list[Browser], paths: list[str], rounds: int) -> str:
    """Each save is timed from when it was due, so a server that falls behind cannot hide it."""

    def save(turn: int, due: float) -> float:
        position, index = divmod(turn, len(students))
        body = {"value": 1, "at": time.time() * 1000}
        students[index].send("PUT", f"{paths[index]}answers/{position % 12 + 1}/", body)
        return time.perf_counter() - due

    started, sent = time.perf_counter(), []
    with ThreadPoolExecutor(200) as pool:
        for turn in range(rounds * len(students)):
            due = started + turn * PAUSE / len(students)
            time.sleep(max(0, due - time.perf_counter()))
            sent.append(pool.submit(save, turn, due))
    cuts = statistics.quantiles([1000 * each.result() for each in sent], n=100)
    return f"no error; median {cuts[49]:.0f} ms, p95 {cuts[94]:.0f} ms, p99 {cuts[98]:.0f} ms"


if __name__ == "__main__":
    main()
