"""Times the main job through pages, API and commands: python -m benchmarks.main_job [NOTES...]"""

import argparse
import tempfile
from pathlib import Path

import httpx

from benchmarks.client import browsers, median_ms, quiz_id_in, report, seconds
from benchmarks.made_up_notes import glossary
from tests.support.servers import wait_until
from tests.support.site import Site, every, finished_job


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notes", nargs="*", type=Path, help="default: a made-up glossary")
    parser.add_argument("--cards", type=int, default=500, help="the size of that glossary")
    parser.add_argument("--students", type=int, default=30)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        notes = [path.resolve() for path in options.notes]
        if not notes:
            notes = [Path(folder, "glossary.txt")]
            notes[0].write_bytes(glossary(options.cards))
        report("`start`, first time", f"{seconds(site.start):.1f} s")
        for command in (
            ["demo", "--students", options.students],
            ["token", "demo-instructor"],
            ["read_notes", *notes],
            ["generate", *notes],
            ["audit", *notes],
        ):
            report(f"`{command[0]}`", f"{seconds(lambda command=command: site.run(*command)):.1f} s")
        api = site.api("demo-instructor")
        course = next(every(api, "courses/"))
        time_upload(api, course["id"], notes)
        time_pages(site, api, course["id"])


def time_upload(api: httpx.Client, course: int, notes: list[Path]) -> None:
    def upload() -> None:
        sent = [
            api.post(f"courses/{course}/notes/", files={"file": (path.name, path.read_bytes())})
            for path in notes
        ]
        for response in sent:
            assert finished_job(api, response.json()["job"], seconds=1800)["state"] == "done"

    taken = seconds(upload)
    concepts, questions = (
        sum(1 for _ in every(api, f"courses/{course}/{what}/")) for what in ("concepts", "questions")
    )
    report(
        "upload to questions",
        f"{taken:.1f} s; the course then has {concepts:,} concepts, {questions:,} questions",
    )


def time_pages(site: Site, api: httpx.Client, course: int) -> None:
    teacher, student = browsers(site, ["demo-instructor", "demo-student-1"])

    def get(what: str, client: httpx.Client, path: str) -> None:
        report(what, f"{median_ms(lambda: client.get(path).raise_for_status()):.0f} ms")

    form = {"title": "Timed", "purpose": "practice", "row": "rule1"}
    form |= {"rule1-count": "20", "rule1-numeric": "8", "rule1-kind": "choice", "rule1-points": "1"}
    quiz = quiz_id_in(teacher.post(f"/courses/{course}/quizzes/new/", data=form))
    get("page: draft quiz", teacher, f"/quizzes/{quiz}/")

    def publish() -> None:
        teacher.post(f"/quizzes/{quiz}/publish/", data={"approve_drafts": ""})
        wait_until(lambda: student.get(f"/quizzes/{quiz}/").is_success, "the quiz")

    report("publishing a quiz", f"{seconds(publish):.1f} s")
    attempts: list[str] = []

    def start() -> None:
        attempts.append(student.post(f"/quizzes/{quiz}/start/").raise_for_status().url.path)

    report("page: start an attempt, first ever", f"{1000 * seconds(start):.0f} ms")
    get("page: attempt", student, attempts[0])
    report(
        "page: submit and review, first ever",
        f"{1000 * seconds(lambda: student.post(attempts[0] + 'submit/')):.0f} ms",
    )
    get("page: review", student, attempts[0])
    get("page: home", teacher, "/")
    get("page: published quiz", teacher, f"/quizzes/{quiz}/")
    for tab in (
        "",
        "notes/",
        "concepts/",
        "questions/",
        "calculations/",
        "calculations/f1/",
        "calculations/new/",
        "quizzes/new/",
        "scores/",
        "scores.csv",
        "people/",
    ):
        get(f"page: course/{tab}", teacher, f"/courses/{course}/{tab}")
    for what in ("concepts", "questions", "gradebook"):
        get(f"API: {what}, 100 results", api, f"courses/{course}/{what}/")


if __name__ == "__main__":
    main()
