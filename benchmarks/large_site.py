"""Every page, API list and download of a very large site: python -m benchmarks.large_site

It has 5,000 students, 100,000 questions and 1,000,000 answers. Requests are made in this process, which is
prepared as a web server is.
"""

import argparse
import logging
import os
import re
import tempfile
from pathlib import Path

from benchmarks.client import report
from quizsite import web_server
from tests.support.site import Site

TARGET_MS = 200


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tenth", action="store_true", help="a tenth of the size")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--keep", type=Path, metavar="FOLDER", help="build it there, or use the one there")
    where.add_argument("--servers", action="store_true", help="on a private PostgreSQL and Redis")
    parser.add_argument("--only", default="", metavar="PATTERN", help="paths that match")
    parser.add_argument("--slowest", type=int, default=15, metavar="N", help="how many to list")
    parser.add_argument("--runs", type=int, default=5, help="after the first")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        # A database of its own, whatever the shell points to.
        own = Site((options.keep or Path(folder)).resolve(), on_servers=options.servers).env
        os.environ.clear()
        os.environ |= own | {"DJANGO_SETTINGS_MODULE": "quizsite.settings"}
        web_server.prepare()
        # Each path is tried as each user, and most refuse one of them.
        logging.disable(logging.WARNING)
        build(500 if options.tenth else 5000)
        time_site(re.compile(options.only), options.runs, options.slowest)


def build(students: int) -> None:
    from benchmarks.large_course import add_large_course
    from grading.models import Answer
    from quizsite import database
    from quizzes.models import Course, Membership, Question

    database.migrate()
    if not Course.objects.exists():
        add_large_course(students)
    members, questions = Membership.with_dropped.filter(role="student").count(), Question.objects.count()
    report("site", f"{members:,} students, {questions:,} questions, {Answer.objects.count():,} answers")


def time_site(only: re.Pattern[str], runs: int, slowest: int) -> None:
    from benchmarks.every_page import Visitor

    visitor = Visitor(runs)
    timings = sorted(visitor.timings(only), key=lambda each: -each.median)
    pages = [each for each in timings if not each.download]
    for each in [*pages[:slowest], *(each for each in timings if each.download)]:
        report(each.what, str(each))
    report("pages and lists timed", str(len(pages)))
    report(f"over {TARGET_MS} ms: median", str(sum(each.median > TARGET_MS for each in pages)))
    report(f"over {TARGET_MS} ms: first request", str(sum(each.first > TARGET_MS for each in pages)))
    report("paths that opened for nobody", ", ".join(sorted(visitor.unopened)) or "none")


if __name__ == "__main__":
    main()
