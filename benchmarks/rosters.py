"""A roster from upload to enrolment, and one student's data out and erased: python -m benchmarks.rosters"""

import argparse
import tempfile
from random import Random

from benchmarks.client import report, seconds
from tests.support.site import Site, every


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300)
    count = parser.parse_args().students
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        site.run("demo", "--students", 30)
        api = site.start().api("demo-instructor")
        course = api.post("courses/", json={"title": "Timed"}).json()["id"]

        def upload(what: str, content: bytes, **fields: bool) -> None:
            def send() -> None:
                files = {"file": ("roster.csv", content)}
                api.post(f"courses/{course}/roster/", files=files, data=fields).raise_for_status()

            report(what, f"{seconds(send):.2f} s")

        upload(f"previewing a roster of {count:,}", roster(count, seed=1), preview=True)
        upload("enrolling them", roster(count, seed=1))
        assert sum(1 for _ in every(api, f"courses/{course}/people/")) == count + 1
        upload("the same file again", roster(count, seed=1))
        upload("previewing as many others", roster(count, seed=2), preview=True)
        for command in (
            ["export_student", "demo-student-1", "out.zip"],
            ["erase_student", "demo-student-1", "--yes"],
        ):
            report(f"`{command[0]}`", f"{seconds(lambda command=command: site.run(*command)):.1f} s")


def roster(count: int, seed: int) -> bytes:
    rng = Random(seed)

    def name() -> str:
        return "".join(rng.choice("bdklmnrst") + rng.choice("aeiou") for _ in range(3)).title()

    rows = [
        f"{seed}{number:06},{name()},{name()},s{seed}-{number}@example.org,{number % 10}"
        for number in range(count)
    ]
    return "\n".join(["Student ID,Last name,First name,Email,Section", *rows]).encode()


if __name__ == "__main__":
    main()
