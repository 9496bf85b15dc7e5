"""Whoever guesses is stopped, and the room that shares their address is not."""

import time
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.test import Client
from django.utils import timezone

from tests.support.accounts import PASSWORD, invitations, shown_link, sign_in, sign_up, upload_roster
from tests.support.people import Person


@pytest.fixture
def first(course):
    """A browser that is signed in."""
    sign_up(course.join_path, "second")
    return sign_up(course.join_path, "first").client


def test_guessing_locks_one_name_at_one_address_for_five_minutes(first):
    for number, spelling in enumerate(["first", "First", "FIRST", "ｆirst"] * 2):
        guess = {"username": spelling, "password": "a guess"}
        Client().post("/sign-in/", guess, headers={"User-Agent": f"Browser {number}"})
    assert sign_in("first", PASSWORD).status_code == 429
    assert sign_in("second", PASSWORD).status_code == 302
    assert first.get("/").status_code == 200
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=6))
    assert sign_in("first", PASSWORD).status_code == 302


def test_a_guesser_elsewhere_does_not_lock_a_student_out(first):
    assert [sign_in("first", "a guess", address="127.0.0.2").status_code for _ in range(9)][-1] == 429
    assert sign_in("first", PASSWORD).status_code == 302


def test_a_room_full_of_typing_errors_locks_nobody_out(first):
    for number in range(60):
        assert sign_in(f"student{number % 20}", "a slip").status_code == 200
    assert sign_in("first", PASSWORD).status_code == 302


@pytest.mark.parametrize(
    ("path", "field", "rest"),
    [
        (
            "/password/",
            "old_password",
            dict.fromkeys(["new_password1", "new_password2"], "taken over at last"),
        ),
        ("/account/", "password", {"email": "other@example.org"}),
    ],
)
def test_guesses_at_a_computer_left_signed_in_are_counted_too(first, path, field, rest):
    for _ in range(8):
        first.post(path, {field: "a guess"} | rest)
    assert first.post(path, {field: PASSWORD} | rest).status_code == 429
    assert "other@" not in first.get("/account/").text
    assert sign_in("first", PASSWORD, address="127.0.0.2").status_code == 302


def test_guessing_join_codes_pauses_that_account_alone(course, monkeypatch):
    guesser, neighbour, link = Person("guesser"), Person("neighbour"), course.join_path
    for guess in range(5):
        assert guesser.browser.get(f"/join/{guess}/").status_code == 404
        assert guesser.call("post", "courses/join/", {"code": str(guess)}).status_code == 400
    assert guesser.post(link).status_code == 429
    assert guesser.call("post", "courses/join/", {"code": link}).status_code == 429
    assert neighbour.call("post", "courses/join/", {"code": link}).status_code == 200
    later = time.time() + 121
    monkeypatch.setattr(time, "time", lambda: later)
    assert guesser.call("post", "courses/join/", {"code": link}).status_code == 200


def test_a_stranger_who_guesses_join_codes_does_not_keep_the_room_from_joining(course):
    assert [Client().get(f"/join/{guess}/").status_code for guess in range(11)] == [404] * 10 + [429]
    assert "You have joined" in sign_up(course.join_path, "newcomer").text


def test_wrong_personal_links_keep_nobody_from_using_theirs(course, student):
    upload_roster(course, "Name,Student number\nAda Byron,1\n")
    reset = shown_link(course.teacher.post(f"{course.person_path(student)}link/"))
    for link in (invitations(course)["1"], reset):
        start, secret = link.rstrip("/").rsplit("/", 1)
        assert len(secret) >= 32
        assert {Client().get(f"{start}/{secret[:-1]}{guess:02}/").status_code for guess in range(20)} == {404}
        assert Client().get(link).status_code == 200
