"""schemathesis against the real server: no 500, and no answer that differs from the schema.

FUZZ_EXAMPLES and FUZZ_SEED make a longer or another run.
"""

import os
from collections import Counter

import hypothesis
import requests
import schemathesis
from hypothesis import strategies
from schemathesis import GenerationMode, checks
from schemathesis.errors import FailureGroup

from tests.support.notes import CELLS_FILE
from tests.support.people import CAPITAL, SPEED
from tests.support.site import Site, finished_job

EXAMPLES, SEED = int(os.environ.get("FUZZ_EXAMPLES", 4)), int(os.environ.get("FUZZ_SEED", 8))
OF_A_STUDENT = ("practice", "exercise", "mock-exam", "own-notes", "mastery", "standings", "course_id}/grades")
OF_THE_SITTER = ("/answers/", "/flags/", "/submit/", "attempt_id}/reports/", "attempt_id}/regrade-requests/")


class Furnished:
    """A course with one of everything, so that requests get past finding their object."""

    def __init__(self, site):
        self.teacher, self.student = site.api("demo-instructor"), site.api("demo-student-1")
        # The only address that the site is ever given: its own.
        self.own_address = f"{site.url}/healthz"
        course = self.post("courses/", {"title": "Fuzzed"})["id"]
        self.course = here = f"courses/{course}/"
        self.student.post("courses/join/", json={"code": self.teacher.get(f"{here}join-link/").json()["url"]})
        note = self.done(self.teacher.post(f"{here}notes/", files={"file": ("cells.txt", CELLS_FILE)}).json())
        bank = self.teacher.post(f"{here}banks/", files={"file": ("bank.gift", b"Ice floats. {T}")}).json()
        own_note = self.student.post("own-notes/", files={"file": ("cells.txt", CELLS_FILE)}).json()
        self.post(f"{here}calculations/", {"calculations": ["recall"]})
        self.post(f"{here}questions/", CAPITAL)
        slots = [{"kind": "choice"}, {"kind": "numeric"}]
        quiz = self.post(f"{here}quizzes/", {"title": "Quiz", "purpose": "practice", "slots": slots})["id"]
        self.done(self.post(f"quizzes/{quiz}/publish/", {"approve_drafts": True}))
        printing = self.done(self.post(f"quizzes/{quiz}/printings/", {"count": 1}))
        sheet = self.post(f"quizzes/{quiz}/sheets/", {"student": "demo-student-1", "entries": ["A", "1"]})
        webhook = self.post(f"{here}webhooks/", {"url": self.own_address, "events": ["job.finished"]})["id"]
        self.ids = {
            "course_id": course,
            "note_id": note["id"],
            "job_id": note["job"],
            "bank_id": bank["id"],
            "own_note_id": own_note["id"],
            "quiz_id": quiz,
            "printing_id": printing["id"],
            "sheet_id": sheet["id"],
            "webhook_id": webhook,
            "delivery_id": self.post(f"webhooks/{webhook}/test/", None)["id"],
            "concept_id": self.first("concepts/"),
            "topic_id": self.first("topics/"),
            "membership_id": self.first("people/?role=student"),
            "group_id": self.post(f"{here}groups/", {"title": "Lab"})["id"],
            "exercise_id": self.student.post(f"{here}practice/next/").json()["id"],
            "mock_exam_id": self.student.post(f"{here}practice/mock-exams/", json={"count": 2}).json()["id"],
            "attempt_id": self.student.post(f"quizzes/{quiz}/attempts/").json()["id"],
            "question_id": self.first("questions/?kind=choice"),
            "position": 1,
            "name": "recall",
            "kind": "exam",
        }

    def post(self, path, body):
        response = self.teacher.post(path, json=body).raise_for_status()
        return response.content and response.json()

    def done(self, started):
        assert finished_job(self.teacher, started["job"], 300)["state"] == "done"
        return started

    def first(self, path):
        return self.teacher.get(self.course + path).json()["results"][0]["id"]

    def ids_for(self, path):
        """An edit withdraws a question, so each of its paths gets a new one."""
        if "{question_id}" not in path:
            return self.ids
        if path.endswith(("/formulas/", "/marking/")):
            formulas = {name: text for name, text in SPEED.items() if not name.startswith("within")}
            new = self.post(
                f"{self.course}formulas/", formulas | {"within": {"rule": "decimals", "amount": "1"}}
            )
        else:
            new = self.post(f"{self.course}questions/", CAPITAL)
        return self.ids | {"question_id": new["id"]}

    def made_real(self, value, name=""):
        """Every other id becomes that of an object, and every address the site's own."""
        if name.endswith("url"):
            return self.own_address
        if isinstance(value, dict):
            return {key: self.made_real(each, str(key)) for key, each in value.items()}
        if isinstance(value, list):
            return [self.made_real(each, name.removesuffix("s")) for each in value]
        kind = "membership" if name in ("person", "people") else name
        return self.ids.get(f"{kind}_id", value) if type(value) is int and value % 2 == 0 else value


def in_turn(operation):
    """Reading first; then what changes things, what starts long jobs, and what deletes."""
    is_slow = "202" in operation.definition.raw["responses"]
    return operation.method == "delete", is_slow, operation.method != "get", "/people/" in operation.path


def fuzz(operation, world, session, statuses):
    is_students = any(part in operation.path for part in OF_A_STUDENT)
    is_sitters = operation.method != "get" and any(part in operation.path for part in OF_THE_SITTER)
    client = world.student if is_students or (is_sitters and "reply" not in operation.path) else world.teacher
    ids = world.ids_for(operation.path)
    in_path = {each.name: ids.get(each.name, 1) for each in operation.path_parameters}
    valid = operation.as_strategy(path_parameters=in_path, headers={})
    invalid = operation.as_strategy(GenerationMode.NEGATIVE, path_parameters=in_path, headers={})

    @hypothesis.seed(SEED)
    @hypothesis.settings(
        max_examples=EXAMPLES,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(
        strategies.tuples(valid, invalid) if operation.body or operation.query else strategies.tuples(valid)
    )
    def send(cases):
        for case in cases:
            case.path_parameters = in_path
            case.body, case.query = world.made_real(case.body), world.made_real(case.query)
            headers = {"Authorization": client.headers["Authorization"]}
            response = case.call(session=session, headers=headers, allow_redirects=False, timeout=120)
            statuses[operation.label, response.status_code // 100] += 1
            case.validate_response(
                response,
                checks=[
                    checks.not_a_server_error,
                    checks.status_code_conformance,
                    checks.content_type_conformance,
                    checks.response_schema_conformance,
                ],
            )

    send()


def test_no_request_finds_an_error_or_a_mismatch(tmp_path):
    checks.load_all_checks()
    with (
        Site(tmp_path, QUIZSITE_MODEL="off", QUIZSITE_PRIVATE_HOSTS="127.0.0.1") as site,
        requests.Session() as session,
    ):
        site.run("demo", "--students", 1, "--no-history")
        world, statuses, failures = Furnished(site.start()), Counter(), []
        schema = schemathesis.openapi.from_url(f"{site.url}/api/v1/schema/")
        operations = sorted((each.ok() for each in schema.get_all_operations()), key=in_turn)
        for operation in operations:
            try:
                fuzz(operation, world, session, statuses)
            except FailureGroup as failure:
                failures.append(f"{operation.label}: {failure.message}")
        assert not failures, "\n".join([*failures, site.log])
        assert '"errors"' not in site.log
    succeeded = sum(kind == 2 for _label, kind in statuses)
    print(f"{statuses.total()} requests; {succeeded} of {len(operations)} operations succeeded")
    assert succeeded > 0.6 * len(operations)
