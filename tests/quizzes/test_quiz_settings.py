from datetime import UTC, datetime

import pytest

from quizzes.models import Course, Quiz
from tests.support.people import CAPITAL


@pytest.fixture
def new_york(course):
    course.teacher.post(f"{course.path}settings/", {"title": "Biology", "time_zone": "America/New_York"})
    course.write(CAPITAL)
    return course


@pytest.mark.parametrize(
    ("name", "typed", "utc"),
    [
        ("opens_at", "2030-01-15T09:00", (2030, 1, 15, 14, 0)),
        ("opens_at", "2030-07-15 09:00", (2030, 7, 15, 13, 0)),
        ("opens_at", "2030-11-03T01:30", (2030, 11, 3, 5, 30)),
        ("closes_at", "2030-11-03T01:30", (2030, 11, 3, 6, 30)),
    ],
)
def test_times_are_typed_and_shown_in_the_courses_zone(new_york, name, typed, utc):
    quiz_id = new_york.draft({"choice-any": 1}, **{name: typed})
    assert getattr(Quiz.objects.get(), name) == datetime(*utc, tzinfo=UTC)
    assert f'value="{typed.replace(" ", "T")}"' in new_york.teacher.page(f"/quizzes/{quiz_id}/edit/")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"opens_at": "2030-03-10T02:30"}, "the clocks go forward"),
        ({"closes_at": "2030-03-10T02:30"}, "the clocks go forward"),
        ({"closes_at": "2030-02-30T10:00"}, "Give a date and a time"),
        ({"closes_at": "2030-02-03"}, "Give a date and a time"),
        ({"closes_at": "9999-12-31T23:59"}, "Give a date and a time"),
        ({"opens_at": "2030-05-02T10:00", "closes_at": "2030-05-01T10:00"}, "close after it opens"),
        ({"late_days": 2}, "only after a closing time"),
        ({"closes_at": "2030-05-01T10:00", "late_penalty": 10}, "needs days"),
    ],
)
def test_settings_that_cannot_hold_are_refused_and_kept_on_the_page(new_york, settings, cause):
    page = new_york.build({"choice-any": 1}, **settings).text
    assert cause in page
    assert all(f'value="{value}"' in page for value in settings.values())
    assert not Quiz.objects.exists()


@pytest.mark.parametrize(
    ("purpose", "shown"),
    [(None, "released"), ("exam", "released"), ("homework", "closed"), ("practice", "submitted")],
)
def test_keys_and_solutions_follow_the_purpose_unless_chosen(new_york, purpose, shown):
    new_york.build({"choice-any": 1}, purpose=purpose, keys_shown=None)
    assert Quiz.objects.values_list("keys_shown", "solutions_shown").get() == (shown, shown)


def test_a_course_gets_its_time_zone_when_it_is_created(course):
    assert "valid choice" in course.teacher.post("/courses/new/", {"title": "A", "time_zone": "Mars"}).text
    course.teacher.post("/courses/new/", {"title": "A", "time_zone": "Asia/Calcutta"})
    assert Course.objects.get(title="A").time_zone == "Asia/Calcutta"


def test_a_longer_time_limit_reaches_an_attempt_under_way(course, student):
    quiz_id = course.small_quiz(minutes=5)
    student.start(quiz_id)
    course.change(quiz_id, minutes=20)
    attempt = student.user.attempts.get()
    assert (attempt.deadline - attempt.started_at).total_seconds() == 1200


def test_staff_see_a_published_quiz_as_open_only_between_its_dates(course, clock):
    course.small_quiz(opens_at=clock.typed(hours=1), closes_at=clock.typed(hours=2))
    for state in ("Scheduled", "Open", "Past due"):
        assert f">{state}</span>" in course.teacher.page(course.path)
        clock.advance(hours=1)
