"""Every page and API path, tried by each kind of user. A new path needs a rule here."""

import re

import pytest
from django.db import transaction
from django.test import Client
from django.utils import timezone

from grading.models import Outage
from quizsite.accounts.models import Invitation, LinkPurpose
from quizsite.accounts.services.invitations import invite
from quizsite.accounts.services.links import make_links
from quizsite.lms.lti.services.platforms import new_registration_link
from quizsite.lms.models import Context, Platform
from quizzes.models import Concept, Group, Job, Membership, Note, Picture, Variant
from tests.support.notes import CELLS_FILE
from tests.support.paper import Paper
from tests.support.people import CAPITAL, Person
from tests.support.practising import Practising
from tests.support.routes import routes
from tests.support.webhooks import webhook_ids

MEMBERS = {"classmate", "student", "assistant", "teacher"}
# Another course's student and its instructor, and the site's owner.
OUTSIDERS = {"outsider", "colleague", "owner"}
SIGNED_IN = MEMBERS | OUTSIDERS | {"dropped"}
EVERYONE = SIGNED_IN | {"anonymous"}
STAFF = {"assistant", "teacher"}
TEACHER = {"teacher"}
TEACHING = {"teacher", "colleague", "owner"}
SITTER = {"student"}
PRACTISING = {"classmate"}
OWNER = {"owner"}

RULES = {
    "": {"get": SIGNED_IN},
    "sample/": {"post": TEACHING},
    "sample/practice/": {"post": TEACHING},
    "courses/course_id/practice/": {"get": MEMBERS},
    "courses/course_id/practice/next/": {"post": MEMBERS},
    "courses/course_id/practice/mock-exam/": {"post": MEMBERS},
    "mock-exams/mock_exam_id/": {"get": PRACTISING, "post": PRACTISING},
    "exercises/exercise_id/": {"get": PRACTISING, "post": PRACTISING},
    **{
        f"exercises/exercise_id/{verb}/": {"post": PRACTISING}
        for verb in ("another", "verdict", "drop", "report")
    },
    "own-notes/": {"get": SIGNED_IN, "post": SIGNED_IN},
    "own-notes/restore/": {"post": SIGNED_IN},
    "own-notes/own_note_id/": {"get": PRACTISING},
    "own-notes/own_note_id/delete/": {"post": PRACTISING},
    "api/v1/practice/": {"get": SIGNED_IN},
    "api/v1/courses/course_id/practice/next/": {"post": MEMBERS},
    "api/v1/courses/course_id/mastery/": {"get": MEMBERS},
    "api/v1/exercises/exercise_id/": {"get": PRACTISING},
    **{
        f"api/v1/exercises/exercise_id/{verb}/": {"post": PRACTISING}
        for verb in ("answer", "another", "verdict")
    },
    "sign-in/": {"get": EVERYONE},
    "sign-out/": {"post": SIGNED_IN},
    "password/": {"get": SIGNED_IN},
    "password/forgotten/": {"get": EVERYONE, "post": EVERYONE},
    "password/reset/secret/": {"get": EVERYONE},
    "account/": {"get": SIGNED_IN, "post": SIGNED_IN},
    "account/tokens/": {"get": SIGNED_IN, "post": SIGNED_IN},
    "account/tokens/token_id/revoke/": {"post": {"student"}},
    "account/confirm/secret/": {"get": {"student"}},
    "claim/secret/": {"get": EVERYONE},
    "invitation/secret/": {"get": EVERYONE},
    "join/code/": {"get": EVERYONE},
    "instructors/": {"get": OWNER, "post": OWNER},
    "instructors/invitations/invitation_id/withdraw/": {"post": OWNER},
    "lti/": {"get": OWNER, "post": OWNER},
    "lti/platforms/new/": {"get": OWNER, "post": OWNER},
    "lti/platforms/platform_id/": {"get": OWNER, "post": OWNER},
    **{
        f"lti/{name}/": {"get": EVERYONE} for name in ("jwks", "login", "launch", "choose", "register/secret")
    },
    "lti/enter/ticket/": {"get": set()},
    "lti/choice/": {"post": set()},
    "lti/choice/open/": {"post": set()},
    "lti/links/link_id/": {"get": MEMBERS},
    "courses/course_id/lms/": {"get": STAFF, "post": TEACHER},
    "quizzes/quiz_id/lms/": {"get": STAFF, "post": TEACHER},
    "api/v1/courses/course_id/lms/": {"get": STAFF},
    "api/v1/courses/course_id/lms/roster/": {"post": TEACHER},
    "api/v1/courses/course_id/lms/students/": {"post": TEACHER},
    "api/v1/quizzes/quiz_id/lms/": {"get": STAFF, "patch": TEACHER},
    "api/v1/quizzes/quiz_id/lms/scores/": {"get": STAFF},
    "api/v1/quizzes/quiz_id/lms/resend/": {"post": TEACHER},
    "courses/new/": {"get": SIGNED_IN, "post": TEACHING},
    "courses/course_id/": {"get": MEMBERS},
    "courses/course_id/settings/": {"get": TEACHER, "post": TEACHER},
    "courses/course_id/webhooks/": {"get": TEACHER, "post": TEACHER},
    "webhooks/webhook_id/": {"get": TEACHER, "post": TEACHER},
    "api/v1/courses/course_id/webhooks/": {"get": TEACHER, "post": TEACHER},
    "api/v1/webhooks/webhook_id/": {"get": TEACHER, "patch": TEACHER, "delete": TEACHER},
    "api/v1/webhooks/webhook_id/deliveries/": {"get": TEACHER},
    **{
        f"api/v1/webhooks/webhook_id/{verb}/": {"post": TEACHER}
        for verb in ("new-secret", "test", "resend", "deliveries/delivery_id/resend")
    },
    "courses/course_id/people/": {"get": STAFF},
    "courses/course_id/people/roster/": {"get": TEACHER, "post": TEACHER},
    "courses/course_id/people/add/": {"get": TEACHER, "post": TEACHER},
    "courses/course_id/people/invite/": {"post": TEACHER},
    "courses/course_id/people/mailing/": {"get": TEACHER},
    "courses/course_id/people/new-link/": {"post": TEACHER},
    "courses/course_id/notes/": {"get": STAFF, "post": TEACHER},
    "courses/course_id/notes/progress/": {"get": STAFF},
    "courses/course_id/concepts/": {"get": STAFF},
    "courses/course_id/questions/": {"get": STAFF, "post": TEACHER},
    "courses/course_id/quizzes/new/": {"get": TEACHER, "post": TEACHER},
    "courses/course_id/scores/": {"get": STAFF},
    "courses/course_id/scores.csv": {"get": STAFF},
    "courses/course_id/scores.xlsx": {"get": STAFF},
    "courses/course_id/scores/topics/": {"get": STAFF},
    "courses/course_id/scores/behind/": {"get": STAFF},
    "courses/course_id/scores/scheme/": {"get": TEACHER, "post": TEACHER},
    "courses/course_id/scores/students/user_id/": {"get": STAFF, "post": TEACHER},
    "courses/course_id/grades/": {"get": MEMBERS},
    "courses/course_id/calculations/": {"get": STAFF, "post": TEACHER},
    "courses/course_id/calculations/new/": {"get": TEACHER, "post": TEACHER},
    "courses/course_id/calculations/name/": {"get": STAFF},
    "questions/question_id/marking/": {"get": TEACHER, "post": TEACHER},
    "questions/question_id/formulas/": {"get": TEACHER, "post": TEACHER},
    "courses/course_id/banks/": {"get": STAFF, "post": TEACHER},
    "banks/bank_id/": {"get": STAFF},
    "courses/course_id/export/": {"get": STAFF},
    "courses/course_id/library/": {"get": TEACHER, "post": TEACHER},
    "courses/course_id/questions/new/": {"get": TEACHER, "post": TEACHER},
    "questions/question_id/edit/": {"get": TEACHER, "post": TEACHER},
    "quizzes/quiz_id/marking/": {"get": STAFF, "post": STAFF},
    "attempts/attempt_id/report/position/": {"post": SITTER},
    "quizzes/quiz_id/paper/": {"get": STAFF, "post": TEACHER},
    "quizzes/quiz_id/paper/printing_id/files/kind/": {"get": STAFF},
    "quizzes/quiz_id/paper/printing_id/again/": {"post": TEACHER},
    "quizzes/quiz_id/paper/sheets/new/": {"get": STAFF, "post": STAFF},
    "quizzes/quiz_id/paper/sheets/sheet_id/": {"get": STAFF, "post": STAFF},
    "quizzes/quiz_id/paper/sheets/sheet_id/take-back/": {"post": TEACHER},
    "quizzes/quiz_id/paper/sheets/upload/": {"get": STAFF, "post": STAFF},
    "quizzes/quiz_id/paper/sheets/template/": {"get": STAFF},
    "people/membership_id/link/": {"post": TEACHER},
    "attempts/attempt_id/reply/position/": {"post": STAFF},
    "attempts/attempt_id/mark/position/": {"post": STAFF},
    "attempts/attempt_id/override/": {"post": TEACHER},
    "attempts/attempt_id/timeline/": {"get": STAFF, "post": TEACHER},
    "attempts/attempt_id/state/": {"get": SITTER},
    "attempts/attempt_id/flags/position/": {"put": SITTER},
    "quizzes/quiz_id/watch/": {"get": STAFF, "post": TEACHER},
    "quizzes/quiz_id/regrade/": {"get": STAFF},
    "quizzes/quiz_id/regrade/question_id/": {"get": TEACHER, "post": TEACHER},
    "people/membership_id/": {"get": TEACHER, "post": TEACHER},
    "notes/note_id/": {"get": STAFF, "post": TEACHER},
    "courses/course_id/notes/approve/": {"post": TEACHER},
    "pictures/digest": {"get": STAFF},
    "api/v1/pictures/digest": {"get": STAFF},
    "notes/note_id/delete/": {"post": TEACHER},
    "concepts/concept_id/": {"get": STAFF, "post": TEACHER},
    "concepts/concept_id/settle/": {"post": TEACHER},
    "questions/question_id/review/": {"post": TEACHER},
    "quizzes/quiz_id/": {"get": MEMBERS},
    "quizzes/quiz_id/report/": {"get": STAFF},
    "quizzes/quiz_id/report/question_id/": {"get": STAFF},
    "quizzes/quiz_id/report/draws/": {"get": STAFF},
    "quizzes/quiz_id/follow-up/": {"post": TEACHER},
    "api/v1/quizzes/quiz_id/report/": {"get": STAFF},
    "quizzes/quiz_id/start/": {"post": MEMBERS},
    "courses/course_id/copy/": {"get": TEACHER, "post": TEACHER},
    "quizzes/quiz_id/copy/": {"get": TEACHER, "post": TEACHER},
    "courses/course_id/groups/": {"get": STAFF, "post": TEACHER},
    "groups/group_id/": {"get": STAFF, "post": TEACHER},
    "courses/course_id/accommodations/": {"get": STAFF},
    "courses/course_id/accommodation/": {"get": STAFF, "post": TEACHER},
    "quizzes/quiz_id/accommodations/": {"get": STAFF},
    "quizzes/quiz_id/preview/": {"post": STAFF},
    "quizzes/quiz_id/edit/": {"get": TEACHER, "post": TEACHER},
    **{
        f"quizzes/quiz_id/{verb}/": {"post": TEACHER}
        for verb in ("publish", "close", "reopen", "release", "delete")
    },
    "attempts/attempt_id/": {"get": SITTER | STAFF},
    "attempts/attempt_id/answers/position/": {"put": SITTER},
    "attempts/attempt_id/submit/": {"post": SITTER},
    "api/": {"get": EVERYONE},
    "api/v1/schema/": {"get": EVERYONE},
    "api/v1/courses/": {"get": SIGNED_IN, "post": TEACHING},
    "api/v1/courses/course_id/notes/": {"get": STAFF, "post": TEACHER},
    "api/v1/me/": {"get": SIGNED_IN, "patch": SIGNED_IN},
    "api/v1/courses/join/": {"post": SIGNED_IN},
    "api/v1/courses/course_id/": {"get": MEMBERS, "patch": TEACHER},
    "api/v1/courses/course_id/library/": {"get": TEACHER, "post": TEACHER},
    **{
        f"api/v1/courses/course_id/{verb}/": {"get": STAFF}
        for verb in (
            "topics",
            "jobs",
            "reports",
            "attempts",
            "excusals",
            "gradebook/topics",
            "gradebook/behind",
            "calculations/name",
        )
    },
    **{
        f"api/v1/courses/course_id/{verb}/": {"get": MEMBERS}
        for verb in ("standings", "grades", "practice/mistakes")
    },
    **{
        f"api/v1/courses/course_id/{verb}/": {"post": TEACHER}
        for verb in (
            "copies",
            "formulas",
            "formulas/trial",
            "questions/review",
            "quizzes/proposal",
            "groups/assign",
            "roster",
            "invitations",
            "invitations/mail",
        )
    },
    "api/v1/courses/course_id/calculations/": {"get": STAFF, "post": TEACHER},
    "api/v1/courses/course_id/groups/": {"get": STAFF, "post": TEACHER},
    "api/v1/courses/course_id/people/": {"get": STAFF, "post": TEACHER},
    "api/v1/courses/course_id/calculations/name/check/": {"post": STAFF},
    "api/v1/courses/course_id/join-link/": {"get": STAFF, "post": TEACHER, "delete": TEACHER},
    "api/v1/courses/course_id/accommodations/": {"get": STAFF, "put": TEACHER},
    "api/v1/courses/course_id/scheme/": {"get": TEACHER, "patch": TEACHER},
    "api/v1/courses/course_id/scheme/categories/": {"put": TEACHER},
    "api/v1/courses/course_id/scheme/letters/": {"put": TEACHER},
    "api/v1/courses/course_id/practice/mock-exams/": {"get": MEMBERS, "post": MEMBERS},
    "api/v1/notes/note_id/": {"get": STAFF, "delete": TEACHER},
    "api/v1/notes/note_id/approve/": {"post": TEACHER},
    "api/v1/notes/note_id/read-again/": {"post": TEACHER},
    "api/v1/concepts/concept_id/": {"get": STAFF, "patch": TEACHER},
    "api/v1/concepts/concept_id/fix/": {"post": TEACHER},
    "api/v1/questions/question_id/": {"get": STAFF, "put": TEACHER, "patch": TEACHER},
    "api/v1/questions/question_id/swap/": {"post": TEACHER},
    "api/v1/questions/question_id/regenerate/": {"post": TEACHER},
    "api/v1/questions/question_id/reports/": {"delete": TEACHER},
    "api/v1/questions/question_id/formulas/": {"get": TEACHER, "put": TEACHER},
    "api/v1/questions/question_id/marking/": {"put": TEACHER},
    "api/v1/groups/group_id/": {"patch": TEACHER, "delete": TEACHER},
    "api/v1/people/membership_id/": {"get": STAFF, "patch": TEACHER, "delete": TEACHER},
    "api/v1/people/membership_id/grades/": {"get": STAFF},
    "api/v1/quizzes/quiz_id/": {"get": MEMBERS, "patch": TEACHER, "delete": TEACHER},
    **{f"api/v1/people/membership_id/{verb}/": {"post": TEACHER} for verb in ("enrol", "place", "link")},
    **{
        f"api/v1/quizzes/quiz_id/{verb}/": {"post": TEACHER}
        for verb in (
            "publish",
            "close",
            "reopen",
            "release",
            "copies",
            "follow-up",
            "time",
            "outages/outage_id",
            "regrades/preview",
            "printings/printing_id/again",
        )
    },
    **{
        f"api/v1/quizzes/quiz_id/{verb}/": {"get": STAFF}
        for verb in (
            "readiness",
            "progress",
            "outages",
            "questions",
            "regrade-requests",
            "printings/printing_id/files/kind",
            "sheets/template",
        )
    },
    "api/v1/quizzes/quiz_id/preview/": {"post": STAFF},
    "api/v1/quizzes/quiz_id/marking/": {"get": STAFF, "post": STAFF},
    "api/v1/quizzes/quiz_id/regrades/": {"get": STAFF, "post": TEACHER},
    "api/v1/quizzes/quiz_id/placement/": {"put": TEACHER, "delete": TEACHER},
    "api/v1/quizzes/quiz_id/excusals/membership_id/": {"put": TEACHER, "delete": TEACHER},
    "api/v1/quizzes/quiz_id/printings/": {"get": STAFF, "post": TEACHER},
    "api/v1/quizzes/quiz_id/sheets/": {"get": STAFF, "post": STAFF},
    "api/v1/quizzes/quiz_id/sheets/upload/": {"post": STAFF},
    "api/v1/quizzes/quiz_id/sheets/sheet_id/": {"put": STAFF, "delete": TEACHER},
    "api/v1/attempts/attempt_id/flags/position/": {"put": SITTER, "delete": SITTER},
    "api/v1/attempts/attempt_id/timeline/": {"get": STAFF},
    "api/v1/attempts/attempt_id/late-saves/": {"get": SITTER | STAFF, "post": TEACHER},
    "api/v1/attempts/attempt_id/reports/": {"post": SITTER},
    "api/v1/attempts/attempt_id/regrade-requests/": {"get": SITTER | STAFF, "post": SITTER},
    "api/v1/attempts/attempt_id/regrade-requests/position/reply/": {"post": STAFF},
    "api/v1/attempts/attempt_id/time/": {"post": TEACHER},
    "api/v1/attempts/attempt_id/reopen/": {"post": TEACHER},
    "api/v1/attempts/attempt_id/end/": {"post": TEACHER},
    "api/v1/attempts/attempt_id/marks/position/": {"put": STAFF},
    "api/v1/attempts/attempt_id/score/": {"put": TEACHER},
    "api/v1/exercises/exercise_id/report/": {"post": PRACTISING},
    "api/v1/exercises/exercise_id/drop/": {"post": PRACTISING},
    "api/v1/mock-exams/mock_exam_id/": {"get": PRACTISING},
    "api/v1/mock-exams/mock_exam_id/answers/position/": {"put": PRACTISING},
    "api/v1/mock-exams/mock_exam_id/submit/": {"post": PRACTISING},
    "api/v1/own-notes/": {"get": SIGNED_IN, "post": SIGNED_IN},
    "api/v1/own-notes/restore/": {"post": SIGNED_IN},
    "api/v1/own-notes/own_note_id/": {"get": PRACTISING, "delete": PRACTISING},
    "api/v1/own-notes/own_note_id/cards/": {"get": PRACTISING},
    "api/v1/courses/course_id/banks/": {"post": TEACHER},
    "api/v1/banks/bank_id/": {"get": STAFF},
    "api/v1/courses/course_id/export/": {"get": STAFF},
    "api/v1/courses/course_id/concepts/": {"get": STAFF},
    "api/v1/courses/course_id/questions/": {"get": STAFF, "post": TEACHER},
    "api/v1/courses/course_id/quizzes/": {"get": MEMBERS, "post": TEACHER},
    "api/v1/courses/course_id/gradebook/": {"get": STAFF},
    "api/v1/questions/question_id/check/": {"post": STAFF},
    "api/v1/jobs/job_id/": {"get": STAFF},
    "api/v1/quizzes/quiz_id/attempts/": {"post": MEMBERS},
    "api/v1/attempts/attempt_id/": {"get": SITTER | STAFF},
    "api/v1/attempts/attempt_id/answers/position/": {"put": SITTER},
    "api/v1/attempts/attempt_id/submit/": {"post": SITTER},
}


def test_every_path_has_a_rule():
    assert set(routes()) == set(RULES)


def personal_links(course, student):
    course.teacher.post(f"{course.path}people/add/", {"name": "Listed"})
    stand_in, issuer = Membership.objects.get(listed_name="Listed").user, course.teacher.user
    return {
        "api/v1/people/membership_id/link/": f"/api/v1/people/{stand_in.memberships.get().pk}/link/",
        "claim/secret/": make_links(LinkPurpose.CLAIM_PLACE, [stand_in])[0],
        "password/reset/secret/": make_links(LinkPurpose.RESET_PASSWORD, [student.user], issuer=issuer)[0],
        "account/confirm/secret/": make_links(LinkPurpose.CONFIRM_EMAIL, [student.user])[0],
        "people/membership_id/link/": f"{course.person_path(student)}link/",
    }


def lms_ids(course):
    platform = Platform.objects.create(issuer="https://lms.example")
    link = Context.objects.create(platform=platform, course_id=course.id).links.create(key="elsewhere")
    return {"platform_id": platform.pk, "link_id": link.pk}


def request(person, method, path):
    """Its changes are undone, so that each request meets the same site."""
    in_api = path.startswith("/api/")
    client = Client() if person is None else person.program if in_api else person.browser
    body = None if method == "get" else {"title": "New", "value": 0, "at": 0}
    if path == "/api/v1/courses/" and body:
        body = {"title": "New"}
    as_json = {"content_type": "application/json"} if in_api or method == "put" else {}
    cookies = {name: morsel.value for name, morsel in client.cookies.items()}
    with transaction.atomic():
        response = getattr(client, method)(path, body, **as_json)
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.load(cookies)
    return response


def is_refused(response):
    sent_to_sign_in = response.get("Location", "").startswith("/sign-in/?next=")
    return response.status_code in (401, 403, 404) or sent_to_sign_in


def practice_ids(person):
    practice = Practising.own_notes(person, CELLS_FILE)
    return {
        "exercise_id": practice.next()["id"],
        "mock_exam_id": practice.start_mock_exam().context["mock_exam"].pk,
        "own_note_id": Note.objects.get(course=practice.id).pk,
    }


def furnish(course, student):
    """Returns the people, and for each rule its route, a path, a method and who is allowed."""
    course.upload(CELLS_FILE)
    quiz_id = course.publish({"choice-any": 2})
    elsewhere = Person("colleague", can_teach=True).create_course("Physics")
    people = {
        "anonymous": None,
        "outsider": elsewhere.enrol("outsider"),
        "colleague": elsewhere.teacher,
        "owner": Person("owner", can_teach=True, is_owner=True),
        "dropped": course.enrol("dropped", "assistant"),
        "classmate": course.enrol("classmate"),
        "student": student,
        "assistant": course.enrol("assistant", "assistant"),
        "teacher": course.teacher,
    }
    course.teacher.post(course.person_path(people["dropped"]), {"remove": ""})
    ids = {"course_id": course.id, "quiz_id": quiz_id, "attempt_id": student.start(quiz_id).id, "position": 1}
    ids |= {"secret": invite().split("/")[2], "code": course.join_path.split("/")[2]}
    for model in (Concept, Invitation, Job, Membership, Note):
        ids[f"{model.__name__.lower()}_id"] = model.objects.first().pk
    ids |= {"name": "recall", "question_id": course.write_calculation().context["question"].pk}
    ids["digest"] = Picture.objects.create(
        course_id=course.id, digest="0" * 64, media_type="image/png"
    ).digest
    ids["user_id"], ids["token_id"] = student.user.pk, student.user.tokens.first().pk
    ids |= Paper(course, quiz_id).ids_with_a_sheet_of("classmate")
    ids |= webhook_ids(course)
    ids["group_id"] = Group.objects.create(course_id=course.id, title="Lab").pk
    ids["outage_id"] = Outage.objects.create(began_at=timezone.now(), ended_at=timezone.now()).pk
    ids["bank_id"] = course.import_bank(b"Ice floats. {T}")["id"]
    other_questions = {
        "questions/question_id/edit/": course.write(CAPITAL)["id"],
        "quizzes/quiz_id/regrade/question_id/": Variant.objects.first().question_id,
    }
    ids |= practice_ids(people["classmate"])
    ids |= lms_ids(course)
    links = personal_links(course, student) | {"lti/register/secret/": new_registration_link()}
    rules = []
    for route, methods in RULES.items():
        these = ids | {"question_id": other_questions.get(route, ids["question_id"])}
        path = "/" + "/".join(str(these.get(part, part)) for part in route.split("/"))
        path = links.get(route, path)
        rules += [(route, path, method, allowed) for method, allowed in methods.items()]
    return people, rules


@pytest.mark.parametrize("who", sorted(EVERYONE))
def test_each_user_gets_in_only_where_the_rule_says(course, student, who):
    people, rules = furnish(course, student)
    for route, path, method, allowed in rules:
        response = request(people[who], method, path)
        refused = is_refused(response)
        assert refused == (who not in allowed), (method, route, response.status_code)
        assert response.status_code < 500
        if refused and who in OUTSIDERS and allowed and allowed != OWNER and allowed != TEACHING:
            assert response.status_code == 404, (method, route)
    for route, path in {route: path for route, path, _method, _allowed in rules}.items():
        if who not in set().union(*RULES[route].values()):
            for method in {"get", "post", "put"} - RULES[route].keys():
                response = request(people[who], method, path)
                assert is_refused(response) or response.status_code == 405, (method, route)


def test_ones_own_course_is_no_way_to_anothers_objects(course, student):
    people, rules = furnish(course, student)
    own = people["colleague"].create_course("Chemistry")
    ids = {"course_id": own.id, "quiz_id": own.small_quiz(), **webhook_ids(own)}
    Paper(own, ids["quiz_id"])
    tried = set()
    for route, path, method, _allowed in rules:
        named = re.findall(r"\w+_id", route)
        # An outage is the whole site's.
        if len(named) > 1 and "outage_id" not in named:
            mixed = re.sub(r"/\d+/", f"/{ids[named[0]]}/", path, count=1)
            assert request(people["colleague"], method, mixed).status_code == 404, (method, route)
            tried.add(named[1])
    assert tried >= {"user_id", "membership_id", "question_id", "printing_id", "sheet_id", "delivery_id"}


def test_every_operation_of_the_api_has_a_rule(db):
    for path, methods in Client().get("/api/v1/schema/").json()["paths"].items():
        assert set(methods) == set(RULES[path[1:].replace("{", "").replace("}", "")]), path


def test_the_limits_of_a_token_hold_on_every_path(course, student):
    people, rules = furnish(course, student)
    elsewhere = course.teacher.create_course("Chemistry")
    for route, path, method, allowed in rules:
        if not route.startswith("api/v1/") or not allowed or "anonymous" in allowed:
            continue
        person = people[next(who for who in ("teacher", "student", "classmate") if who in allowed)]

        def tried(person=person, method=method, path=path, **limits):
            person.user.tokens.update(
                **{"course_id": None, "is_read_only": False, "expires_at": None} | limits
            )
            return request(person, method, path)

        assert tried(expires_at=timezone.now()).status_code == 401, (method, route)
        assert (tried(is_read_only=True).status_code == 403) == (method != "get"), (method, route)
        outside = tried(course_id=elsewhere.id)
        if route in ("api/v1/courses/", "api/v1/practice/") and method == "get":
            assert {each["id"] for each in outside.json()["results"]} == {elsewhere.id}
        elif route != "api/v1/me/" or method != "get":
            assert outside.status_code in (403, 404), (method, route)
        if re.search("(course|quiz|attempt)_id", route) and route != "api/v1/courses/course_id/copies/":
            assert tried(course_id=course.id).status_code not in (401, 403, 404), (method, route)
