"""A client that follows `next_updated_since` ends up with what the site has."""

from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext

from grading.models import Attempt
from tests.support.calls import listed, person_id, refusal


class Mirror:
    def __init__(self, course):
        self.course, self.attempts, self.query = course, {}, {"limit": 2}

    def sync(self, between_pages=lambda: None):
        """Returns how many attempts came."""
        get, count = self.course.teacher.program.get, 0
        page = get(f"/api/v1{self.course.path}attempts/", self.query).json()
        while True:
            self.attempts |= {each["id"]: each for each in page["results"]}
            count += len(page["results"])
            if not page["next"]:
                self.query["updated_since"] = page["next_updated_since"]
                return count
            between_pages()
            page = get(page["next"]).json()

    def is_exact(self):
        return self.attempts == {each["id"]: each for each in self.course.list("attempts")}


def test_every_kind_of_change_reaches_the_next_sync(course, teacher, student, clock):
    quiz, path, mirror = course.small_quiz(minutes=600), f"courses/{course.id}/", Mirror(course)
    sitting = student.start(quiz)
    attempt, question = f"attempts/{sitting.id}/", sitting.keys(course)[0]["question"]
    person = person_id(course, student)
    for method, where, body in [
        ("post", f"{attempt}time/", {"minutes": 5}),
        ("put", f"{path}accommodations/", {"person": person, "extra_minutes": 5}),
        ("submit", "", None),
        ("put", f"{attempt}marks/2/", {"points": 0.5}),
        ("post", f"quizzes/{quiz}/regrades/", {"question": question, "action": "everyone", "reason": "Typo"}),
        ("put", f"{attempt}score/", {"points": 2}),
        ("post", f"{attempt}reopen/", {"minutes": 30}),
        ("run out", "", None),
    ]:
        clock.now += timedelta(minutes=5)
        mirror.sync()
        assert mirror.sync() == 0
        if method == "submit":
            sitting.submit()
        elif method == "run out":
            clock.now += timedelta(hours=1)
        else:
            teacher.api(method, where, body)
        assert (mirror.sync(), mirror.is_exact()) == (1, True), (method, where)
    assert mirror.attempts[sitting.id]["state"] == "submitted"


def test_a_change_during_a_sync_or_committed_late_is_not_missed(course, teacher, clock):
    quizzes = [course.small_quiz(), course.publish({"numeric-any": 1})]
    students = [course.enrol(f"student{number}") for number in range(3)]
    ids = [each.start(quiz).submit()["id"] for quiz in quizzes for each in students]
    clock.now += timedelta(hours=1)
    mirror = Mirror(course)

    def change_the_first():
        teacher.api("put", f"attempts/{next(iter(mirror.attempts))}/score/", {"points": 1})
        clock.now += timedelta(minutes=10)

    mirror.sync(change_the_first)
    assert set(mirror.attempts) == set(ids)
    mirror.sync()
    assert mirror.is_exact()

    Attempt.objects.filter(pk=ids[-1]).update(score=0.5, changed_at=clock.now - timedelta(seconds=40))
    assert (mirror.sync(), mirror.is_exact()) == (1, True)


def test_filters(course, teacher, student):
    path, quiz = f"courses/{course.id}/attempts/", course.small_quiz()
    own, other = student.start(quiz), course.enrol("other").start(quiz).submit()
    teacher.start(quiz)
    assert [each["id"] for each in listed(teacher, path, person=person_id(course, student))] == [own.id]
    assert [each["id"] for each in listed(teacher, path, quiz=quiz, state="submitted")] == [other["id"]]
    assert (
        len(teacher.program.get(f"/api/v1/{path}?updated_since=2020-01-01T00:00:00+02:00").json()["results"])
        == 2
    )
    assert "updated_after: " in refusal(teacher, "get", path, {"updated_after": "2020-01-01T00:00Z"})
    assert "cursor" in refusal(teacher, "get", path, {"cursor": "abc"})


def test_longer_lists_take_no_more_queries(course, teacher):
    quiz = course.small_quiz()

    def counts():
        found = []
        for path in (
            *(f"courses/{course.id}/{name}/" for name in ("attempts", "people", "questions", "quizzes")),
            f"quizzes/{quiz}/progress/",
        ):
            with CaptureQueriesContext(connection) as queries:
                teacher.api("get", path)
            found.append(len(queries))
        return found

    course.enrol("first").start(quiz)
    few = counts()
    for number in range(3):
        course.enrol(f"student{number}").start(course.small_quiz())
    assert counts() == few
