"""Times the builder on a large made-up bank: python -m benchmarks.building [--questions N]"""

import argparse
import tempfile

from benchmarks.client import browsers, median_ms, quiz_id_in, report, seconds
from tests.support.servers import wait_until
from tests.support.site import Site, every

BANK = """
from quizsite.accounts.models import User
from quizzes.cloning import clone
from quizzes.models import Concept, Note, Question, Topic
model = Question.objects.filter(kind="choice").exclude(form="applied").first()
User.objects.filter(username="demo-instructor").update(can_teach=True)
note = Note.objects.create(course=model.course, name="Large", content=bytes(2**20), is_ready=True)
for number in range({questions} // 500):
    topic = Topic.objects.create(course=model.course, title=f"Topic {{number}}")
    cards = (clone(model.concept, note_id=note.pk, topic_id=topic.pk) for _ in range(125))
    concepts = Concept.objects.bulk_create(cards)
    Question.objects.bulk_create(
        clone(model, topic_id=topic.pk, concept_id=concept.pk, subject=f"concept {{concept.pk}}")
        for concept in concepts
        for _ in range(4)
    )
    print(topic.pk)
"""


def quiz_form(topics: list[str]) -> dict[str, object]:
    """An exam of two questions on each topic, and two on any."""
    rules = {f"rule{number}": topic for number, topic in enumerate(["", *topics])}
    form: dict[str, object] = {"title": "Timed", "purpose": "exam", "row": list(rules)}
    for key, topic in rules.items():
        form |= {f"{key}-count": 2, f"{key}-kind": "choice", f"{key}-topic": topic, f"{key}-points": 1}
    return form


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--questions", type=int, default=100_000)
    questions = parser.parse_args().questions
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        site.run("demo", "--students", 1, "--no-history")
        topics = site.run("shell", "--no-imports", "-c", BANK.format(questions=questions)).stdout.split()
        time_builder(site.start(), topics)


def time_builder(site: Site, topics: list[str]) -> None:
    api, [teacher] = site.api("demo-instructor"), browsers(site, ["demo-instructor"])
    [course] = every(api, "courses/")
    new = f"/courses/{course['id']}/quizzes/new/"

    def timed(what: str, path: str, data: dict[str, object] | None = None) -> None:
        method = "GET" if data is None else "POST"
        report(
            what,
            f"{median_ms(lambda: teacher.request(method, path, data=data).raise_for_status(), 5):.0f} ms",
        )

    timed("builder: empty", new)
    timed(
        "builder: search without a match", new, {"action": "search", "part": "found", "search-words": "zzz"}
    )
    timed("builder: build it for me, 60 minutes", new, {"action": "propose", "proposal-minutes": 60})
    for ruled in (topics[:69], topics[:9]):
        form, rules = quiz_form(ruled), f"{len(ruled) + 1} rules"
        quiz = f"/quizzes/{quiz_id_in(teacher.post(new, data=form))}/"
        timed(f"{rules}: builder", f"{quiz}edit/")
        timed(f"{rules}: check while typing", new, form | {"action": "none", "part": "check"})
        timed(f"{rules}: what students may know", new, form | {"action": "none", "part": "exposure"})
        timed(f"{rules}: move a row", new, form | {"action": "up:rule3"})
        timed(f"{rules}: the draft's page", quiz)
        timed(f"{rules}: preview", f"{quiz}preview/", {})

    def write_typed() -> None:
        question = {"kind": "short", "stem": "Which organelle makes ATP?", "answers": ["mitochondrion"]}
        api.post(f"courses/{course['id']}/questions/", json=question).raise_for_status()

    report("save a question with a typed answer", f"{median_ms(write_typed, 5):.0f} ms")

    def publish() -> None:
        teacher.post(f"{quiz}publish/", data={"approve_drafts": ""})
        wait_until(lambda: api.get(quiz.lstrip("/")).json()["state"] == "open", "publishing")

    def copy() -> None:
        teacher.post(f"/courses/{course['id']}/copy/", data={"title": "Next term"})
        wait_until(lambda: len(list(every(api, "courses/"))) == 2, "the copy", seconds=600)

    report("publish", f"{seconds(publish):.1f} s")
    timed("page: published exam", quiz)
    report("copy the course", f"{seconds(copy):.1f} s")


if __name__ == "__main__":
    main()
