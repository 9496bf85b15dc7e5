"""A course with markup in every field that a user can type or upload."""

import csv
from base64 import b64encode
from html import escape
from io import StringIO
from urllib.parse import urlencode

from django.test import Client
from django.utils import timezone

from quizsite.accounts.models import User
from quizsite.lms.lti.services.keys import published_keys
from quizzes.services.events import dispatch
from tests.support.accounts import PASSWORD, shown_link, sign_up, upload_roster
from tests.support.lms import LTI, Visitor, field
from tests.support.notes import BIOLOGY
from tests.support.paper import Paper
from tests.support.people import SPEED, Person, work
from tests.support.practising import Practising, keep_note

CONTEXT = f"{LTI}context"
FIGURE = b"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9" onload="svgScript()">
<script>svgScript()</script>
<a href="javascript:svgScript()"><circle r="4" onclick="svgScript()"/></a></svg>"""


class MarkedUp:
    """Each field's text holds the element <x-FIELD>, which no page may hold as an element."""

    def __init__(self):
        self.fields = set()

    def short(self, name):
        """A spreadsheet's formula that also ends an attribute."""
        self.fields.add(name)
        return f"=\"'><x-{name}>"

    def line(self, name):
        """With an attribute, templates, format strings and Typst."""
        return self.short(name) + " ' x-a=\" x-a={{6*7}}{% x %}%(a)s{0}#panic()]\\"

    def lines(self, name):
        tex = r"$\text{<x-tex>}$ $\href{javascript:x}{y}$"
        return f"{self.header(name)}\n</textarea></script> [a](javascript:x) ![a](//x.invalid/a) {tex}"

    def header(self, name):
        return f"{self.line(name)}\r\nX-Injected: yes"

    def fill(self, lms, receiver):
        self.teacher = Person("teacher", can_teach=True, is_owner=True)
        self.teacher.api("patch", "me/", {"name": self.header("teacher")})
        self.course = self.teacher.create_course(self.header("course"))
        self.api("post", "webhooks/", {"url": f"{receiver.url}&{self.short('webhook')}"})
        self.teacher.post("/account/tokens/", {"name": self.line("token"), "days": 1})
        self.teacher.post("/instructors/", {"label": self.line("invitation")})
        self._people()
        self._notes()
        self._banks()
        self._quiz()
        self._sittings()
        self._grades()
        self._practice()
        self._lms(lms)
        dispatch(timezone.now())
        return self

    def api(self, method, path, body):
        return self.teacher.api(method, f"courses/{self.course.id}/{path}", body)

    def _people(self):
        course = self.course
        self.student, self.sitter = course.enrol("+student"), course.enrol("-sitter")
        self.student.post("/account/", {"name": self.line("name")})
        sign_up(course.join_path, "@newcomer", name=self.header("newcomer"), email="=new@example.org")
        roster = [["Name", "Student number", "Email", "Group"]]
        roster += [[self.line("listed"), self.short("number"), "=listed@example.org", self.line("lab")]]
        upload_roster(course, as_csv(roster))
        self.api("post", "people/", {"name": self.header("added"), "student_number": self.short("id")})
        group = self.api("post", "groups/", {"title": self.line("group")})["id"]
        self.api("post", "groups/assign/", {"group": group, "names": ["+student"]})
        self.api("put", "accommodations/", {"group": group, "extra_minutes": 5})
        self.teacher.post(f"{course.path}people/invite/")
        self.teacher.post(f"{course.path}people/invite/", {"mail": "all"})
        User.objects.filter(username="@newcomer").update(is_email_confirmed=True)
        Client().post("/password/forgotten/", {"who": "@newcomer"})
        newcomer = next(each["id"] for each in course.list("people") if each["username"] == "@newcomer")
        reset = shown_link(self.teacher.post(f"/people/{newcomer}/link/"))
        Client().post(reset, {"password": PASSWORD})

    def _cards(self, name):
        rows = [
            [f"{front} {self.short(name)}", f"{back} {self.line('back')}"] for front, back in BIOLOGY.items()
        ]
        return as_csv([["Term", "Definition"], *rows]).encode()

    def _notes(self):
        self.course.upload(self._cards("front"), f"{self.short('file')}.csv")
        concept = self.course.list("concepts")[0]["id"]
        edit = {"back": self.lines("edited"), "aliases": [self.line("alias")], "topic": self.line("topic")}
        self.teacher.api("patch", f"concepts/{concept}/", edit)
        work()

    def _banks(self):
        def text(name):
            return f"<text>{escape(escape(self.line(name)))}</text>"

        picture = f'<img alt="A dot" src="data:image/svg+xml;base64,{b64encode(FIGURE).decode()}">'
        live = f'<script>bankScript()</script><b onclick="bankScript()">Look</b>{picture}'
        answers = "".join(
            f'<answer fraction="{share}" format="html">{text(name)}</answer>'
            for share, name in ((100, "bankkey"), (0, "bankoption"))
        )
        bank = f"""<quiz><question type="category">
            <category><text>{escape(self.short("category"))}</text></category></question>
            <question type="multichoice"><name><text>{escape(self.short("bankname"))}</text></name>
            <questiontext format="html">{text("bankstem").replace("</text>", escape(live) + "</text>")}
            </questiontext>{answers}</question>
            <question type="{escape(self.short("type"))}"><name><text>Unknown</text></name></question>
            </quiz>"""
        self.course.import_bank(bank.encode(), f"{self.short('bank')}.xml")

    def _questions(self):
        line, lines = self.line, self.lines
        options = [{"text": line("key"), "correct": True}, {"text": line("option"), "feedback": lines("why")}]
        return {
            "choice": {"options": options, "source": {"file": line("source"), "line": 1, "unit": "<x-unit>"}},
            "multiple": {"options": options},
            "numeric": {"answer": "2", "mistakes": [{"value": "3", "feedback": lines("mistake")}]},
            "short": {
                "answers": [line("accepted")],
                "graded": [{"text": line("partly"), "credit": "1/2", "feedback": line("partlywhy")}],
            },
            "cloze": {
                "stem": f"{lines('stem')} _____ and _____",
                "gaps": [{"answers": [line("gap")]}, {"answers": ["a"], "menu": ["a", line("menu")]}],
            },
            "matching": {
                "pairs": [{"prompt": line("prompt") + end, "match": line("match") + end} for end in "12"],
                "extra": [line("extra")],
            },
            "ordering": {"items": [line("item") + end for end in "123"]},
            "essay": {},
        }

    def _quiz(self):
        about = {"stem": self.lines("stem"), "explanation": self.lines("explanation")}
        about |= {"concept": self.header("concept"), "topic": self.header("topic")}
        ids = [
            self.course.write({"kind": kind, **about, **own})["id"] for kind, own in self._questions().items()
        ]
        calculation = {"title": self.line("calculation"), "topic": self.line("topic")}
        calculation |= {
            name: f"{SPEED[name]} {self.short(name)}" for name in ("stem", "mistakes", "solution")
        }
        ids.append(self.course.write_calculation(**calculation).context["question"].pk)
        ids += [each["id"] for each in self.course.list("questions") if "x-bankstem" in each["stem"]]
        ids += [next(each["id"] for each in self.course.list("questions") if "x-front" in str(each))]
        self.questions = ids
        # One that is simple enough for Aiken.
        options = [{"text": self.header("key"), "correct": True}, {"text": "No"}]
        self.course.write({"kind": "choice", "stem": self.header("stem"), "options": options})
        slots = [{"question": each, "section": self.line("section")} for each in ids]
        shown = dict.fromkeys(("scores_shown", "keys_shown", "solutions_shown"), "submitted")
        settings = {"access_code": self.short("code"), "minutes": 30, "attempts_allowed": 1, **shown}
        self.quiz = self.api("post", "quizzes/", {"title": self.header("quiz"), "slots": slots, **settings})[
            "id"
        ]
        self.api("post", "questions/review/", {"status": "approved", "matching": {}})
        self.teacher.call("post", f"quizzes/{self.quiz}/publish/", {})
        work()
        self.teacher.api("post", f"quizzes/{self.quiz}/copies/", {"title": self.line("copy")})

    def _sittings(self):
        teacher, quiz = self.teacher, f"quizzes/{self.quiz}/"
        typed = {3: self.short("notanumber"), 4: self.line("typed"), 5: [self.line("filled"), "a"]}
        for person in (self.sitter, self.student):
            begun = person.api("post", f"{quiz}attempts/", {"code": self.short("code")})
            attempt = f"attempts/{begun['id']}/"
            wrong = ["x-key" in option["text"] for option in begun["questions"][0]["options"]].index(False)
            for position, value in (typed | {1: wrong, 8: self.lines("essay")}).items():
                person.api("put", f"{attempt}answers/{position}/", {"value": value})
        student = self.student
        student.api("post", f"{attempt}submit/")
        student.call("put", f"{attempt}answers/4/", {"value": self.line("late")})
        student.call("post", f"{attempt}reports/", {"position": 1, "text": self.lines("report")})
        for position in (1, 2):
            student.call(
                "post", f"{attempt}regrade-requests/", {"position": position, "text": self.lines("appeal")}
            )
        teacher.call("post", f"{attempt}regrade-requests/1/reply/", {"text": self.lines("reply")})
        teacher.api("put", f"{attempt}marks/2/", {"points": 1, "comment": self.lines("mark")})
        teacher.api("put", f"{attempt}score/", {"points": 1, "comment": self.lines("override")})
        essay = next(
            each for each in teacher.api("get", f"{quiz}marking/")["results"] if "x-essay" in each["text"]
        )
        teacher.call(
            "post", f"{quiz}marking/", {"id": essay["id"], "percent": 50, "comment": self.lines("ruling")}
        )
        regrade = {"question": self.questions[3], "action": "accept", "text": self.line("alsoright")}
        teacher.page(f"/{quiz}regrade/{self.questions[3]}/?{urlencode(regrade)}")
        teacher.api("post", f"{quiz}regrades/", regrade | {"reason": self.lines("reason")})
        self.paper = paper = Paper(self.course, self.quiz)
        entries = ["-", "-", "-", self.line("entry"), *"-" * 7]
        paper.type_in(self.short("nobody"), self.short("version"), self.short("unreadable"))
        paper.type_in(self.short("number"), paper.codes[0], *entries)
        header = ["student_number", "version", *(f"q{number}" for number in range(1, 12))]
        paper.upload(
            [header, [self.short("id"), paper.codes[0], *entries], [self.short("row"), "", *entries]]
        )

    def _grades(self):
        category = {"title": self.line("weighted"), "weight": 100, "takes": "exam"}
        self.api("put", "scheme/categories/", {"categories": [category]})
        self.api("put", "scheme/letters/", {"letters": [{"letter": self.short("letter"), "least": 0}]})
        person = self.course.person_path(self.sitter).split("/")[2]
        self.teacher.call("put", f"quizzes/{self.quiz}/excusals/{person}/", {"reason": self.line("excusal")})

    def _practice(self):
        keep_note(self.student, self._cards("ownfront"), f"{self.short('ownfile')}.csv")
        for course in self.student.api("get", "practice/")["results"]:
            practice = Practising(self.student, course["id"])
            practice.drill(2)
            practice.next(way="drill")
            practice.start_mock_exam()

    def _lms(self, lms):
        lms.described = {"https://purl.imsglobal.org/spec/lti-platform-configuration": {
            "product_family_code": self.short("platform")
        }}  # fmt: skip
        Client().get(
            lms.registration_url(field(self.teacher.post("/lti/", {"link": ""}).text, "shared-link"))
        )
        keys = {"keys": [key.public_jwk for key in published_keys()]}
        lms.fetch_tool_keys = lambda: keys
        lms.members["c1"] = [{"user_id": "bob", "name": self.line("member"), "roles": ["Learner"]}]
        claims = {CONTEXT: {"id": "c1", "title": self.line("context")}, "name": self.line("launcher")}
        tess = Visitor(lms, "tess", "Instructor", extra=claims)
        tess.choose({"connect": "", "code": field(self.teacher.page(f"{self.course.path}lms/"), "own-code")})
        lms.read_choice({"JWT": field(tess.choose({"add": "", "chosen": self.quiz}).text, "JWT")})
        claims[f"{LTI}resource_link"] = {"id": "1", "title": self.line("link")}
        tess.launch(custom=lms.chosen[0]["custom"])
        tess.launch(extra=claims | {f"{LTI}deployment_id": self.short("deployment")})
        work()
        lms.failing["members"] = (400, {"message": self.line("refusal")})
        self.api("post", "lms/roster/", {})
        work()


def as_csv(rows):
    csv.writer(text := StringIO()).writerows(rows)
    return text.getvalue()
