"""Time and memory to read, check and store a large file: python -m benchmarks.importing [CARDS...]

The clock runs from the upload until the job turns to writing questions.
"""

import argparse
import tempfile
import time
from contextlib import suppress

import psutil

from benchmarks.client import report
from benchmarks.made_up_notes import glossary
from tests.support.site import Site, every


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cards", nargs="*", type=int, default=[10_000, 100_000])
    for cards in parser.parse_args().cards:
        with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
            site.run("demo", "--students", 0, "--no-history")
            time_import(site.start(), cards)


def time_import(site: Site, cards: int) -> None:
    api, content = site.api("demo-instructor"), glossary(cards)
    [course] = every(api, "courses/")
    started, peak = time.perf_counter(), 0
    job = api.post(f"courses/{course['id']}/notes/", files={"file": ("glossary.txt", content)}).json()["job"]
    while (state := api.get(f"jobs/{job}/").json())["stage"] != "Writing questions":
        assert state["state"] in ("waiting", "running"), state
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, *(each.memory_info().rss for each in site.processes()))
        time.sleep(0.1)
    figures = f"{time.perf_counter() - started:.1f} s; largest process {peak / 1e6:.0f} MB"
    report(f"{cards:,} cards read, checked and stored", figures)


if __name__ == "__main__":
    main()
