"""Uploading again, dropping, and claiming a place."""

from datetime import timedelta

import pytest
from django.utils import timezone

from grading.models import Attempt, Excusal, Mode
from quizsite.accounts.models import PersonalLink, User
from quizzes.models import Accommodation, Group, Membership
from tests.support.accounts import (
    invitations,
    listed,
    place,
    preview_roster,
    send_preview,
    shown_link,
    sign_up,
    upload_roster,
)
from tests.support.people import Person

HEADER = "Name,ID,Email,Section,Status\n"
ZOE, AL = "Zoë Müller,00417,zoe@example.org,A,\n", "Al Ng,20981,al@example.org,B,\n"


@pytest.fixture
def rostered(course):
    upload_roster(course, HEADER + ZOE + AL)
    return course


def on_paper(user, quiz_id, score):
    now = timezone.now()
    fields = {"number": 1, "started_at": now, "submitted_at": now, "score": score, "max_score": 2}
    Attempt.objects.create(quiz_id=quiz_id, user=user, mode=Mode.PAPER, **fields)


def scores(course):
    return {row["student_number"]: list(row["scores"].values()) for row in course.list("gradebook")}


def test_a_preview_stores_nothing_and_saving_it_twice_adds_once(course):
    preview = preview_roster(course, HEADER + ZOE)
    assert (User.objects.count(), Group.objects.count()) == (1, 0)
    for _ in range(2):
        send_preview(course, preview, save="")
    assert len(listed(course)) == 1


def test_a_newer_list_shows_who_is_added_changed_and_missing(rostered):
    preview = preview_roster(rostered, HEADER + "Zoë Meier,417,,b,\nCy Cox,555,,C,")
    plan = preview.context["plan"]
    assert [each.name for each in (*plan.added, *plan.missing)] == ["Cy Cox", "Al Ng"]
    assert plan.changed[0].differences == [("Name", "Zoë Müller", "Zoë Meier"), ("Group", "A", "B")]
    send_preview(rostered, preview, save="")
    assert listed(rostered) == [
        ("Zoë Meier", "00417", "zoe@example.org", "B"),
        ("Al Ng", "20981", "al@example.org", "B"),
        ("Cy Cox", "555", "", "C"),
    ]


def test_a_number_under_another_name_changes_and_drops_nobody(rostered):
    preview = preview_roster(rostered, HEADER + "Cy Cox,00417,,,\n" + AL)
    assert "the number of Zoë Müller" in preview.text
    assert not preview.context["plan"].has_work


def test_a_namesake_is_another_student_unless_the_instructor_says_so(rostered):
    upload_roster(rostered, HEADER + "Al Ng,999,,,")
    upload_roster(rostered, HEADER + "Zoë Müller,888,,,", same=place(rostered, "00417").pk)
    assert [row[1] for row in listed(rostered)] == ["888", "20981", "999"]


@pytest.mark.parametrize(("choice", "count"), [({}, 1), ({"same": []}, 2)])
def test_someone_who_joined_by_the_link_is_offered_by_name(course, choice, count):
    course.enrol("zoe", name="zoe muller")
    upload_roster(course, HEADER + ZOE, **choice)
    assert len(listed(course)) == count
    assert place(course, "00417").user.is_stand_in == (count == 2)


@pytest.mark.parametrize(
    ("is_member", "is_confirmed", "is_matched"),
    [(True, True, True), (True, False, False), (False, True, False)],
)
def test_an_address_matches_only_if_it_is_confirmed_and_in_the_course(
    course, is_member, is_confirmed, is_matched
):
    make = course.enrol if is_member else Person
    person = make("zoe@example.org", email="Zoe@example.org", is_email_confirmed=is_confirmed)
    upload_roster(course, HEADER + ZOE)
    assert (place(course, "00417").user == person.user) == is_matched


def test_staff_in_the_list_are_left_as_they_are(course):
    course.enrol("al", "assistant", name="Al Ng")
    upload_roster(course, HEADER + ZOE + AL, drop_all="on")
    assert list(Membership.objects.order_by("pk").values_list("role", flat=True)) == [
        "instructor",
        "assistant",
        "student",
    ]


@pytest.mark.parametrize("how", ["status", "missing", "by hand"])
def test_a_dropped_student_is_shut_out_and_comes_back_with_everything(rostered, how):
    quiz_id, zoe = rostered.small_quiz(attempts_allowed=""), Person("zoe")
    zoe.post(invitations(rostered)["00417"])
    Accommodation.objects.create(member=place(rostered, "00417"), extra_percent=50)
    done = zoe.start(quiz_id)
    done.save(2, "2/3")
    done.submit()
    sitting = zoe.start(quiz_id)
    if how == "by hand":
        rostered.teacher.post(rostered.person_path(zoe), {"remove": ""})
    else:
        rest = ZOE.replace(",\n", ",Dropped\n") if how == "status" else ""
        upload_roster(rostered, HEADER + AL + rest, drop=place(rostered, "00417").pk)
    assert scores(rostered) == {"00417": [1], "20981": []}
    spreadsheet = rostered.teacher.browser.get(f"{rostered.path}scores.csv").getvalue().decode()
    assert "zoe,Zoë Müller,00417,A,left,1" in spreadsheet
    assert zoe.post(rostered.join_path).status_code == 403
    assert [sitting.save(2, "1").status_code, zoe.browser.get(done.path).status_code] == [404, 404]
    assert zoe.api("get", "courses/")["results"] == []
    assert "Biology" not in zoe.page("/")
    assert "Zoë" in rostered.teacher.page(f"{rostered.path}people/?show=dropped")

    if how == "by hand":
        rostered.teacher.post(f"/people/{place(rostered, '00417').pk}/", {"enrol": ""})
    else:
        upload_roster(rostered, HEADER + ZOE + AL)
    assert sitting.save(2, "1").status_code == 200
    assert Membership.objects.get(user=zoe.user).accommodations.get().extra_percent == 50


@pytest.mark.parametrize("account", ["new", "existing", "joined", "matched by the instructor"])
def test_a_place_is_claimed_with_its_group_accommodations_and_scores(rostered, account):
    quiz_id, held = rostered.small_quiz(), place(rostered, "00417")
    Accommodation.objects.create(member=held, extra_percent=50)
    on_paper(held.user, quiz_id, 2)
    link = invitations(rostered)["00417"]
    if account == "new":
        assert "You have joined" in sign_up(link, "zoe").text
    elif account == "existing":
        Person("zoe").post(link)
    elif account == "joined":
        rostered.enrol("zoe").post(link)
    else:
        rostered.teacher.post(rostered.person_path(rostered.enrol("zoe")), {"place": held.pk})
    member = Membership.objects.get(user__username="zoe")
    assert (member.name, member.group.title, member.accommodations.get().extra_percent) == (
        "Zoë Müller",
        "A",
        50,
    )
    assert scores(rostered) == {"00417": [2], "20981": []}
    assert sign_up(link, "second").status_code == 404
    assert "changes nothing" in preview_roster(rostered, HEADER + ZOE + AL).text


def test_records_on_both_sides_are_all_kept(rostered):
    quiz_id, held, zoe = rostered.small_quiz(), place(rostered, "00417"), rostered.enrol("zoe")
    Accommodation.objects.create(member=held, extra_percent=50)
    Accommodation.objects.create(member=zoe.user.memberships.get(), extra_days=2)
    on_paper(held.user, quiz_id, 2)
    on_paper(zoe.user, quiz_id, 1)
    for user in (held.user, zoe.user):
        Excusal.objects.create(quiz_id=quiz_id, user=user, by=rostered.teacher.user)
    zoe.post(invitations(rostered)["00417"])
    assert list(Accommodation.objects.values_list("extra_percent", "extra_days")) == [(50, 2)]
    assert Excusal.objects.get().user == zoe.user
    assert sorted(zoe.user.attempts.values_list("number", "score")) == [(1, 1), (2, 2)]


def test_staff_and_a_classmate_cannot_take_a_place(rostered):
    links, al = invitations(rostered), Person("al")
    al.post(links["20981"])
    assert "another student number" in al.post(links["00417"]).text
    assert "staff" in rostered.teacher.post(links["00417"]).text
    assert "You have joined" in sign_up(links["00417"], "zoe").text


@pytest.mark.parametrize("cause", ["age", "dropped", "new address", "new link"])
def test_an_invitation_ends(rostered, cause):
    link, path = invitations(rostered)["00417"], f"/people/{place(rostered, '00417').pk}/"
    invitations(rostered)
    assert rostered.teacher.browser.get(link).status_code == 200
    if cause == "age":
        PersonalLink.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    elif cause == "new link":
        assert shown_link(rostered.teacher.post(f"{path}link/")).startswith("/claim/")
    else:
        listing = {"name": "Zoë", "number": "00417", "email": "z@example.org"}
        rostered.teacher.post(path, {"remove": ""} if cause == "dropped" else listing)
    assert sign_up(link, "zoe").status_code == 404


def test_one_student_is_added_by_hand_unless_the_number_is_taken(rostered):
    path = f"{rostered.path}people/add/"
    assert "Zoë Müller has this number" in rostered.teacher.post(path, {"name": "Cy", "number": "417"}).text
    rostered.teacher.post(path, {"name": "=Cy <b>", "number": "418"})
    assert b"'=Cy <b>,418,,http" in rostered.teacher.post(f"{rostered.path}people/invite/").getvalue()
    found = rostered.teacher.page(f"{rostered.path}people/?q=418")
    assert "=Cy &lt;b&gt;" in found
    assert "Zoë" not in found


def test_a_place_without_an_account_cannot_be_made_staff(rostered):
    assert (
        rostered.teacher.post(f"/people/{place(rostered, '00417').pk}/", {"role": "assistant"}).status_code
        == 409
    )
