"""Versions of the demo's Midterm, from the button to three PDFs: python -m benchmarks.printing

The responses are copied from the printed key and uploaded, and every score is checked.
"""

import argparse
import re
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

from benchmarks.client import browsers, report
from tests.support.pdfs import pages_of
from tests.support.site import Site, every


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--versions", type=int, default=30)
    parser.add_argument("--students", type=int, default=200)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        site.run("demo", "--students", options.students, "--no-history")
        measure(site.start(), options.versions, options.students)


def measure(site: Site, versions: int, students: int) -> None:
    api, [browser] = site.api("demo-instructor"), browsers(site, ["demo-instructor"])
    [course] = every(api, "courses/")
    [quiz] = every(api, f"courses/{course['id']}/quizzes/")
    path, peak = f"/quizzes/{quiz['id']}/paper/", 0
    with timed(site, f"{versions} versions: exam, key and solutions"):
        page = browser.post(path, data={"count": versions, "paper": "a4", "two_sided": "on"}).text
        while "<progress" in page:
            time.sleep(0.2)
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, *(each.memory_info().rss for each in site.processes()))
            page = browser.get(path).text
        exam, key, solutions = (
            browser.get(link).content for link in re.findall(r'href="(\S+/files/\w+/)"', page)
        )
    sizes = (f"{len(pages_of(pdf))} pages in {len(pdf) / 2**20:.1f} MB" for pdf in (exam, key, solutions))
    report("the three files", ", ".join(sizes))
    report("the largest process meanwhile", f"{peak >> 20} MiB")

    sheets = [keys_on(page) for page in pages_of(key)]
    rows = [["username", "version", *map(str, range(1, 21))]]
    rows += ([f"demo-student-{number + 1}", *sheets[number % versions]] for number in range(students))
    file = "\n".join(",".join(row) for row in rows).encode()
    with timed(site, f"preview of {students} answer sheets"):
        preview = browser.post(f"{path}sheets/upload/", files={"file": ("responses.csv", file)}).text
    with timed(site, "saving them"):
        [signed] = re.findall(r'name="sheets" value="([^"]+)"', preview)
        browser.post(f"{path}sheets/upload/", data={"sheets": signed}).raise_for_status()
    scores = [row["scores"] for row in every(api, f"courses/{course['id']}/gradebook/")]
    assert scores == [{str(quiz["id"]): 20}] * students


def keys_on(page: str) -> list[str]:
    """The version's code, then each question's key."""
    code = re.findall(r"Version([A-Z]{4})", page.replace(" ", ""))[0]
    table = re.sub(r" \(from [^)]*\)", "", page).partition("Key Points ")[2]
    return [code, *table.split()[1:60:3]]


@contextmanager
def timed(site: Site, what: str) -> Iterator[None]:
    started, used = time.perf_counter(), site.cpu_seconds()
    yield
    report(what, f"{time.perf_counter() - started:.1f} s ({site.cpu_seconds() - used:.1f} s of CPU)")


if __name__ == "__main__":
    main()
