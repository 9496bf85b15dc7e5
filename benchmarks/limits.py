"""Tries each stated limit just under and just over: python -m benchmarks.limits [--only PATTERN]

Files go to the commands and requests to a running site, whose processes all have a cap on memory and CPU
time. Up to a limit the input must be taken, and past it refused with the cause. If not, it exits with 1.
"""

import argparse
import re
import sys
import tempfile
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil

from benchmarks.client import report
from benchmarks.limit_cases import Limit, Outcome, files, requests
from tests.support.site import MANAGE, Site, cpu_seconds_of

MEMORY_MB, CPU_SECONDS = 2048, 180
CAPPED = ["sh", "-c", f'ulimit -d {MEMORY_MB * 1024} && ulimit -t {CPU_SECONDS} && exec "$@"', "sh", *MANAGE]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", metavar="PATTERN", help="the limits whose names hold it")
    only = re.compile(parser.parse_args().only)
    with tempfile.TemporaryDirectory() as folder, Site(folder, program=CAPPED) as site:
        held = [holds(limit) for limit in files.limits(partial(command, site)) if only.search(limit.name)]
        site.run("demo", "--students", 1, "--no-history")
        held += [holds(limit) for limit in requests.limits(site.start()) if only.search(limit.name)]
    sys.exit(not all(held))


def command(site: Site, name: str, content: bytes, file: str = "input") -> Callable[[], Outcome]:
    Path(site.folder, file).write_bytes(content)

    def run() -> Outcome:
        done = site.run(name, file, check=False)
        assert done.returncode in (0, 1), f"It ended with status {done.returncode}."
        assert "Traceback" not in done.stderr, done.stderr[-300:]
        return Outcome(bool(done.returncode or not done.stdout), done.stderr)

    return run


def holds(limit: Limit) -> bool:
    figures, is_held = [], True
    for size in (limit.most, limit.most + limit.step) if limit.cause else (limit.most,):
        outcome, figure = measured(limit.at(size))
        if size == limit.most:
            is_right = not outcome.is_refused
        else:
            is_right = outcome.is_refused and limit.cause in outcome.message
        wrong = "" if is_right else f" WRONG ({outcome.message[-200:].strip()})"
        figures.append(f"{'refused' if outcome.is_refused else 'taken'} in {figure}{wrong}")
        is_held &= is_right
    report(limit.name, "; past it ".join(figures))
    return is_held


def measured(action: Callable[[], Outcome]) -> tuple[Outcome, str]:
    """With the CPU time of all the child processes, and the memory of the largest."""
    peak, done = 0, threading.Event()

    def watch() -> None:
        nonlocal peak
        while not peak or not done.is_set():
            peak = max([peak, 1, *of_children(lambda process: process.memory_info().rss)])
            done.wait(0.05)

    watcher, before = threading.Thread(target=watch), cpu_seconds()
    watcher.start()
    try:
        outcome = action()
    except AssertionError as crash:
        return Outcome(True, f"crashed: {crash}"), "a crash"
    finally:
        done.set()
        watcher.join()
    return outcome, f"{cpu_seconds() - before:.1f} s, {peak / 2**20:.0f} MB"


def cpu_seconds() -> float:
    ended = psutil.Process().cpu_times()[2:4]
    return sum(ended) + cpu_seconds_of(psutil.Process().children(recursive=True))


def of_children(figure: Callable[[psutil.Process], float]) -> Iterable[float]:
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            yield figure(process)


if __name__ == "__main__":
    main()
