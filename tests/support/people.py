"""Users who act through HTTP, and the course that they share."""

import re
from dataclasses import asdict
from urllib.parse import urlsplit

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from quizsite.accounts.models import User
from quizsite.accounts.services.tokens import issue_tokens
from quizzes.job_handlers import perform
from quizzes.models import Job, Membership, Quiz
from quizzes.quiz_settings import QuizSettings
from quizzes.services.jobs import claim
from quizzes.views.kind_names import KIND_NAMES

CAPITAL = {
    "kind": "choice",
    "stem": "Which city is the capital of Peru?",
    "options": [
        {"text": "Lima", "correct": True},
        {"text": "Quito", "feedback": "That is Ecuador's."},
        {"text": "Bogotá"},
        {"text": "Santiago"},
    ],
    "explanation": "It has been since 1821.",
}
TWO_THIRDS = {
    "kind": "numeric",
    "stem": "What share of 30 is 20?",
    "answer": "2/3",
    "decimals": 2,
    "proportion": True,
    "mistakes": [{"value": "1/3", "feedback": "That is the rest."}],
    "explanation": "Divide the part by the whole.",
}

OTHER_KINDS = {
    "multiple": {
        "stem": "Which are noble gases?",
        "options": [
            {"text": text, "correct": text in ("Neon", "Argon")}
            for text in ("Neon", "Argon", "Oxygen", "Iodine")
        ],
    },
    "true_false": {"stem": "Ice floats.", "options": [{"text": "True", "correct": True}, {"text": "False"}]},
    "short": {"stem": "Which organelle respires?", "answers": ["mitochondrion", "mitochondria"]},
    "cloze": {
        "stem": "Salt is _____ and _____.",
        "gaps": [{"answers": ["sodium"]}, {"answers": ["chlorine"]}],
    },
    "matching": {
        "stem": "Match each metal with its symbol.",
        "pairs": [
            {"prompt": "Gold", "match": "Au"},
            {"prompt": "Iron", "match": "Fe"},
            {"prompt": "Lead", "match": "Pb"},
        ],
    },
    "ordering": {"stem": "Order them from the Sun.", "items": ["Venus", "Earth", "Mars", "Jupiter"]},
    "essay": {"stem": "Why is the sky blue?"},
}
SPEED = {
    "title": "Average speed",
    "topic": "Motion",
    "variables": "d = 100 to 900 step 10\nt = 3 to 9",
    "stem": "A train covers {{d}} km in {{t}} hours. What is its average speed in km/h?",
    "formula": "d / t",
    "within_amount": "1",
    "within_rule": "decimals",
    "mistakes": "d * t: You multiplied by the {{t}} hours.",
    "solution": "Divide: {{answer}}",
}


def work():
    """Runs the waiting jobs here, inside the test's transaction. Other tests run a real worker."""
    while job := Job.objects.due().order_by("pk").first():
        if claim(job):
            perform(job)


def rows_form(*rows):
    """A row with a `heading` is a section, one with a `question` is fixed, and any other is a rule."""
    form = {"row": []}
    for number, row in enumerate(rows):
        kind = "section" if "heading" in row else "fixed" if "question" in row else "rule"
        usual = {"points": 1, "level": "medium", "kind": "choice"}
        form["row"].append(f"{kind}{number}")
        form |= {f"{kind}{number}-{name}": value for name, value in (usual | row).items()}
    return form


def quiz_form(rules, keys_released=True, **settings):
    """Settings are named as on Quiz. `rules` is a list of rows, or {"choice-any": 2, "numeric-TOPIC": 1}."""
    of_rules = {name: settings.pop(name) for name in ("level", "as_choice", "points") if name in settings}
    if isinstance(rules, dict):
        named = sorted(rules, key=lambda name: list(KIND_NAMES).index(name.split("-")[0]))
        rules = [
            {"kind": kind, "topic": topic.removeprefix("any"), "count": rules[name], **of_rules}
            for name in named
            for kind, topic in [name.split("-")]
            if rules[name]
        ]
    keys = settings.get("keys_shown", "submitted" if keys_released else "released")
    usual = {"title": "Quiz", "attempts_allowed": 1, "allows_expressions": True}
    form = usual | {"keys_shown": keys, "solutions_shown": keys} | settings | rows_form(*rules)
    return {name: value for name, value in form.items() if value is not None}


class Person:
    def __init__(self, username, **fields):
        self.user = User.objects.create(username=username, **fields)
        self.browser = Client()
        self.browser.force_login(self.user, "quizsite.accounts.backend.Backend")
        self.program = Client(headers={"Authorization": f"Bearer {issue_tokens([self.user])[0]}"})

    def call(self, method, path, body=None, **options):
        send = getattr(self.program, method)
        return send(f"/api/v1/{path}", body, content_type="application/json", **options)

    def api(self, method, path, body=None, **options):
        response = self.call(method, path, body, **options)
        assert response.status_code < 300, response.content
        return response.json()

    def page(self, path):
        response = self.browser.get(path)
        assert response.status_code == 200, response.content
        return response.text

    def post(self, path, data=None):
        return self.browser.post(path, data, follow=True)

    def create_course(self, title):
        return Classroom(self, self.api("post", "courses/", {"title": title})["id"])

    def start(self, quiz_id):
        return Sitting(self, self.api("post", f"quizzes/{quiz_id}/attempts/"))


class Classroom:
    def __init__(self, teacher, course_id):
        self.teacher, self.id, self.path = teacher, course_id, f"/courses/{course_id}/"

    @property
    def join_path(self):
        link = re.search(r'id="shared-link" value="([^"]+)"', self.teacher.page(f"{self.path}people/"))[1]
        return urlsplit(link).path

    def enrol(self, username, role="student", **fields):
        person = Person(username, **fields)
        person.post(self.join_path)
        if role != "student":
            self.teacher.post(self.person_path(person), {"role": role})
        return person

    def person_path(self, person):
        return f"/people/{Membership.objects.get(course=self.id, user=person.user).pk}/"

    def send(self, content, name="notes.txt"):
        return self.teacher.program.post(
            f"/api/v1{self.path}notes/", {"file": SimpleUploadedFile(name, content)}
        )

    def upload(self, content, name="notes.txt"):
        note = self.send(content, name).json()
        work()
        return note

    def import_bank(self, content, name="bank.txt", **options):
        """Returns the report."""
        upload = {"file": SimpleUploadedFile(name, content), **options}
        bank = self.teacher.program.post(f"/api/v1{self.path}banks/", upload).json()
        work()
        return self.teacher.api("get", f"banks/{bank['id']}/")

    def concept(self, front):
        return next(concept for concept in self.list("concepts") if concept["front"] == front)

    def edit(self, concept, **changes):
        fields = {name: concept[name] for name in ("front", "back", "topic")} | {
            "aliases": "\n".join(concept["aliases"])
        }
        return self.teacher.post(f"/concepts/{concept['id']}/", fields | changes)

    def settle(self, concept, fix, other=None):
        self.teacher.post(
            f"/concepts/{concept['id']}/settle/", {"fix": fix, "other": other["id"] if other else ""}
        )
        work()

    def list(self, what):
        return self.teacher.api("get", f"courses/{self.id}/{what}/?limit=1000")["results"]

    def write(self, question):
        return self.teacher.api("post", f"courses/{self.id}/questions/", question)

    def write_calculation(self, **changes):
        return self.teacher.post(f"{self.path}calculations/new/", {**SPEED, "save": "", **changes})

    def choose(self, *names):
        self.teacher.post(f"{self.path}calculations/", {"add": names})

    def build(self, rules, **settings):
        return self.teacher.post(f"{self.path}quizzes/new/", quiz_form(rules, **settings))

    def change(self, quiz_id, rules=(), **settings):
        """Posts the quiz's settings as they are, but for those given. A draft needs its `rules` too."""
        held = asdict(QuizSettings.of(Quiz.objects.get(pk=quiz_id)))
        return self.teacher.post(f"/quizzes/{quiz_id}/edit/", quiz_form(rules, **held | settings))

    def draft(self, rules, **settings):
        return self.build(rules, **settings).context["quiz"].pk

    def publish(self, rules, **settings):
        quiz_id = self.draft(rules, **settings)
        self.teacher.post(f"/quizzes/{quiz_id}/publish/", {"approve_drafts": ""})
        work()
        return quiz_id

    def quiz_of(self, *kinds, **settings):
        """One question of each of the OTHER_KINDS named."""
        for kind in kinds:
            self.write({"kind": kind, **OTHER_KINDS[kind]})
        return self.publish({f"{kind}-any": 1 for kind in kinds}, **settings)

    def small_quiz(self, **settings):
        """Question 1 is CAPITAL and question 2 is TWO_THIRDS."""
        self.write(CAPITAL)
        self.write(TWO_THIRDS)
        return self.publish({"choice-any": 1, "numeric-any": 1}, **settings)


class Sitting:
    def __init__(self, person, attempt):
        self.person, self.id, self.questions = person, attempt["id"], attempt["questions"]
        self.path = f"/attempts/{self.id}/"

    def option(self, position, text):
        return [option["text"] for option in self.questions[position - 1]["options"]].index(text)

    def save(self, position, value, **options):
        return self.person.call("put", f"attempts/{self.id}/answers/{position}/", {"value": value}, **options)

    def read(self):
        return self.person.api("get", f"attempts/{self.id}/")

    def keys(self, course):
        return course.teacher.api("get", f"attempts/{self.id}/")["questions"]

    def submit(self):
        return self.person.api("post", f"attempts/{self.id}/submit/")
