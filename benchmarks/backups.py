"""Backing up and restoring a large site, to PostgreSQL and back: python -m benchmarks.backups"""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks.client import report
from tests.support.site import Site

FILL = """
import os
from benchmarks.large_course import add_large_course
from grading.models import Answer
from quizzes.models import Course, Note
from quizsite import database
database.migrate()
add_large_course({students})
for number in range({notes}):
    Note.objects.create(course=Course.objects.first(), digest=number, content=os.urandom(10 * 2**20))
print(Answer.objects.count())
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=5000)
    parser.add_argument("--notes", type=int, default=20, help="of 10 MB each")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder, backup = Path(name), Path(name, "site.zip")

        def site(name: str, on_servers: bool = False) -> Site:
            (folder / name).mkdir()
            return Site(folder / name, on_servers=on_servers)

        first, servers = site("first"), site("servers", on_servers=True)
        answers = int(first.run("shell", "-v", "0", "-c", FILL.format(**vars(options))).stdout)
        report("site", f"{answers:,} answers, {options.notes * 10} MB of notes")
        measure("backup of SQLite", first, "backup", backup)
        measure("restore to PostgreSQL", servers, "restore", backup)
        measure("backup of PostgreSQL", servers, "backup", backup)
        measure("restore to SQLite", site("last"), "restore", backup)


def measure(what: str, site: Site, command: str, backup: Path) -> None:
    started = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([*site.program, command, str(backup)], env=site.env, **quiet)
    _pid, process.returncode, usage = os.wait4(process.pid, 0)
    assert process.returncode == 0
    wall, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    report(what, f"{wall:.1f} s ({cpu:.1f} s CPU), at most {usage.ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
