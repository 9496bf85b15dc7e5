from datetime import timedelta

import pytest
from django.utils import timezone

from grading.models import Attempt
from quizsite.lms.models import Identity, Launch, Passback
from quizsite.operations.students.erasure import erase
from quizzes.models import Accommodation, Membership
from tests.support.lms import Visitor
from tests.support.people import work

CLASS = {"tess": "Instructor", "ann": "Learner", "bob": "Learner", "cy": "Learner", "pat": "Mentor"}


def fetch(course):
    work()
    course.teacher.post(f"{course.path}lms/", {"roster": ""})
    work()
    return dict(
        Membership.objects.filter(course=course.id).exclude(lms_subject="").values_list("lms_subject", "role")
    )


def minutes_of(path):
    attempt = Attempt.objects.get(pk=path.split("/")[2])
    return (attempt.deadline - attempt.started_at).total_seconds() / 60


@pytest.mark.parametrize("has_been_here", [False, True])
def test_an_accommodation_set_before_the_first_launch_holds(lms, course, place, has_been_here):
    placed = place(minutes=10)
    if has_been_here:
        Visitor(lms, "ann", course="c2").launch()
    lms.enrol(**CLASS)
    assert fetch(course) == {"tess": "instructor", "ann": "student", "bob": "student", "cy": "student"}
    assert "no account yet" not in course.teacher.page(f"{course.path}people/")
    place = Membership.objects.get(course=course.id, lms_subject="ann")
    assert course.teacher.post(f"/people/{place.pk}/link/").status_code == 403
    Accommodation.objects.create(member=place, extra_percent=50)
    assert (minutes_of(placed.ann.sit(placed.quiz)), minutes_of(placed.bob.sit(placed.quiz))) == (15, 10)
    assert len(fetch(course)) == 4
    assert Membership.objects.filter(course=course.id, user__username__startswith="roster-").count() == 1


def test_the_roster_drops_and_enrols_again_but_never_on_half_a_list(lms, course, place):
    placed = place()
    placed.ann.sit(placed.quiz)
    lms.enrol(**CLASS)
    everyone = fetch(course)
    lms.failing["members from 2"] = (500, {})
    assert fetch(course) == everyone
    assert "could not be fetched" in course.teacher.page(f"{course.path}lms/")
    lms.failing.clear()
    lms.enrol(bob="Learner", cy="Learner")
    lms.members["c1"][1]["status"] = "Inactive"
    # She has just launched, as an administrator who is on no roster might.
    assert fetch(course) == {"tess": "instructor", "bob": "student"}
    assert "1 / 2" in placed.ann.launch().text
    lms.enrol(**CLASS)
    assert fetch(course) == everyone


@pytest.mark.parametrize("has_launched", [False, True])
def test_an_entry_of_an_uploaded_roster_is_linked_only_by_the_instructor(lms, course, place, has_launched):
    placed = place(minutes=10)
    course.teacher.post(
        f"{course.path}people/add/", {"name": "A. Ng", "number": "7", "email": "ANN@school.example"}
    )
    entry = Membership.objects.get(student_number="7")
    Accommodation.objects.create(member=entry, extra_percent=100)
    lms.enrol(**CLASS)
    lms.members["c1"][1]["lis_person_sourcedid"] = "007"
    fetch(course)
    if has_launched:
        placed.ann.launch()
    person = Membership.objects.get(lms_subject="ann")
    assert person != entry
    assert f'name="pair" value="{entry.pk} {person.pk}"' in course.teacher.page(f"{course.path}lms/")
    course.teacher.post(f"{course.path}lms/", {"pair": f"{entry.pk} {person.pk}"})
    assert minutes_of(placed.ann.sit(placed.quiz)) == 20
    assert Membership.objects.get(student_number="7").lms_subject == "ann"


def test_linking_an_account_moves_this_course_and_opens_no_other(lms, course, student, place, sweep):
    other = course.teacher.create_course("Chemistry")
    student.post(other.join_path)
    placed = place()
    course.teacher.post(placed.path, {"way_in": "any"})
    student.start(placed.quiz).submit()
    placed.ann.launch()
    assert "Not linked to the LMS" in course.teacher.page(placed.path)
    entry, person = (
        Membership.objects.get(course=course.id, user=student.user),
        Membership.objects.get(lms_subject="ann"),
    )
    course.teacher.post(f"{course.path}lms/", {"entry": entry.pk, "person": person.pk})
    sweep()
    assert lms.grades() == {"ann": 0}
    assert "used all your attempts" in placed.ann.launch().text
    assert placed.ann.browser.get(other.path).status_code == 404
    assert [student.browser.get(each.path).status_code for each in (course, other)] == [404, 200]


@pytest.mark.parametrize(("listed", "later"), [({"tess": "Learner"}, "student"), ({}, None)])
def test_an_instructors_launch_outweighs_the_roster_for_half_a_day(lms, course, place, listed, later):
    place()
    lms.enrol(ann="Learner", **listed)
    assert fetch(course)["tess"] == "instructor"
    Membership.objects.filter(lms_subject="tess").update(launched_at=timezone.now() - timedelta(hours=13))
    assert fetch(course).get("tess") == later


def test_erasing_a_student_leaves_nothing_under_their_subject(place, sweep):
    placed = place()
    for student in (placed.ann, placed.bob):
        student.sit(placed.quiz)
    sweep()
    placed.ann.browser.post("/lti/launch/", placed.ann.message())
    erase(Identity.objects.get(subject="ann").user)
    assert [each.subject for each in Passback.objects.all()] == ["bob"]
    assert {each.subject for each in Identity.objects.all()} == {"bob", "tess"}
    assert not Launch.objects.filter(claims__contains="ann@").exists()
