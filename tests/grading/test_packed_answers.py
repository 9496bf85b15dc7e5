"""Pages that read a worker's copy of the answers show what the rows say, however old the copy is."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import transaction
from django.utils import timezone
from lxml import html

from grading.gradebook import topics
from grading.models import Answer, Attempt, PackedAnswers
from grading.report import packing
from grading.services.remeasuring import queue_measurements
from quizzes.models import Question
from tests.support.people import work


class Exam:
    def __init__(self, course):
        self.course, self.teacher = course, course.teacher
        self.quiz = course.small_quiz(attempts_allowed=2)
        self.capital = Question.objects.get(kind="choice")
        self.ada, self.ben = self.sit("ada", "Lima", "2/3"), self.sit("ben", "Quito", "0.123")
        self.under_way = self.sit("cleo", "Lima", "1/3", submit=False)
        queue_measurements(timezone.now() + timedelta(minutes=1))
        work()

    def sit(self, name, city, share, submit=True):
        sitting = self.course.enrol(name).start(self.quiz)
        sitting.save(1, sitting.option(1, city))
        sitting.save(2, share)
        if submit:
            sitting.submit()
        return sitting

    def regrade(self, query):
        self.teacher.post(f"/quizzes/{self.quiz}/regrade/{self.capital.pk}/?{query}", {"reason": "Wrong"})

    def shown(self):
        path = f"{self.course.path}scores/topics/?sort=topic-{self.capital.topic_id}"
        return (
            self.teacher.api("get", f"quizzes/{self.quiz}/report/"),
            self.teacher.api("get", f"quizzes/{self.quiz}/questions/"),
            html.fromstring(self.teacher.page(path)).find(".//table").text_content().split(),
        )

    def shown_by_the_rows(self):
        with transaction.atomic():
            assert PackedAnswers.objects.all().delete()[0] == 1
            shown = self.shown()
            transaction.set_rollback(True)
        return shown


@pytest.fixture
def exam(course):
    return Exam(course)


CHANGES = {
    "a new attempt": lambda exam: exam.sit("dev", "Bogotá", "0.5"),
    "a submit": lambda exam: exam.under_way.submit(),
    "a mark by hand": lambda exam: exam.teacher.post(f"{exam.ben.path}mark/1/", {"points": "0.5"}),
    "a new key": lambda exam: exam.regrade("action=key&option=1"),
    "a void question": lambda exam: exam.regrade("action=void"),
    "a reopening": lambda exam: exam.teacher.api("post", f"attempts/{exam.ada.id}/reopen/", {"minutes": 5}),
    "another topic": lambda exam: Question.objects.filter(kind="choice").update(
        topic=exam.capital.course.topics.create(title="Cities")
    ),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_shows_before_any_worker_has_seen_it(exam, change):
    before = exam.shown()
    CHANGES[change](exam)
    assert before != exam.shown() == exam.shown_by_the_rows()


def test_so_do_more_changes_than_a_query_names(exam, monkeypatch):
    monkeypatch.setattr(packing, "_MOST_NAMED", 0)
    exam.under_way.submit()
    assert exam.shown() == exam.shown_by_the_rows()


def test_results_by_topic_are_the_same_for_a_few_students_and_for_many(exam, monkeypatch):
    exam.teacher.post(f"{exam.ben.path}mark/1/", {"points": "0.5"})
    exam.teacher.api("post", f"quizzes/{exam.quiz}/preview/")
    by_rows = exam.course.list("gradebook/topics")
    assert [[each["share"] for each in row["topics"]] for row in by_rows] == [[1], [0.25], []]
    monkeypatch.setattr(topics, "_MOST_BY_ROWS", 0)
    assert exam.course.list("gradebook/topics") == by_rows


def test_the_rows_of_unchanged_attempts_are_not_read(exam):
    before = exam.shown()
    assert before == exam.shown_by_the_rows()
    Answer.objects.all().delete()
    assert exam.shown() == before


def test_what_an_erased_student_typed_is_in_no_copy(exam):
    assert "123/1000" in PackedAnswers.objects.get().texts
    call_command("erase_student", "ben", "--yes")
    assert not PackedAnswers.objects.exists()


def test_nor_in_one_that_outlived_their_attempt(exam):
    Attempt.objects.filter(user__username="ben").delete()
    assert "123/1000" in PackedAnswers.objects.get().texts
    call_command("erase_student", "ben", "--yes")
    assert not PackedAnswers.objects.exists()


def test_nor_in_one_that_a_worker_was_making_meanwhile(course, monkeypatch):
    sitting = course.enrol("ben").start(course.small_quiz())
    sitting.save(2, "0.123")
    sitting.submit()
    read = packing.read

    def read_and_erase(stamps):
        packed = read(stamps)
        assert "123/1000" in packed.texts
        call_command("erase_student", "ben", "--yes")
        return packed

    monkeypatch.setattr(packing, "read", read_and_erase)
    queue_measurements(timezone.now() + timedelta(minutes=1))
    work()
    assert not Answer.objects.exists()
    assert not PackedAnswers.objects.exists()


def test_the_others_answers_are_packed_again_after_an_erasure(exam):
    call_command("erase_student", "cleo", "--yes")
    queue_measurements(timezone.now() + timedelta(minutes=1))
    work()
    assert "123/1000" in PackedAnswers.objects.get().texts
