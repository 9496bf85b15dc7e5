from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from grading.models import Answer, Attempt, Memory, Repetition, Ruling
from quizzes.calculations.problems import PROBLEMS
from quizzes.models import Membership, Report, Variant
from tests.support.notes import BIOLOGY, METRICS_FILE
from tests.support.people import CAPITAL, OTHER_KINDS, TWO_THIRDS, Person
from tests.support.practising import Practising, key_to


def post_answer(practice, exercise, *values, **more):
    form = {"saved-1": "null", "answer-1": values, **more}
    return practice.person.post(f"/exercises/{exercise['id']}/", form).text


def test_an_open_exercise_holds_no_key_and_an_answered_one_explains_it(course, practice):
    course.write(CAPITAL)
    exercise = practice.next()
    page = practice.person.page(f"/exercises/{exercise['id']}/")
    for secret in ("1821", "Ecuador", "'correct'"):
        assert secret not in f"{exercise}{page}"
    quito = [option["text"] for option in exercise["questions"][0]["options"]].index("Quito")
    page = post_answer(practice, exercise, quito)
    for told in ("Wrong", "That is Ecuador", "It has been since 1821.", "Right answer"):
        assert told in page


@pytest.mark.parametrize("kind", sorted(set(OTHER_KINDS) - {"essay"}))
def test_each_kind_is_answered_in_its_page(course, practice, kind):
    course.write({"kind": kind, **OTHER_KINDS[kind]})
    exercise = practice.next()
    assert 'name="answer-1"' in practice.person.page(f"/exercises/{exercise['id']}/")
    key = key_to(exercise)
    assert "✓ Right" in post_answer(practice, exercise, *(key if isinstance(key, list) else [key]))


def test_a_problem_is_one_exercise_with_a_value_for_each_part(course, practice):
    course.choose(next(iter(PROBLEMS)))
    exercise = practice.next()
    assert (
        practice.person.call("post", f"exercises/{exercise['id']}/answer/", {"value": "1"}).status_code == 400
    )
    marked = practice.answer(exercise, [*key_to(exercise)[:2], None])
    assert [part["credit"] for part in marked["questions"]] == [1, 1, 0]
    assert practice.totals() == {"met": 1, "missed": 1, "due": 0}
    assert "For questions 1 to 3" in practice.person.page(f"/exercises/{exercise['id']}/")


def test_the_source_in_the_notes_comes_with_the_solution(course, practice):
    course.upload(METRICS_FILE, "week1.txt")
    exercise = practice.next()
    [question] = practice.right(exercise)["questions"]
    assert question["calculation"]
    assert "From week1.txt, line" in practice.person.page(f"/exercises/{exercise['id']}/")


@pytest.mark.parametrize("typed", ["1/0", "banana"])
def test_unreadable_text_is_reported_and_costs_nothing(course, practice, typed):
    course.write(TWO_THIRDS)
    exercise = practice.next()
    refused = practice.answer(exercise, typed)
    assert (refused["state"], "answer" in refused["questions"][0]) == ("open", False)
    assert refused["questions"][0]["message"]
    assert practice.answer(exercise, "66.7%")["credit"] == 1
    assert Memory.objects.get().misses == 0


def test_text_with_two_readings_is_asked_about_and_not_marked(course, practice):
    course.write({"kind": "numeric", "stem": "How far?", "answer": "1.5"})
    exercise = practice.next()
    asked = practice.answer(exercise, "1,500")
    assert (asked["state"], len(asked["questions"][0]["choices"])) == ("open", 2)


@pytest.mark.parametrize("value", [7, -1, "Lima", [0], {"a": 1}, 0.5, True])
def test_a_value_of_the_wrong_type_is_refused(course, practice, value):
    course.write(CAPITAL)
    exercise = practice.next()
    assert (
        practice.person.call("post", f"exercises/{exercise['id']}/answer/", {"value": value}).status_code
        == 400
    )
    assert practice.next() == exercise


def test_checking_nothing_asks_for_an_answer_and_giving_up_shows_the_key(course, practice):
    course.write(CAPITAL)
    exercise = practice.next()
    assert "1821" not in post_answer(practice, exercise)
    assert "1821" in post_answer(practice, exercise, give_up="")
    assert practice.totals()["missed"] == 1


def test_the_first_answer_stands(course, practice):
    course.write(TWO_THIRDS)
    exercise = practice.next()
    practice.answer(exercise, "1/3")
    assert practice.answer(exercise, "2/3")["credit"] == 0
    assert Repetition.objects.count() == 1


@pytest.mark.parametrize(("verdict", "credit"), [(True, 1), (False, 0)])
def test_an_unknown_text_shows_the_key_and_the_student_decides(course, practice, verdict, credit):
    course.write({"kind": "short", **OTHER_KINDS["short"]})
    exercise = practice.next()
    page = post_answer(practice, exercise, "the cell's power station")
    assert ("mitochondrion" in page, "I was right" in page, "✗" in page) == (True, True, False)
    assert practice.totals()["met"] == 0
    marked = practice.person.api("post", f"exercises/{exercise['id']}/verdict/", {"right": verdict})
    assert (marked["state"], marked["credit"], practice.totals()["missed"]) == ("marked", credit, 1 - credit)
    assert not Ruling.objects.exists()


def test_an_answer_that_is_surely_wrong_cannot_be_called_right(course, practice):
    course.write(TWO_THIRDS)
    exercise = practice.next()
    path = f"exercises/{exercise['id']}/verdict/"
    assert practice.person.call("post", path, {"right": True}).status_code == 409
    practice.answer(exercise, "0.1")
    assert practice.person.call("post", path, {"right": True}).status_code == 409


def test_right_answers_come_back_at_growing_intervals_and_a_miss_soon(course, practice, wait):
    course.write(CAPITAL)
    gaps = []
    for _ in range(3):
        practice.right(practice.next())
        assert "Nothing more is due" in practice.why_not()
        gaps.append(Memory.objects.get().due_at - wait())
        wait(days=gaps[-1].days)
    assert timedelta(days=1) <= gaps[0] < gaps[1] / 2 < gaps[2] / 4
    practice.answer(practice.next(), None)
    assert Memory.objects.get().due_at - wait() == timedelta(minutes=5)


def test_what_is_due_comes_before_what_is_new_and_in_another_form(cells, practice, wait):
    [missed] = practice.answer(practice.next(), None)["questions"]
    assert missed["kind"] == "choice"
    assert practice.right(practice.next())["questions"][0]["concept"] != missed["concept"]
    wait(minutes=6)
    [again] = practice.right(practice.next())["questions"]
    assert again["concept"] == missed["concept"]
    assert (again["kind"], again["stem"]) != (missed["kind"], missed["stem"])


def test_today_meets_every_concept_once_and_ends(cells, practice):
    met = [practice.right(practice.next())["questions"][0]["concept"] for _ in BIOLOGY]
    assert sorted(met) == sorted(BIOLOGY)
    assert "Nothing more is due" in practice.why_not()
    assert practice.ask(way="drill").status_code == 200


def test_mastery_is_the_share_known_and_fades(cells, practice, wait):
    for _ in range(3):
        practice.right(practice.next())
    practice.answer(practice.next(), None)
    [topic] = practice.mastery()
    assert (topic["title"], topic["mastery"], topic["met"], topic["total"]) == ("Cell biology", 0.5, 4, 6)
    wait(days=10)
    assert 0.25 < practice.mastery()[0]["mastery"] < 0.45


def test_a_drill_stays_in_its_topic(cells, practice):
    cells.write(CAPITAL | {"topic": "Capitals"})
    topic = next(each["topic"] for each in practice.mastery() if each["title"] == "Capitals")
    for _ in range(3):
        assert practice.right(practice.next(topic=topic))["questions"][0]["stem"] == CAPITAL["stem"]
    other = cells.teacher.create_course("Other")
    assert Practising(cells.teacher, other.id).ask(topic=topic).status_code == 404


def test_mistakes_are_redone_until_they_are_right(cells, practice):
    assert practice.why_not(way="mistakes") == "You have no mistakes to redo."
    practice.right(practice.next())
    [missed] = practice.answer(practice.next(), None)["questions"]
    assert practice.right(practice.next(way="mistakes"))["questions"][0]["stem"] == missed["stem"]
    assert practice.why_not(way="mistakes") == "You have no mistakes to redo."


def test_another_like_it_has_other_numbers(course, practice):
    course.choose("precision", "recall")
    first = practice.right(practice.next())
    second = practice.right(practice.another(first))
    [before], [after] = first["questions"], second["questions"]
    assert (before["calculation"], before["given"] == after["given"]) == (after["calculation"], False)


def test_another_like_it_asks_the_concept_in_another_way(cells, practice):
    first = practice.right(practice.next())
    [before], [after] = first["questions"], practice.right(practice.another(first))["questions"]
    assert before["concept"] == after["concept"]
    assert (before["kind"], before["stem"]) != (after["kind"], after["stem"])


def test_the_most_frequent_mistake_comes_first_with_what_was_said(course, practice, wait):
    course.write(TWO_THIRDS)
    for typed in ("1/3", "0.9", "1/3"):
        practice.answer(practice.next(way="drill"), typed)
        wait(seconds=1)
    course.write(CAPITAL)
    practice.answer(practice.next(), None)
    for page in map(practice.person.page, ("/", practice.path)):
        assert page.index("Missed 3 times") < page.index("That is the rest.") < page.index("Missed once")


def test_practice_makes_nothing_that_a_gradebook_or_report_reads(cells, practice):
    before = cells.teacher.api("get", f"courses/{cells.id}/gradebook/")
    practice.drill(3)
    practice.person.post(practice.start_mock_exam().request["PATH_INFO"], {"action": "submit"})
    assert cells.teacher.api("get", f"courses/{cells.id}/gradebook/") == before
    assert not any(model.objects.exists() for model in (Attempt, Answer, Variant))


def test_a_report_reaches_the_instructor_and_a_course_question_cannot_be_dropped(course, practice):
    course.write(CAPITAL)
    path = f"/exercises/{practice.right(practice.next())['id']}/"
    practice.person.post(f"{path}report/", {"text": "Ambiguous"})
    assert Report.objects.get().text == "Ambiguous"
    assert practice.person.post(f"{path}drop/").status_code == 403
    assert course.list("questions")[0]["status"] == "approved"


def test_a_dropped_student_loses_practice_and_finds_it_again_on_returning(course, practice, wait):
    course.write(CAPITAL)
    exercise = practice.right(practice.next())
    member = Membership.with_dropped.filter(user=practice.person.user)
    member.update(dropped_at=wait())
    for path in (practice.path, f"/exercises/{exercise['id']}/"):
        assert practice.person.browser.get(path).status_code == 404
    assert practice.person.api("get", "practice/")["results"] == []
    assert "Biology" not in practice.person.page("/")
    member.update(dropped_at=None)
    assert practice.totals()["met"] == 1


def test_a_new_owner_practises_on_the_built_in_course_with_one_click(db):
    owner = Person("owner", can_teach=True, is_owner=True)
    assert "/sample/practice/" in owner.page("/")
    assert 'name="answer-1"' in owner.post("/sample/practice/").text


def test_queries_do_not_grow_with_quizzes_or_history(course, practice):
    def queries():
        counts = []
        for fetch in (lambda: practice.person.page("/"), lambda: practice.person.page(practice.path)):
            fetch()
            with CaptureQueriesContext(connection) as made:
                fetch()
            counts.append(len(made))
        return counts

    def one_more():
        quiz_id = course.publish({"numeric-any": 1}, keys_shown="closed")
        practice.person.start(quiz_id).submit()
        course.teacher.post(f"/quizzes/{quiz_id}/close/")
        practice.drill(2)

    course.choose("precision")
    one_more()
    few = queries()
    for _ in range(4):
        one_more()
    assert queries() == few
