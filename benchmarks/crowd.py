"""A large exam, in which everyone saves every 10 s, alone and beside an import: python -m benchmarks.crowd"""

import argparse
import resource
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.client import Browser, lean_browsers, midterm, report
from benchmarks.made_up_notes import glossary
from tests.support.site import Site

PAUSE = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=2000)
    parser.add_argument("--rounds", type=int, default=3, help="saves by each student, in each half")
    options = parser.parse_args()
    # Each student keeps a connection.
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        site.run("demo", "--students", options.students, "--no-history")
        run(site.start(), options.students, options.rounds)


def run(site: Site, count: int, rounds: int) -> None:
    staff = site.api("demo-instructor")
    _course, quiz = midterm(staff)
    students = lean_browsers(site, [f"demo-student-{number}" for number in range(1, count + 1)])
    with ThreadPoolExecutor(8) as pool:
        paths = list(pool.map(lambda student: student.send("POST", f"/quizzes/{quiz}/start/").path, students))
    report(f"{count:,} students saving every {PAUSE} s", saving(students, paths, rounds))
    memory = sum(each.memory_full_info().pss for each in site.processes())
    report("memory (PSS) of the whole site meanwhile", f"{memory / 10**6:.0f} MB")
    course = staff.post("courses/", json={"title": "Import"}).json()["id"]
    job = staff.post(f"courses/{course}/notes/", files={"file": ("big.txt", glossary(20_000))}).json()["job"]
    report("the same while 20,000 cards are imported", saving(students, paths, rounds))
    assert staff.get(f"jobs/{job}/").json()["state"] == "running"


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
