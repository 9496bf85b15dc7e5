import html
import re
from fractions import Fraction

import pytest

from quizzes.calculations.own.wording import Wording
from tests.support.people import SPEED, work


def numbers_in(question):
    return [Fraction(number) for number in re.findall(r"\d+\.?\d*", question["stem"].split("?")[0])]


def sample(course):
    return course.list("questions")[0]


def test_a_formula_becomes_questions_with_a_key_a_mistake_and_a_solution(course, student):
    course.write_calculation(conditions="d > 50 * t")
    sitting = student.start(course.publish({"numeric-any": 3}))
    (d1, t1), (d2, t2), (d3, t3) = map(numbers_in, sitting.questions)
    assert all(d > 50 * t for d, t in ((d1, t1), (d2, t2), (d3, t3)))
    assert "1 decimal place." in sitting.questions[0]["stem"]
    for position, text in enumerate([f"{float(d1 / t1):.1f} km/h", str(d2 * t2), str(d3 / t3 + 1)], 1):
        sitting.save(position, text)
    marked = [(each["credit"], each["feedback"]) for each in sitting.submit()["questions"]]
    assert marked == [(1, ""), (0, f"You multiplied by the {t2} hours."), (0, "")]


def test_the_editor_opens_with_a_working_example_and_previews_without_saving(course):
    path = f"{course.path}calculations/new/"
    assert "no failure" in course.teacher.page(path)
    preview = course.teacher.browser.post(path, SPEED, headers={"HX-Request": "true"}).text
    assert "Tried on 500 draws" in preview
    assert ("A train covers" in preview, "<html" in preview, course.list("questions")) == (True, False, [])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"formula": "d / (t - 5)"}, r"With d = \d+, t = 5: This divides by zero"),
        ({"formula": "sqrt(d - 150)"}, r"With d = 1[0-4]0, t = \d: This has no value"),
        ({"formula": "d ^ d ^ d"}, "too large"),
        ({"formula": "open(d)"}, "no function “open”"),
        ({"stem": "A train covers {{d}} km."}, r"does not show\. Add \{\{t\}\}"),
        ({"stem": "Their sum is {{d + 10 * t}}."}, "two answers"),
        ({"stem": "{{d}}, {{t}}, {{d/t}}"}, "cannot be shown in full"),
        ({"conditions": "d < 0"}, "rule out nearly every draw"),
        ({"mistakes": "d / t + 0.01: Nearly."}, "would be marked right"),
        ({"mistakes": "d * t"}, "needs a colon"),
        ({"variables": "d = 9 to 1\nt = 2"}, "must run upwards"),
        ({"variables": "d = 1,5 to 9\nt = 2"}, "decimals with a point"),
        ({"variables": "d = 100 to 200\nt = 9,81"}, "read two ways"),
        ({"variables": "d = 100, 200\nt = 4"}, "only 2 different questions"),
        ({"variables": "d = 100 to 200\nt = 1,000,000"}, "read two ways"),
        ({"variables": "d = 100 to 200\nt = 3-9"}, "write “3 to 9”"),
        ({"variables": "d = 100 to 200\nt = 1/4 to 3/4"}, "smaller step"),
        ({"variables": "d from 1"}, "must look like"),
        ({"proportion": "on"}, "between 0 and 1"),
        ({"formula": "t / d / 100", "mistakes": ""}, "0 would be right"),
        ({"within_amount": "1.5"}, "whole number"),
    ],
)
def test_a_fault_is_shown_with_its_draw_and_nothing_is_saved(course, changes, message):
    assert re.search(message, html.unescape(course.write_calculation(**changes).text))
    assert course.list("questions") == []


def test_a_condition_protects_the_formulas_after_it(course):
    variables = "d = 100 to 900\nt = -3 to 9\nv = d / t"
    course.write_calculation(variables=variables, conditions="t > 1", formula="speed = v")
    d, t = numbers_in(sample(course))
    assert Fraction(sample(course)["answer"]) == d / t


@pytest.mark.parametrize(
    ("line", "allowed"),
    [
        ("t = 0.5 to 0.8", "0.5 0.6 0.7 0.8"),
        ("t: from 2 to 8, step 3", "2 5 8"),
        ("t = 2e-3 to 4e-3", "0.002 0.003 0.004"),
        ("t = 1.1e2...1.3e2", "110 120 130"),
        ("t = 2,4,8", "2 4 8"),
        ("t = 2.5; 4", "2.5 4"),
    ],
)
def test_variables_can_be_written_in_several_ways(course, student, line, allowed):
    course.write_calculation(variables=f"d = 100 to 900\n{line}")
    questions = student.start(course.publish({"numeric-any": 5})).questions
    assert {numbers_in(each)[1] for each in questions} <= set(map(Fraction, allowed.split()))


def test_very_large_numbers_are_shown_as_powers_of_ten_and_marked_by_figures(course):
    course.write_calculation(
        variables="d = 2e20 to 9e20 step 1e20\nt = 7",
        within_amount="3",
        within_rule="significant_figures",
        mistakes="",
    )
    question = sample(course)
    lead = int(re.search(r"\$(\d) \\times 10\^\{20\}\$", question["stem"])[1])
    checked = course.teacher.api(
        "post", f"questions/{question['id']}/check/", {"value": f"{lead * 1e20 / 7:.2e}"}
    )
    assert checked["credit"] == 1


def test_an_edit_reaches_new_attempts_and_leaves_started_ones(course, student):
    course.write_calculation()
    quiz_id = course.publish({"numeric-any": 1})
    started = student.start(quiz_id)
    changed = {**SPEED, "stem": SPEED["stem"].replace("train", "ferry"), "save": ""}
    path = f"/questions/{sample(course)['id']}/formulas/"
    course.teacher.post(path, changed)
    assert course.teacher.post(path, changed).status_code == 404
    work()
    assert len(course.list("questions")) == 1
    assert "train" in started.read()["questions"][0]["stem"]
    assert "ferry" in course.enrol("later").start(quiz_id).questions[0]["stem"]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("$2^{{n}}$", "$2^{12}$"),
        (r"$\frac{{n}}{{x}} + \sqrt{{n}}$", r"$\frac{12}{-7} + \sqrt{12}$"),
        (r"$\frac{{{n}}}{2}$", r"$\frac{12}{2}$"),
        ("${{x}}^2 + {{n}}^2$ or {{x}}²", "$(-7)^2 + 12^2$ or (-7)²"),
        ("From ${{n}}-${{n}}, **{{x}}** in all", "From $12-$12, **-7** in all"),
    ],
)
def test_a_number_stays_whole_under_the_signs_around_it(text, shown):
    values = {"n": Fraction(12), "x": Fraction(-7)}
    assert Wording(text, values).filled(values) == shown
