"""Invitations, confirmations and password resets, through a real mail server."""

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from quizsite.accounts.models import PersonalLink, User
from quizzes.models import Job, JobState
from tests.support import servers
from tests.support.accounts import PASSWORD, invitations, shown_link, sign_in, sign_up, upload_roster
from tests.support.people import Person, work

pytestmark = pytest.mark.django_db(transaction=True)

ROSTER = "Name,ID,Email\nZoë O'Ray,417,zoe@example.org\nAl Ng,418,unknown@example.org\nCy Cox,419,"


def mail(course, whom="new"):
    return course.teacher.post(f"{course.path}people/invite/", {"mail": whom})


def forgot(who):
    return Client().post("/password/forgotten/", {"who": who}, follow=True)


def test_a_worker_mails_each_student_once_and_names_those_refused(course, mailbox):
    upload_roster(course, ROSTER + "".join(f"\nS{n},{n + 500},s{n}@example.org" for n in range(25)))
    for _ in range(2):
        assert "Sending the invitations" in mail(course).text
    assert mailbox.unread.empty()
    work()
    Job.objects.update(state=JobState.WAITING)
    work()
    assert mailbox.unread.qsize() == 26
    first = mailbox.next()
    assert (first["Subject"], first["To"]) == ("Your place in Biology", "zoe@example.org")
    assert "Hello Zoë O'Ray," in first.get_content()
    assert "refused the invitations to: unknown@example.org" in course.teacher.page(f"{course.path}people/")
    mail(course)
    work()
    assert mailbox.unread.qsize() == 25
    mail(course, "all")
    work()
    assert mailbox.unread.qsize() == 51


def test_a_title_adds_no_header(teacher, mailbox):
    course = teacher.create_course("R&D\nBcc: other@example.org")
    upload_roster(course, ROSTER)
    mail(course)
    work()
    assert mailbox.next()["Subject"] == "Your place in R&D Bcc: other@example.org"


def test_a_mail_server_that_is_down_is_reported_and_the_mailing_can_be_repeated(course, mailbox, settings):
    upload_roster(course, ROSTER)
    settings.EMAIL_PORT = servers.free_port()
    mail(course)
    work()
    assert "could not be used" in course.teacher.page(f"{course.path}people/")
    settings.EMAIL_PORT = mailbox.port
    mail(course)
    work()
    assert mailbox.next()["To"] == "zoe@example.org"


def test_a_student_who_came_by_mail_resets_their_password_by_mail(course, mailbox):
    upload_roster(course, ROSTER)
    mail(course)
    work()
    signed_in = sign_up(mailbox.next_link("zoe@example.org"), "zoe", email="zoe@example.org").client
    assert (
        forgot("Zoe@Example.org").text.count("on its way") == forgot("nobody").text.count("on its way") == 1
    )
    link = mailbox.next_link("zoe@example.org")
    assert Client().post(link, {"password": "another quiet heron"}).status_code == 302
    assert [sign_in("zoe", each).status_code for each in (PASSWORD, "another quiet heron")] == [200, 302]
    assert [Client().get(link).status_code, signed_in.get("/").status_code] == [404, 302]


def test_an_invitation_never_gives_an_account_its_address(course, mailbox):
    upload_roster(course, ROSTER)
    mail(course)
    work()
    Person("owner", is_owner=True).post(mailbox.next_link("zoe@example.org"))
    sign_up(invitations(course)["418"], "al", email="unknown@example.org")
    assert not User.objects.filter(is_email_confirmed=True).exists()


def test_an_address_resets_a_password_only_while_it_is_confirmed(course, mailbox):
    zoe = sign_up(course.join_path, "zoe", email="zoe@example.org").client
    confirmation = mailbox.next_link("zoe@example.org")
    forgot("zoe")
    assert PersonalLink.objects.count() == 1
    assert course.teacher.post(confirmation).status_code == 404
    assert "is confirmed" in zoe.post(confirmation, follow=True).text
    forgot("zoe")
    reset = mailbox.next_link("zoe@example.org")

    change = {"name": "Zoë", "email": "new@example.org"}
    assert "present password" in zoe.post("/account/", change | {"password": "a guess"}).text
    assert Client().get(reset).status_code == 200
    zoe.post("/account/", change | {"password": PASSWORD})
    assert Client().get(reset).status_code == 404
    stale = mailbox.next_link("new@example.org")
    zoe.post("/account/", change | {"email": "third@example.org", "password": PASSWORD})
    assert zoe.post(stale).status_code == 409
    zoe.post(mailbox.next_link("third@example.org"))
    zoe.post("/account/", {"name": "Zoë Ray", "email": "third@example.org"})
    user = User.objects.get(username="zoe")
    assert (user.name, user.confirmed_email) == ("Zoë Ray", "third@example.org")


def test_a_mailbox_gets_five_resets_an_hour(mailbox):
    Person("zoe", email="zoe@example.org", is_email_confirmed=True)
    for _ in range(7):
        forgot("zoe")
    assert len({mailbox.next_link("zoe@example.org") for _ in range(5)}) == PersonalLink.objects.count() == 5


def test_a_student_is_told_of_a_reset_by_their_instructor(course, mailbox):
    zoe = course.enrol("zoe", email="zoe@example.org", is_email_confirmed=True)
    Client().post(shown_link(course.teacher.post(f"{course.person_path(zoe)}link/")), {"password": PASSWORD})
    assert "a link that teacher made" in mailbox.next().get_content()


def test_without_mail_the_pages_say_what_to_do(course):
    assert "Ask your instructor" in forgot("teacher").text
    assert "sends no mail" in upload_roster(course, ROSTER).text
    assert mail(course).status_code == 409


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("smtp+tls://me%40example.org:a%3Ab@127.0.0.1", "587 True False me@example.org a:b"),
        ("smtp+ssl://me%40example.org:c@127.0.0.1:2465", "2465 False True me@example.org c"),
        ("smtp://127.0.0.1", "set EMAIL_FROM"),
        ("127.0.0.1:25", "EMAIL_URL must look like"),
    ],
)
def test_the_setting(site, url, expected):
    site.env["EMAIL_URL"] = url
    names = "s.EMAIL_PORT, s.EMAIL_USE_TLS, s.EMAIL_USE_SSL, s.DEFAULT_FROM_EMAIL, s.EMAIL_HOST_PASSWORD"
    done = site.run(
        "shell", "--no-imports", "-c", f"from quizsite import settings as s; print({names})", check=False
    )
    assert expected in done.stdout + done.stderr
    assert "Traceback" not in done.stderr


def test_the_operator_can_try_the_settings(mailbox):
    call_command("sendtestemail", "al@example.org")
    assert mailbox.next()["Subject"] == "A test from Quizsite"
    with pytest.raises(CommandError, match="No such user"):
        call_command("sendtestemail", "unknown@example.org")
