"""Tokens, their rate limit, and `Idempotency-Key`. test_access.py tries their limits on every path."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from quizsite.accounts.models import Token
from quizzes.models import Course, Replay
from tests.support.notes import CELLS_FILE
from tests.support.people import Person

KEY = {"Idempotency-Key": "first"}


def make(person, **form):
    secret = person.post("/account/tokens/", {"name": "Sync", "days": 90, **form}).context["secret"]
    return secret, Client(headers={"Authorization": f"Bearer {secret}"})


def test_a_token_is_shown_once_stored_hashed_and_works_until_revoked(teacher):
    secret, program = make(teacher)
    assert program.get("/api/v1/courses/").status_code == 200
    page = teacher.page("/account/tokens/")
    assert "Last used" in page
    assert secret not in page + str(list(Token.objects.values()))

    teacher.post(f"/account/tokens/{Token.objects.get(name='Sync').pk}/revoke/")
    assert program.get("/api/v1/courses/").status_code == 401
    assert teacher.call("get", "courses/").status_code == 200


def test_the_page_sets_each_limit(course, teacher):
    teacher.create_course("Chemistry")
    _secret, program = make(teacher, course=course.id, is_read_only="on", days=7)
    assert [each["title"] for each in program.get("/api/v1/courses/").json()["results"]] == ["Biology"]
    assert program.post(f"/api/v1{course.path}questions/").json() == {"detail": "This token can only read."}
    assert (Token.objects.get(name="Sync").expires_at - timezone.now()).days == 6


def test_a_token_cannot_be_made_for_a_course_of_someone_else(course):
    assert make(Person("outsider"), course=course.id)[0] == ""


def test_the_rate_limit_stops_one_token_and_never_an_exam(course, student, settings):
    quiz_id = course.small_quiz()
    settings.API_RATE = 2
    answers = [student.call("get", "courses/") for _ in range(5)]
    assert [each.status_code for each in answers] == [200, 200, 200, 200, 429]
    assert (list(answers[-1].json()), answers[-1]["Retry-After"]) == (["detail"], "30")
    assert make(student)[1].get("/api/v1/courses/").status_code == 200

    sitting = student.start(quiz_id)
    assert sitting.save(2, "2/3").status_code == 200
    assert sitting.read()["state"] == "open"
    assert sitting.submit()["score"] == 1


def test_a_save_reads_its_token_once_and_never_writes_it(course, student):
    sitting = student.start(course.small_quiz())
    with CaptureQueriesContext(connection) as queries:
        sitting.save(2, "2/3")
    assert [each["sql"].split()[0] for each in queries if "accounts_" in each["sql"]] == ["SELECT"]


def test_a_repeat_gets_the_first_answer_and_creates_nothing(teacher):
    first = teacher.call("post", "courses/", '{"title": "Once"}', headers=KEY)
    again = teacher.call("post", "courses/", '{ "title":"Once" }', headers=KEY)
    assert (again.status_code, again.json(), again["Idempotent-Replayed"]) == (201, first.json(), "true")
    assert Course.objects.count() == 1

    other = teacher.call("post", "courses/", {"title": "Other"}, headers=KEY)
    assert (other.status_code, "another request" in other.json()["detail"]) == (409, True)


def test_a_key_belongs_to_one_token_for_a_day_and_a_refusal_frees_it(teacher):
    assert teacher.call("post", "courses/", {"title": ""}, headers=KEY).status_code == 400
    for person in (teacher, Person("colleague", can_teach=True)):
        person.api("post", "courses/", {"title": "Mine"}, headers=KEY)
    Replay.objects.update(made_at=timezone.now() - timedelta(hours=25))
    teacher.api("post", "courses/", {"title": "Mine"}, headers=KEY)
    assert (Course.objects.count(), Replay.objects.count()) == (3, 1)


def test_an_upload_is_known_again_by_its_file(course, teacher):
    def upload(content):
        file = SimpleUploadedFile("notes.txt", content)
        return teacher.program.post(f"/api/v1{course.path}notes/", {"file": file}, headers=KEY)

    assert upload(CELLS_FILE).status_code == 202
    assert bytes(Course.objects.get().notes.get().content) == CELLS_FILE
    assert upload(CELLS_FILE)["Idempotent-Replayed"] == "true"
    assert upload(CELLS_FILE + b"more").status_code == 409


@pytest.mark.django_db(transaction=True)
def test_repeats_at_the_same_moment_create_one():
    teacher, together = Person("teacher", can_teach=True), Barrier(6)

    def send(_number):
        together.wait()
        try:
            return teacher.call("post", "courses/", {"title": "Once"}, headers=KEY)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(send, range(6)))
    assert {each.json()["id"] for each in answers if each.status_code == 201} == {Course.objects.get().pk}
    assert all(each.status_code == 201 or each["Retry-After"] for each in answers)
