"""Accommodations and groups, set on their pages and felt by students. The course keeps UTC unless told."""

from datetime import UTC, datetime

import pytest
from django.utils import timezone

from grading.models import Attempt
from quizzes.models import Accommodation, Group, Membership

EXAM = {"minutes": 60, "opens_at": "2030-05-06T09:00", "closes_at": "2030-05-06T10:00"}
HOMEWORK = {"purpose": "homework", "closes_at": "2030-05-06T12:00", "late_days": 3, "late_penalty": 10}


def moment(day, time):
    return datetime.fromisoformat(f"2030-05-{day:02}T{time}").replace(tzinfo=UTC)


@pytest.fixture
def at(monkeypatch):
    """Sets the server's clock to a time in May 2030. Ask for it before anyone signs in."""

    def set_clock(day, time):
        monkeypatch.setattr(timezone, "now", lambda: moment(day, time))

    set_clock(4, "00:00")
    return set_clock


def key(who):
    return (
        f"group-{who.pk}" if isinstance(who, Group) else f"student-{Membership.objects.get(user=who.user).pk}"
    )


def grant(course, who, quiz_id="", **terms):
    return course.teacher.post(f"{course.path}accommodation/?who={key(who)}&quiz={quiz_id}", terms).text


def group_of(course, *people, title="Lab"):
    course.teacher.post(f"{course.path}groups/", {"title": title})
    group = Group.objects.get(title=title)
    names = "\n".join(person.user.username for person in people)
    course.teacher.post(f"{course.path}groups/", {"assign": "", "group": group.pk, "names": names})
    return group


def deadline(sitting):
    return Attempt.objects.get(pk=sitting.id).deadline


def refusal(person, quiz_id):
    response = person.call("post", f"quizzes/{quiz_id}/attempts/")
    return response.text if response.status_code >= 400 else None


def test_extra_time_is_not_cut_short_by_the_closing_time(at, course, student):
    quiz_id, other = course.small_quiz(**EXAM), course.enrol("other")
    page = grant(course, student, extra_percent=50)
    assert "90 minutes, 30 of them extra" in page
    assert "may run until Mon 6 May 2030, 10:30 UTC" in page
    at(6, "09:00")
    longer, usual = student.start(quiz_id), other.start(quiz_id)
    at(6, "10:29")
    assert (longer.save(2, "2/3").status_code, usual.save(2, "2/3").status_code) == (200, 409)
    at(6, "10:31")
    assert longer.save(2, "0").status_code == 409
    assert longer.read()["score"] == 1


def test_one_who_starts_late_still_gets_all_the_extra_time(at, course, student):
    quiz_id = course.small_quiz(**EXAM)
    grant(course, student, extra_percent=25, extra_minutes=5)
    at(6, "09:50")
    assert deadline(student.start(quiz_id)) == moment(6, "10:20")


def test_an_exam_without_a_limit_gives_a_share_of_its_usual_length(at, course, student):
    quiz_id = course.small_quiz(**EXAM | {"minutes": None})
    grant(course, student, quiz_id, extra_percent=50, closes_at="2030-05-13T10:00")
    at(13, "09:00")
    assert deadline(student.start(quiz_id)) == moment(13, "10:30")


def test_the_narrowest_accommodation_wins_field_by_field(at, course, student):
    quiz_id, group = course.small_quiz(minutes=100), group_of(course, student)
    grant(course, group, extra_percent=10, extra_attempts=2)
    steps = [(group, quiz_id, 20), (student, "", 30), (student, quiz_id, 40)]
    for who, where, percent in steps:
        grant(course, who, where, extra_percent=percent)
        assert f"{100 + percent} minutes, {percent} of them extra · 3 attempts" in course.teacher.page(
            f"{course.path}accommodation/?who={key(student)}"
        )
    grant(course, student, quiz_id, extra_percent=0)
    assert deadline(student.start(quiz_id)) == moment(4, "01:40")


def test_time_granted_mid_exam_arrives_and_is_not_taken_back(at, course, student):
    quiz_id = course.small_quiz(**EXAM)
    at(6, "09:00")
    sitting = student.start(quiz_id)
    grant(course, student, quiz_id, extra_minutes=15)
    assert deadline(sitting) == moment(6, "10:15")
    grant(course, student, quiz_id, remove="", extra_minutes=15)
    assert not Accommodation.objects.exists()
    assert deadline(sitting) == moment(6, "10:15")


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_make_up_opens_a_closed_exam_for_one_student(at, course, student, by_hand):
    quiz_id, other = course.small_quiz(**EXAM), course.enrol("other")
    at(7, "09:00")
    if by_hand:
        course.teacher.post(f"/quizzes/{quiz_id}/close/")
    assert "closed" in refusal(student, quiz_id)
    grant(course, student, quiz_id, opens_at="2030-05-08T14:00", closes_at="2030-05-08T16:00")
    assert "not open yet" in refusal(student, quiz_id)
    at(8, "14:00")
    assert deadline(student.start(quiz_id)) == moment(8, "15:00")
    assert "closed" in refusal(other, quiz_id)


def test_more_attempts_hold_in_the_one_quiz(at, course, student):
    first, second = course.small_quiz(), course.publish({"choice-any": 1})
    for quiz_id in (first, second):
        student.start(quiz_id).submit()
    assert "used all your attempts" in grant(course, student, first)
    assert "could pass them on" in grant(course, student, first, extra_attempts=1)
    student.start(first).submit()
    assert "used all" in refusal(student, first)
    assert "used all" in refusal(student, second)


def test_keys_that_wait_for_closing_wait_for_the_last_extension(at, course, student):
    quiz_id = course.small_quiz(**EXAM, keys_shown="closed")
    grant(course, course.enrol("other"), extra_days=2)
    at(6, "09:00")
    sitting = student.start(quiz_id)
    sitting.submit()
    at(8, "09:59")
    assert "since 1821" not in student.page(sitting.path)
    at(8, "10:00")
    assert "since 1821" in student.page(sitting.path)


def test_an_extension_reduces_a_late_penalty_for_good(at, course, student):
    quiz_id = course.small_quiz(**HOMEWORK)
    at(8, "13:00")
    sitting = student.start(quiz_id)
    sitting.save(2, "2/3")
    assert sitting.submit()["score"] == 0.7
    grant(course, student, extra_days=2)
    assert sitting.read()["score"] == 0.9
    grant(course, student, quiz_id, closes_at="2030-05-08T13:00")
    assert sitting.read()["score"] == 1
    grant(course, student, quiz_id, remove="")
    assert sitting.read()["score"] == 1


def test_extra_days_keep_the_time_of_day_when_the_clocks_change(course, student):
    course.teacher.post(f"{course.path}settings/", {"title": "Biology", "time_zone": "Europe/Berlin"})
    course.small_quiz(closes_at="2030-10-26T23:59")
    assert "closes Mon 28 Oct 2030, 23:59 CET" in grant(course, student, extra_days=2)


def test_a_group_has_its_own_dates_and_extra_days_count_from_them(at, course, student):
    quiz_id, other, outside = course.small_quiz(**EXAM), course.enrol("other"), course.enrol("outside")
    group = group_of(course, student, other)
    grant(course, group, quiz_id, opens_at="2030-05-09T09:00", closes_at="2030-05-09T10:00")
    grant(course, other, extra_days=1)
    at(6, "09:30")
    assert ("not open yet" in refusal(student, quiz_id), refusal(outside, quiz_id)) == (True, None)
    at(10, "09:30")
    assert ("closed" in refusal(student, quiz_id), refusal(other, quiz_id)) == (True, None)
    page = course.enrol("helper", "assistant").page(f"/quizzes/{quiz_id}/accommodations/")
    assert all(f"closes {day} May 2030, 10:00" in page for day in ("Mon 6", "Thu 9", "Fri 10"))


def test_joining_a_group_lengthens_an_attempt_under_way(at, course, student):
    quiz_id, group = course.small_quiz(**EXAM), group_of(course)
    grant(course, group, quiz_id, closes_at="2030-05-06T12:00")
    at(6, "09:30")
    sitting = student.start(quiz_id)
    ticked = {"assign": "", "group": group.pk, "student": key(student).removeprefix("student-")}
    course.teacher.post(f"{course.path}groups/", ticked)
    assert deadline(sitting) == moment(6, "10:30")
    course.teacher.post(f"/groups/{group.pk}/", {"delete": ""})
    assert (Accommodation.objects.count(), Membership.objects.get(user=student.user).group) == (0, None)


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"opens_at": "2030-05-08T09:00"}, "Give both times"),
        ({"closes_at": "2030-05-01T09:00"}, "Give both times"),
        ({"closes_at": "2030-05-09T09:00", "extra_days": 1}, "either a closing time or extra days"),
        ({"extra_percent": -5}, "greater than or equal to 0"),
    ],
)
def test_terms_that_cannot_hold_are_refused_and_the_old_ones_stay(course, student, terms, cause):
    quiz_id = course.small_quiz(**EXAM)
    grant(course, student, quiz_id, extra_minutes=7)
    assert cause in grant(course, student, quiz_id, **terms)
    assert Accommodation.objects.get().extra_minutes == 7


def test_a_pasted_list_moves_everyone_or_names_who_is_unclear(course, student):
    ada = course.enrol("ada", name="Lovelace, Ada")
    for twin in ("sam1", "sam2"):
        course.enrol(twin, name="Sam Lee")
    Membership.objects.filter(user=student.user).update(student_number="00420")
    group = group_of(course)

    def paste(names):
        return course.teacher.post(
            f"{course.path}groups/", {"assign": "", "group": group.pk, "names": names}
        ).text

    assert "more than one: Sam Lee; nobody" in paste("ada\r\nSam Lee\r\nnobody")
    assert not group.members.exists()
    assert "3 students moved" in paste("lovelace, ada\r\n\r\n420; SAM1\r\n")
    assert group.members.filter(user__in=[ada.user, student.user]).count() == 2


def test_groups_are_renamed_but_never_share_a_name(course):
    group = group_of(course)
    group_of(course, title="Seminar")
    assert "already" in course.teacher.post(f"/groups/{group.pk}/", {"title": "seminar"}).text
    course.teacher.post(f"/groups/{group.pk}/", {"title": "LAB"})
    assert list(Group.objects.values_list("title", flat=True)) == ["LAB", "Seminar"]


def test_nothing_of_another_course_can_be_named(course, student):
    other = course.teacher.create_course("Other")
    quiz_id, group = course.small_quiz(), group_of(course)
    own = other.enrol("own")
    for query in (f"who={key(student)}", f"who={key(group)}", f"who={key(own)}&quiz={quiz_id}", "who=x"):
        assert (
            course.teacher.post(f"{other.path}accommodation/?{query}", {"extra_days": 1}).status_code == 404
        )
    assert course.teacher.post(f"{other.path}groups/", {"assign": "", "group": group.pk}).status_code == 404
