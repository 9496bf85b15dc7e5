from datetime import timedelta

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.utils import timezone

from quizsite import settings as real_settings
from quizsite.accounts.models import Invitation, User
from quizsite.accounts.services.invitations import invite_owner
from tests.support.accounts import PASSWORD, shown_link, sign_in, sign_up
from tests.support.people import Person

pytestmark = pytest.mark.django_db


def invitation_from(owner):
    return shown_link(owner.post("/instructors/"))


def test_the_first_owner_ends_every_owner_link():
    first, second = invite_owner(), invite_owner()
    assert "Try a sample quiz" in sign_up(first, "owner").text
    assert [sign_up(path, "other").status_code for path in (first, second)] == [404, 404]
    assert invite_owner() is None
    assert list(User.objects.values_list("username", "is_owner")) == [("owner", True)]


def test_an_invitation_makes_one_instructor():
    path = invitation_from(Person("owner", is_owner=True))
    sign_up(path, "colleague")
    assert sign_up(path, "another").status_code == 404
    assert list(User.objects.filter(can_teach=True).values_list("username", "is_owner")) == [
        ("colleague", False)
    ]


def test_an_invitation_can_be_taken_by_an_existing_account(student):
    student.post(invitation_from(Person("owner", is_owner=True)))
    assert student.api("post", "courses/", {"title": "Mine"})["title"] == "Mine"


def test_an_old_or_withdrawn_invitation_is_dead():
    owner = Person("owner", is_owner=True)
    old = invitation_from(owner)
    Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    withdrawn = invitation_from(owner)
    owner.post(f"/instructors/invitations/{Invitation.objects.latest('pk').pk}/withdraw/")
    assert [sign_up(path, "late").status_code for path in (old, withdrawn)] == [404, 404]


def test_a_refused_password_does_not_use_the_link_up():
    path = invite_owner()
    assert "too common" in sign_up(path, "owner", "password").text
    assert "Hello, owner" in sign_up(path, "owner").text


def test_the_join_link_makes_a_student_who_cannot_create_courses(course):
    assert "You have joined" in sign_up(course.join_path, "Newcomer").text
    assert [row["username"] for row in course.list("gradebook")] == ["newcomer"]
    assert not User.objects.get(username="newcomer").can_teach


@pytest.mark.parametrize(
    ("username", "cause"),
    [("TEACHER", "is taken"), ("demo-instructor", "demo course"), ("Roster-1", "for rosters")],
)
def test_some_user_names_cannot_be_had(course, username, cause):
    assert cause in sign_up(course.join_path, username).text


def test_a_replaced_join_link_admits_nobody(course):
    old = course.join_path
    course.teacher.post(f"{course.path}people/new-link/")
    assert sign_up(old, "late").status_code == 404
    assert sign_up(course.join_path, "late").status_code == 200


def test_an_instructor_who_opens_the_join_link_stays_one(course):
    course.teacher.post(course.join_path)
    assert "New quiz" in course.teacher.page(course.path)


def test_the_last_instructor_cannot_leave_or_step_down(course):
    path = course.person_path(course.teacher)
    assert [
        course.teacher.post(path, data).status_code for data in ({"remove": ""}, {"role": "student"})
    ] == [409, 409]


def test_signing_in_ignores_letter_case(course):
    sign_up(course.join_path, "newcomer")
    assert sign_in("Newcomer", PASSWORD).status_code == 302


def test_the_invite_page_warns_while_the_address_is_local(course, settings):
    path = f"{course.path}people/"
    assert (
        "Students cannot reach this site" in course.teacher.browser.get(path, HTTP_HOST="localhost:8000").text
    )
    settings.SITE_URL = "https://quiz.example.org"
    page = course.teacher.page(path)
    assert "cannot reach" not in page
    assert "https://quiz.example.org/join/" in page


def test_a_new_owner_reaches_a_question_with_one_button(teacher):
    pages = [teacher.post("/sample/") for _ in range(2)]
    assert pages[0].text.count('class="card question"') == 5
    assert pages[0].redirect_chain == pages[1].redirect_chain
    assert "Upload notes" in teacher.page("/")


def test_a_join_link_can_be_turned_off_and_made_anew(course):
    old = course.join_path
    assert "shared-link" not in course.teacher.post(f"{course.path}people/new-link/", {"end": ""}).text
    assert sign_up(old, "late").status_code == 404
    course.teacher.post(f"{course.path}people/new-link/")
    assert [sign_up(path, "late").status_code for path in (old, course.join_path)] == [404, 200]


def test_a_password_is_stored_as_argon2id_and_an_older_hash_is_replaced(settings):
    settings.PASSWORD_HASHERS = real_settings.PASSWORD_HASHERS
    user = User.objects.create(username="old", password=PBKDF2PasswordHasher().encode(PASSWORD, "salt", 1000))
    assert [sign_in("old", password).status_code for password in ("wrong", PASSWORD)] == [200, 302]
    user.refresh_from_db()
    assert user.password.startswith("argon2$argon2id$v=19$m=65536,t=3,")
