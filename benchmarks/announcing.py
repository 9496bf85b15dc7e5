"""A class submits, and its scores reach an LMS and a webhook: python -m benchmarks.announcing"""

import argparse
import json
import tempfile
import time

from benchmarks.client import midterm, programs, report
from benchmarks.launching import launch, place_midterm
from tests.support.lms import Lms
from tests.support.servers import wait_until
from tests.support.site import Site, every
from tests.support.webhooks import receiving


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=100)
    count = parser.parse_args().students
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(folder, QUIZSITE_PRIVATE_HOSTS="127.0.0.1") as site,
        Lms().running() as lms,
        receiving() as receiver,
    ):
        custom = place_midterm(site.start(), lms, [f"student{number}" for number in range(count)])
        launch(site, lms, "student0", custom)
        staff = site.api("demo-instructor")
        course, quiz = midterm(staff)
        webhook = {"url": receiver.url, "events": ["attempt.graded"]}
        staff.post(f"courses/{course}/webhooks/", json=webhook).raise_for_status()
        staff.patch(f"quizzes/{quiz}/lms/", json={"way_in": "any"}).raise_for_status()
        people = every(staff, f"courses/{course}/people/")
        students = programs(site, [each["username"] for each in people if each["role"] == "student"])
        attempts = [
            json.loads(each.send("POST", f"/api/v1/quizzes/{quiz}/attempts/").body) for each in students
        ]
        started = time.perf_counter()
        for student, attempt in zip(students, attempts, strict=True):
            student.send("POST", f"/api/v1/attempts/{attempt['id']}/submit/")
        for who, received in (("a webhook", lambda: receiver.accepted), ("the LMS", lms.grades)):
            wait_until(lambda received=received: len(received()) >= count, who, seconds=900, pause=0.2)
            report(
                f"{count:,} submit: {who} has every score within", f"{time.perf_counter() - started:.1f} s"
            )


if __name__ == "__main__":
    main()
