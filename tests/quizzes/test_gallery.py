import re
from fractions import Fraction

import pytest

from quizzes.calculations.built_in import BUILT_IN
from tests.support.notes import CELLS_FILE
from tests.support.people import TWO_THIRDS, work


def test_every_calculation_is_listed_and_has_a_page(course):
    links = re.findall(
        r'href="(/courses/\d+/calculations/(?!new/)[\w-]+/)"',
        course.teacher.page(f"{course.path}calculations/"),
    )
    assert len(links) == len(BUILT_IN)
    assert all("Try an answer" in course.teacher.page(link) for link in links)


def test_an_example_stays_while_it_is_tried_and_names_the_mistake(course):
    path = f"{course.path}calculations/precision/"
    given = course.teacher.browser.get(f"{path}?seed=5&level=easy").context["example"]["given"]
    recall = f"{given['tp']}/({given['tp']}+{given['fn']})"
    [tried] = course.teacher.browser.get(path, {"seed": 5, "level": "easy", "answer": recall}).context[
        "tries"
    ]
    assert (tried["mark"].credit, "recall" in tried["mark"].feedback) == (0, True)
    assert len({course.teacher.browser.get(path).context["example"]["stem"] for _ in range(3)}) > 1


def test_a_chosen_calculation_is_added_once_and_outlives_the_notes(course):
    course.choose("mse", "mse", "no-such-thing")
    course.choose("mse")
    course.teacher.post(f"/notes/{course.upload(CELLS_FILE)['id']}/delete/")
    work()
    assert [each["calculation"] for each in course.list("questions")] == ["mse"]


@pytest.mark.parametrize(("level", "is_small"), [("easy", True), ("hard", False)])
def test_a_quiz_asks_at_its_level(course, student, level, is_small):
    course.choose("accuracy")
    questions = student.start(course.publish({"numeric-any": 5}, level=level)).keys(course)
    assert {sum(each["given"].values()) <= 100 for each in questions} == {is_small}
    assert len({str(each["given"]) for each in questions}) == 5


def test_a_calculation_can_be_asked_with_options(course, student):
    course.choose("recall")
    sitting = student.start(course.publish({"numeric-any": 1}, as_choice=True))
    given = sitting.keys(course)[0]["given"]
    gaps = [
        abs(Fraction(option["text"]) - Fraction(given["tp"], given["tp"] + given["fn"]))
        for option in sitting.questions[0]["options"]
    ]
    sitting.save(1, gaps.index(min(gaps)))
    assert sitting.submit()["score"] == 1


def test_a_slip_in_a_problem_costs_one_point(course, student):
    course.write(TWO_THIRDS)
    course.choose("precision-recall-f1")
    sitting = student.start(course.publish({"numeric-any": 1, "parts-any": 2}))
    assert [each.get("problem", {}).get("first") for each in sitting.questions] == [None, 2, 2, 2, 5, 5, 5]
    assert "7 questions" in student.page(course.path)
    recall = Fraction(sitting.keys(course)[5]["answer"])
    for position, value in {5: 1, 6: recall, 7: 2 * recall / (1 + recall)}.items():
        sitting.save(position, str(value))
    submitted = sitting.submit()
    assert ([each["credit"] for each in submitted["questions"][4:]], submitted["max_score"]) == ([0, 1, 1], 7)
    assert "follows correctly from your earlier answers" in student.page(sitting.path)


def test_a_quiz_can_turn_expressions_off(course, student):
    sitting = student.start(course.small_quiz(allows_expressions=""))
    assert [sitting.save(2, text).json()["valid"] for text in ("20/(20+10)", "0.67")] == [False, True]
    assert "without working" in student.page(sitting.path)


def set_marking(course, amount, rule):
    [question] = course.list("questions")
    form = {"within_amount": amount, "within_rule": rule, "expressions": "on"}
    return course.teacher.post(f"/questions/{question['id']}/marking/", form).text


def test_a_wider_tolerance_holds_for_new_attempts_and_not_for_started_ones(course, student):
    course.write(TWO_THIRDS)
    quiz_id = course.publish({"numeric-any": 1})
    earlier = student.start(quiz_id)
    set_marking(course, "10 %", "relative")
    work()
    later = course.enrol("later").start(quiz_id)
    for sitting in (earlier, later):
        sitting.save(1, "0.7")
    assert [sitting.submit()["score"] for sitting in (earlier, later)] == [0, 1]


def test_a_tolerance_that_would_pass_the_named_mistakes_is_refused(course):
    course.choose("precision")
    assert "typical mistake would be marked right" in set_marking(course, "0,5", "absolute")
    assert "Saved" in set_marking(course, "0,01", "absolute")
    assert course.list("questions")[0]["within"] == {"rule": "absolute", "amount": "0.01"}
