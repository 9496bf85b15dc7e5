"""Time to import and export a question bank in each format: python -m benchmarks.banks [QUESTIONS]

The bank is the built-in course's questions and calculations, with their feedback and mathematics. An import's
clock runs from the upload until its job is done. CPU time is that of all the site's processes.
"""

import argparse
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from random import Random

from benchmarks.client import report, seconds
from quizzes.exchange import FORMATS
from quizzes.exchange.outlet import write_bank
from quizzes.kinds import Content
from quizzes.management.question_stream import stream
from tests.support.site import Site


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", nargs="?", type=int, default=5000)
    count = parser.parse_args().questions
    banks = {kind: numbered(count, kind) for kind in (None, "choice")}
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        site.run("demo", "--students", 0, "--no-history")
        api = site.start().api("demo-instructor")
        courses = {}
        for name in [each for each in FORMATS if each != "anki"]:
            content = write_bank(name, banks["choice" if name == "aiken" else None], {}.get).content
            courses[name] = api.post("courses/", json={"title": name}).json()["id"]
            with timed(
                site, f"{count:,} questions in from {FORMATS[name].label}, {len(content) / 1e6:.1f} MB"
            ):
                upload = api.post(f"courses/{courses[name]}/banks/", files={"file": ("bank", content)}).json()
                while api.get(f"jobs/{upload['job']}/").json()["state"] in ("waiting", "running"):
                    time.sleep(0.25)
            assert api.get(f"banks/{upload['id']}/").json()["added"] >= 0.98 * count
        (site.folder / "bank").write_bytes(content)
        converting = seconds(lambda: site.run("convert", "bank", "--format", "gift"))
        report(f"`convert` from {FORMATS[name].label} to GIFT", f"{converting:.1f} s")
        for name, each in FORMATS.items():
            with timed(site, f"{count:,} questions out as {each.label}"):
                api.get(
                    f"courses/{courses.get(name, courses['moodle-xml'])}/export/?format={name}"
                ).raise_for_status()


def numbered(count: int, kind: str | None) -> list[Content]:
    """Each is made different, or it would be imported only once."""
    drawn = stream([], Random(1), library=True, kind=kind, count=1500, level=None)
    kept = [each for each in drawn if "![" not in each.stem or kind is None]
    return [
        replace(each, stem=f"Case {at}: {each.stem}")
        for at in range(count)
        for each in [kept[at % len(kept)]]
    ]


@contextmanager
def timed(site: Site, what: str) -> Iterator[None]:
    started, used = time.perf_counter(), site.cpu_seconds()
    yield
    report(what, f"{time.perf_counter() - started:.1f} s; CPU {site.cpu_seconds() - used:.1f} s")


if __name__ == "__main__":
    main()
