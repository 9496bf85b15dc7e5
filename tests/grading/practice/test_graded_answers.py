"""Quizzes feed the schedule, and only as far as their marks are shown."""

import random
import re
from datetime import timedelta
from decimal import Decimal

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from grading.models import Attempt, Excusal, Memory
from grading.services.judging import groups_in, judge
from quizzes.models import Accommodation, Membership, Quiz, Variant
from tests.support.exams import regrade
from tests.support.people import CAPITAL, OTHER_KINDS, TWO_THIRDS


def sit(person, quiz_id, city="Lima", share="1/3"):
    sitting = person.start(quiz_id)
    sitting.save(1, sitting.option(1, city))
    sitting.save(2, share)
    sitting.submit()
    return sitting


def test_graded_answers_are_scheduled_from_when_they_were_submitted(course, practice, wait):
    sit(practice.person, course.small_quiz())
    submitted_at = wait()
    wait(hours=1)
    assert practice.totals() == {"met": 2, "missed": 1, "due": 1}
    assert {memory.last_at for memory in Memory.objects.all()} == {submitted_at}
    assert "That is the rest." in practice.person.page("/")
    assert practice.next(way="mistakes")["questions"][0]["stem"] == TWO_THIRDS["stem"]


def test_saving_and_submitting_touch_no_practice_table(course, practice):
    quiz_id = course.small_quiz()
    with CaptureQueriesContext(connection) as made:
        sit(practice.person, quiz_id)
    assert not re.search("grading_(learner|memory|repetition|exercise)", str(made.captured_queries))


def test_they_count_only_while_the_keys_are_shown(course, practice):
    quiz_id = course.small_quiz(keys_released=False)
    sit(practice.person, quiz_id)
    assert practice.totals()["met"] == 0
    assert "Latest: Quiz, 50%" in practice.person.page("/")
    course.change(quiz_id, keys_shown="submitted")
    assert practice.totals()["met"] == 2
    assert "That is the rest." not in practice.person.page("/")
    course.change(quiz_id, keys_shown="released")
    assert practice.totals()["met"] == 0


def test_an_answer_counts_once_it_is_marked_and_follows_a_changed_mark(course, practice):
    quiz_id = course.quiz_of("essay")
    sitting = practice.person.start(quiz_id)
    sitting.save(1, "Scattering")
    sitting.submit()
    assert practice.totals()["met"] == 0
    for percent, missed in ((0, 1), (100, 0)):
        mark_the_essay(course, quiz_id, percent)
        totals = practice.totals()
        assert (totals["met"], totals["missed"], Memory.objects.get().misses) == (1, missed, missed)


def mark_the_essay(course, quiz_id, percent):
    [group] = groups_in(Quiz.objects.get(pk=quiz_id))
    judge(group, Decimal(percent) / 100, "", course.teacher.user)


def test_the_schedule_follows_regrades(course, practice):
    sitting = sit(practice.person, course.small_quiz(), city="Quito", share="2/3")
    for plan, met, missed in [
        ({"action": "void"}, 1, 0),
        ({"action": "restore"}, 2, 1),
        ({"action": "key", "option": 1}, 2, 0),
    ]:
        regrade(course, sitting, 1, **plan)
        totals = practice.totals()
        assert (totals["met"], totals["missed"]) == (met, missed), plan


def test_an_open_exercise_is_marked_by_a_key_corrected_meanwhile(course, practice):
    sitting = sit(practice.person, course.small_quiz(), city="Quito", share="2/3")
    exercise = practice.next(way="mistakes")
    regrade(course, sitting, 1, action="key", option=1)
    quito = [option["text"] for option in exercise["questions"][0]["options"]].index("Quito")
    assert practice.answer(exercise, quito)["credit"] == 1


def test_keys_released_late_do_not_undo_later_practice(course, practice, wait):
    course.choose("precision")
    quiz_id = course.publish({"numeric-any": 1}, keys_released=False)
    practice.person.start(quiz_id).submit()
    wait(days=1)
    practice.right(practice.next())
    course.teacher.post(f"/quizzes/{quiz_id}/release/")
    assert (practice.totals()["missed"], Memory.objects.get().misses) == (0, 1)


def everything_within_reach(practice, sitting):
    """Every page that links lead to, the API, and a run of practice of each way."""
    person, fetched = practice.person, []
    for way in ("today", "mistakes", "drill") * 3:
        response = practice.ask(way=way)
        fetched.append(response.text)
        if response.status_code == 200:
            fetched.append(str(practice.answer(response.json(), None)))
    fetched.append(practice.start_mock_exam().text)
    paths = ["/"]
    for path in paths:
        response = person.browser.get(path, follow=True)
        fetched.append(f"{path} {response.status_code} {response.text}")
        links = re.findall(r'<a [^>]*href="(/[^"#]*)', response.text)
        paths += [link for link in dict.fromkeys(links) if link not in paths]
    assert {sitting.path, practice.path} <= set(paths)
    for path in (
        "practice/",
        f"attempts/{sitting.id}/",
        f"courses/{practice.id}/mastery/",
        f"courses/{practice.id}/quizzes/",
    ):
        fetched.append(person.call("get", path).text)
    return [re.sub(r"[0-9a-f-]{36}|\b[A-Za-z0-9]{64}\b", "…", text) for text in fetched]


@pytest.mark.parametrize(
    ("scores_shown", "differs"), [("released", False), ("closed", False), ("submitted", True)]
)
def test_nothing_within_reach_differs_with_the_rightness_of_hidden_answers(
    course, practice, wait, monkeypatch, scores_shown, differs
):
    """The student gives the same answers in two worlds. In one the keys agree, and in the other not."""
    course.choose("precision")
    course.write(CAPITAL)
    course.write({"kind": "short", **OTHER_KINDS["short"]})
    rules = {"choice-any": 1, "numeric-any": 1, "short-any": 1}
    quiz_id = course.publish(rules, scores_shown=scores_shown, keys_released=False)
    course.write({"kind": "ordering", **OTHER_KINDS["ordering"]})
    sitting = practice.person.start(quiz_id)
    kinds = {question["kind"]: question["position"] for question in sitting.questions}
    sitting.save(kinds["choice"], sitting.option(kinds["choice"], "Lima"))
    sitting.save(kinds["numeric"], sitting.keys(course)[kinds["numeric"] - 1]["answer"])
    sitting.save(kinds["short"], "mitochondria")
    seed = random.Random.seed
    monkeypatch.setattr(random.Random, "seed", lambda rng, *_given: seed(rng, 1))

    def world(keys_agree):
        with transaction.atomic():
            if not keys_agree:
                for variant in Variant.objects.filter(answers__attempt=sitting.id):
                    variant.marking |= other_key(variant.marking)
                    variant.save()
            sitting.submit()
            assert Attempt.objects.get().score == (3 if keys_agree else 0)
            fetched = everything_within_reach(practice, sitting)
            transaction.set_rollback(True)
        return fetched

    right, wrong = world(True), world(False)
    assert right != wrong if differs else right == wrong


def other_key(marking):
    if marking["kind"] == "choice":
        return {"options": [each | {"correct": each["text"] == "Quito"} for each in marking["options"]]}
    return {"answers": ["ribosome"]} if marking["kind"] == "short" else {"answer": "7", "proportion": False}


def test_what_is_due_goes_by_the_student_s_own_dates(course, practice, wait):
    course.write(CAPITAL)
    now = wait().replace(second=0)

    def quiz(title, **days):
        dates = {name: now + timedelta(days=count) for name, count in days.items()}
        quiz_id = course.publish({"choice-any": 1}, title=title, purpose="homework")
        Quiz.objects.filter(pk=quiz_id).update(**dates)
        return quiz_id

    quiz("Not open", opens_at=1, closes_at=2)
    quiz("Undated")
    Excusal.objects.create(quiz_id=quiz("Excused"), user=practice.person.user, by=course.teacher.user)
    extended = quiz("Extended", closes_at=-1)
    quiz("Soon", closes_at=3)
    quiz("Gone", closes_at=-1)
    Quiz.objects.filter(pk=quiz("Overdue", closes_at=-1)).update(late_days=2)
    practice.person.start(quiz("Handed in")).submit()
    practice.person.start(quiz("Begun", closes_at=9))
    member = Membership.objects.get(user=practice.person.user)
    Accommodation.objects.create(member=member, quiz_id=extended, extra_days=6)
    page = practice.person.browser.get("/")
    listed = [
        (each.standing.quiz.title, each.due_at and (each.due_at - now).days) for each in page.context["to_do"]
    ]
    assert listed == [
        ("Begun", 9),
        ("Overdue", -1),
        ("Soon", 3),
        ("Extended", 5),
        ("Undated", None),
        ("Not open", 2),
    ]
    assert [page.text.count(word) for word in (">Late<", "Opens <")] == [1, 1]
