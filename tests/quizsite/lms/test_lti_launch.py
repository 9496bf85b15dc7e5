import subprocess
import sys
import time
from datetime import timedelta

import jwt
import pytest
from django.test import Client
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from quizsite.accounts.models import User
from quizsite.accounts.services.passwords import may_reset
from quizsite.accounts.services.tokens import issue_tokens
from quizsite.lms.lti import claims
from quizsite.lms.models import Platform
from quizzes.models import Course, Membership, Quiz
from quizzes.refusal import Refusal
from tests.support.lms import GRADES, LTI, ROLE, Visitor, field, key_pair
from tests.support.paper import Paper
from tests.support.people import Person

ANYWHERE = "http://purl.imsglobal.org/vocab/lis/v2/institution/person#"


def members():
    rows = Membership.objects.exclude(lms_subject="")
    return set(rows.values_list("course__title", "lms_subject", "role"))


def changed(form, key="first", algorithm="RS256", **changes):
    held = jwt.decode(form["id_token"], options={"verify_signature": False})
    secret = {"RS256": key_pair(key)[0], "HS256": "a shared secret of 32 characters", "none": None}[algorithm]
    return form | {"id_token": jwt.encode(held | changes, secret, algorithm)}


def assert_refused(visitor, response, words):
    assert (response.status_code, words in response.text) == (403, True), response.text
    assert "_auth_user_id" not in visitor.browser.session


def test_a_launch_makes_the_course_the_user_and_the_role_once(lms):
    for _time in range(2):
        assert "Course c1" in Visitor(lms, "ann").launch().text
        assert "New quiz" in Visitor(lms, "tess", "Instructor").launch().text
    Visitor(lms, "tess", course="c2").launch()
    assert members() == {
        ("Course c1", "ann", "student"),
        ("Course c1", "tess", "instructor"),
        ("Course c2", "tess", "student"),
    }
    assert User.objects.filter(username__startswith="lms-", can_teach=False).count() == 2
    assert not Course.objects.filter(joins_by_link=True).exists()


@pytest.mark.parametrize(
    ("roles", "role"),
    [
        ([f"{ANYWHERE}Instructor", f"{ANYWHERE}Administrator", f"{ROLE}Learner"], "student"),
        ([f"{ROLE}Instructor", f"{ROLE[:-1]}/Instructor#TeachingAssistant"], "assistant"),
        (["Instructor", "Learner"], "instructor"),
        ([f"{ROLE[:-1]}/Learner#Instructor"], "student"),
        ([f"{ROLE}Mentor", f"{ANYWHERE}Administrator"], None),
        ([], None),
    ],
)
def test_only_a_role_in_the_course_counts(roles, role):
    assert claims.role_in(roles) == role


def test_the_role_follows_the_lms_and_someone_without_one_stays_out(lms):
    tess = Visitor(lms, "tess", "Instructor")
    tess.launch()
    tess.launch(role="Learner")
    parent = Visitor(lms, "pat", "Mentor")
    assert_refused(parent, parent.launch(), "neither a student nor a teacher")
    assert members() == {("Course c1", "tess", "student")}


def test_a_user_is_never_found_by_address_or_name_and_cannot_be_reset(lms, course, place):
    local = course.enrol("ann", email="ann@school.example", is_email_confirmed=True)
    placed = place()
    launched = placed.ann.launch().context["user"]
    assert launched != local.user
    assert not may_reset(course.teacher.user, launched)
    member = Membership.objects.get(user=launched)
    assert course.teacher.post(f"/people/{member.pk}/link/").status_code == 403
    assert placed.tess.launch().context["user"].memberships.count() == 1


def test_the_same_ids_in_another_deployment_are_another_course(lms):
    Platform.objects.update(deployments=["1", "2"])
    Visitor(lms, "ann").launch()
    Visitor(lms, "eve", "Instructor").launch(extra={f"{LTI}deployment_id": "2"})
    assert Membership.objects.values("course").distinct().count() == 2


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"key": "other"}, "signature"),
        ({"algorithm": "none"}, "signature"),
        ({"algorithm": "HS256"}, "signature"),
        ({"aud": "another"}, "another tool"),
        ({"aud": ["client-1", "another"], "azp": "another"}, "another tool"),
        ({"iss": "https://elsewhere.example"}, "another LMS"),
        ({"nonce": "other"}, "did not begin here"),
        ({"exp": 1_000_000}, "expired"),
        ({"exp": None}, "expired"),
        ({"iat": 10**11}, "clocks"),
        ({f"{LTI}deployment_id": "9"}, "deployment “9”"),
    ],
)
def test_a_wrong_launch_is_refused(lms, changes, words):
    ann = Visitor(lms, "ann")
    assert_refused(ann, ann.post("/lti/launch/", changed(ann.message(), **changes)), words)
    assert not members()


def test_a_launch_works_once_and_only_soon(lms, monkeypatch):
    ann = Visitor(lms, "ann")
    form, late = ann.message(), ann.message()
    ticket = ann.browser.post("/lti/launch/", form)["Location"]
    cookies = {name: each.value for name, each in ann.browser.cookies.items()}
    assert ann.browser.get(ticket).status_code == 302
    again = Visitor(lms, "ann")
    again.browser.cookies.load(cookies)
    assert_refused(again, again.post("/lti/launch/", form), "used already")
    assert_refused(again, again.browser.get(ticket), "used already")
    later = timezone.now() + timedelta(minutes=11)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert_refused(again, again.post("/lti/launch/", changed(late, exp=time.time() + 3600)), "expired")


def test_a_launch_signs_in_only_the_browser_that_began_it(lms):
    began, other = Visitor(lms, "ann"), Visitor(lms, "bob")
    ticket = other.browser.post("/lti/launch/", began.message())["Location"]
    assert_refused(other, other.browser.get(ticket), "another browser")
    assert_refused(began, began.browser.get(ticket), "used already")


def test_an_lms_that_is_unknown_or_turned_off_is_refused(lms):
    ann = Visitor(lms, "ann")
    for query in ({"iss": "https://elsewhere.example"}, {"iss": lms.url, "client_id": "x"}, {"iss": "\0"}):
        assert_refused(ann, ann.post("/lti/login/", query | {"login_hint": "1"}), "not registered")
    form = ann.message()
    Platform.objects.update(is_active=False)
    assert_refused(ann, ann.post("/lti/launch/", form), "turned off")


@pytest.mark.parametrize("token", ["", "a.b", "a.b.c", "W10.W10.", "é.é.é", "e30.e30.", "." * 9])
def test_a_token_that_is_none_is_refused(lms, token):
    ann = Visitor(lms, "ann")
    assert_refused(ann, ann.post("/lti/launch/", ann.message() | {"id_token": token}), "signature")


def test_the_owner_accepts_a_deployment_that_was_refused(lms, owner):
    ann = Visitor(lms, "ann", extra={f"{LTI}deployment_id": "7:abc"})
    ann.launch()
    assert "7:abc" in owner.page("/lti/")
    owner.post(f"/lti/platforms/{Platform.objects.get().pk}/", {"accept": "7:abc"})
    assert ann.launch().status_code == 200


def test_the_lms_can_change_its_key_and_launches_go_on_while_its_key_set_is_down(lms):
    ann, long_ago = Visitor(lms, "ann"), timezone.now() - timedelta(days=1)
    ann.launch()
    lms.use_key("other")
    Platform.objects.update(keys_asked_at=timezone.now() - timedelta(seconds=5))
    assert ann.launch().status_code == 200
    lms.failing["keys"] = (503, {})
    Platform.objects.update(keys_asked_at=long_ago)
    assert ann.launch().status_code == 200


def test_in_a_frame_the_login_hands_over_and_sets_no_cookie(lms):
    page = Client().get(lms.login_url("ann"), headers={"Sec-Fetch-Dest": "iframe"})
    assert 'target="_blank"' in page.text
    assert "frame-ancestors *" in page["Content-Security-Policy"]
    assert not page.cookies
    assert not page.has_header("X-Frame-Options")
    home = Visitor(lms, "ann").launch()
    assert "frame-ancestors 'none'" in home["Content-Security-Policy"]
    assert home.client.cookies["sessionid"]["samesite"] == "Lax"


def test_launching_again_leaves_an_open_exam_able_to_save(place):
    placed = place()
    placed.ann.launch()
    before = {name: placed.ann.browser.cookies[name].value for name in ("csrftoken", "sessionid")}
    placed.ann.launch()
    assert before == {name: placed.ann.browser.cookies[name].value for name in before}


def test_a_placed_quiz_has_no_other_way_in_until_the_instructor_allows_one(course, student, place):
    placed = place()
    quiz, paper = placed.quiz, Paper(course, placed.quiz)
    launched = placed.ann.launch(link="front page", custom=None).context["user"]
    program = Client(headers={"Authorization": f"Bearer {issue_tokens([launched])[0]}"})
    for refusal in (
        student.post(f"/quizzes/{quiz}/start/"),
        student.call("post", f"quizzes/{quiz}/attempts/"),
        placed.ann.post(f"/quizzes/{quiz}/start/"),
        program.post(f"/api/v1/quizzes/{quiz}/attempts/"),
    ):
        assert "open its link" in refusal.text
    assert "only through the LMS" in paper.type_in("student", paper.codes[0], "-", "0.67").text
    assert not Quiz.objects.get().attempts.exists()
    placed.ann.sit(quiz)
    course.teacher.post(placed.path, {"way_in": "any"})
    placed.bob.launch(link="another link")
    assert student.start(quiz).questions


def test_a_student_whom_the_instructor_dropped_stays_out(course, place):
    placed = place()
    member = Membership.objects.get(user=placed.ann.launch().context["user"])
    course.teacher.post(f"/people/{member.pk}/", {"remove": ""})
    assert "You were dropped" in placed.ann.launch().text
    course.teacher.post(f"/people/{member.pk}/", {"enrol": ""})
    assert "Start" in placed.ann.launch().text


def test_the_choice_goes_back_signed_with_a_column_for_each_quiz(lms, course, place):
    placed = place(title="Cells", points=1.25)
    moodle = {f"{LTI}tool_platform": {"product_family_code": "moodle"}}
    page = placed.tess.choose({"add": "", "chosen": [placed.quiz, "course"]}, extra=moodle)
    answer = lms.read_choice({"JWT": field(page.text, "JWT")})
    assert (answer["iss"], answer["aud"], answer[f"{LTI}deployment_id"]) == ("client-1", lms.url, "1")
    assert answer["https://purl.imsglobal.org/spec/lti-dl/claim/data"] == "opaque"
    assert [each.get("lineItem") for each in lms.chosen] == [{"label": "Cells", "scoreMaximum": 3}, None]


def test_choosing_is_for_instructors_and_for_their_own_quizzes(lms, place):
    placed = place()
    assert placed.ann.launch(choosing=True).status_code == 403
    eve = Visitor(lms, "eve", "Instructor", course="c2")
    assert "Choose what to add" in eve.choose({"add": "", "chosen": placed.quiz}).text
    chooser = eve.launch(choosing=True)
    assert f"frame-ancestors {lms.url}" in chooser["Content-Security-Policy"]
    form = {"ticket": field(chooser.text, "ticket")}
    assert_refused(eve, eve.browser.get(f"/lti/enter/{form['ticket']}/"), "expired")
    for origin, status in (("http://elsewhere.example", 403), ("http://localhost", 302)):
        assert eve.browser.post("/lti/choice/open/", form, headers={"Origin": origin}).status_code == status


def test_a_connection_code_works_once(lms, course):
    code = field(course.teacher.page(f"{course.path}lms/"), "own-code")
    assert "Biology" in Visitor(lms, "tess", "Instructor").choose({"connect": "", "code": code}).text
    eve = Visitor(lms, "eve", "Instructor", course="c2")
    assert "was used" in eve.choose({"connect": "", "code": code}).text
    assert "not a connection code" in eve.choose({"connect": "", "code": code[:-1]}).text
    assert members() == {("Biology", "tess", "instructor"), ("Course c2", "eve", "instructor")}
    assert not Course.objects.filter(title="Course c1").exists()


def test_a_link_made_without_choosing_can_be_given_a_quiz(course, place):
    placed = place()
    link = placed.tess.launch(link="plain", custom=None).context["course"].lms_context.links.get()
    placed.tess.post(f"{course.path}lms/", {"link": link.pk, "quiz": placed.quiz})
    placed.ann.sit(placed.quiz, link="plain", custom=None)


def test_nobody_signs_up_with_a_name_kept_for_the_lms(course):
    page = Client().post(course.join_path, {"username": "LMS-1", "password": "tidy-lantern-42"})
    assert "kept for users of an LMS" in page.text
    assert Person("lms-2").user.is_from_lms


_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5) | st.just("http://[") | st.just("\0"),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["id", "title", "scope", "lineitem", "quiz"]), inner, max_size=3)
    ),
    max_leaves=5,
)
_NAMES = ["sub", "name", "email", GRADES, *(LTI + each for each in ("context", "roles", "custom", "lis"))]


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.dictionaries(st.sampled_from(_NAMES), _VALUES))
def test_any_claims_are_read_or_refused(odd):
    usual = {"sub": 2, f"{LTI}version": "1.3.0", f"{LTI}message_type": claims.OPEN_LINK}
    try:
        message = claims.read_message(
            usual | {f"{LTI}context": {"id": 3}, f"{LTI}resource_link": {"id": 4}} | odd
        )
    except Refusal:
        assert odd.keys() & {"sub", f"{LTI}context"}
    else:
        assert message.link_id == "4"
        assert "\\x00" not in repr(message)


def test_the_web_process_loads_no_cryptography_until_it_is_needed(tmp_path):
    script = (
        "import sys, quizsite.wsgi, quizsite.urls;"
        "print(sorted({'joserfc', 'cryptography', 'quizsite.lms.lti.client'} & sys.modules.keys()))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], env={"QUIZSITE_DATA": str(tmp_path)}, capture_output=True
    )
    assert done.stdout.strip() == b"[]", done.stderr
