import re
from html import unescape
from random import Random

import numpy as np
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from grading.models import Answer
from grading.services.judging import groups_in
from quizzes.models import Quiz
from tests.support.cohorts import by_ability, right_or_wrong, sit_class
from tests.support.people import CAPITAL, OTHER_KINDS, TWO_THIRDS, work


def fillers(course, count):
    return [course.write({**CAPITAL, "stem": f"Filler {at}?"})["id"] for at in range(count)]


def report_of(course, quiz_id, query=""):
    return course.teacher.api("get", f"quizzes/{quiz_id}/report/{query}")


def found(report, kind):
    return [finding for finding in report["findings"] if finding["kind"] == kind]


def about(report, question_id):
    return next(each for each in report["questions"] if each["question"] == question_id)


def scripted(question_id, value_of):
    """Students answer by their ability, except in this question."""
    usual = by_ability()
    return lambda student, marking, variant: (
        value_of(student, marking, variant)
        if variant.question_id == question_id
        else usual(student, marking, variant)
    )


def test_the_figures_agree_with_the_textbook(course):
    ids = fillers(course, 6)
    quiz_id = course.publish({"choice-any": 6})
    sit_class(quiz_id, range(40), by_ability())
    credits = Answer.objects.order_by("attempt", "variant__question").values_list("credit", flat=True)
    table = np.array(credits, float).reshape(40, 6)
    totals, report = table.sum(axis=1), report_of(course, quiz_id)
    alpha = 6 / 5 * (1 - table.var(axis=0).sum() / totals.var())
    assert (report["alpha"], report["scores"]["mean"]) == pytest.approx((alpha, totals.mean()), abs=1e-5)
    assert report["standard_error"] == pytest.approx(totals.std(ddof=1) * (1 - alpha) ** 0.5, abs=1e-5)
    assert [band["count"] for band in report["scores"]["bands"]] == [(totals == n).sum() for n in range(7)]
    for column, question_id in zip(table.T, ids, strict=True):
        question = about(report, question_id)
        expected = column.mean(), np.corrcoef(column, totals - column)[0, 1]
        assert (question["difficulty"], question["discrimination"]) == pytest.approx(expected, abs=1e-5)
        assert question["answers"][0]["count"] == column.sum()
    assert report["draws"]["state"] == "same"


def test_a_small_class_gets_counts_and_no_claims(course, student):
    quiz_id = course.small_quiz()
    assert "Nobody has submitted" in course.teacher.page(f"/quizzes/{quiz_id}/report/")
    sitting = student.start(quiz_id)
    sitting.save(1, sitting.option(1, "Quito"))
    sitting.save(2, "0.33")
    sitting.submit()
    course.teacher.start(quiz_id).submit()
    course.enrol("unfinished").start(quiz_id)
    report = report_of(course, quiz_id)
    assert (report["students"], report["alpha"], report["findings"]) == (1, None, [])
    given = [
        each["text"] for question in report["questions"] for each in question["answers"] if each["count"]
    ]
    assert given == ["Quito", "That is the rest."]
    assert "Too few students" in course.teacher.page(f"/quizzes/{quiz_id}/report/")


def test_a_wrong_key_leads_to_the_regrade_that_mends_it(course):
    wrong = fillers(course, 10)[3]
    quiz_id = course.publish({"choice-any": 10})
    sit_class(quiz_id, range(80), by_ability(miskeyed=[wrong]))
    before = report_of(course, quiz_id)
    [finding] = [
        each for each in before["findings"] if wrong == each["question"] or each["kind"] == "miskeyed"
    ]
    assert (finding["question"], finding["better_key"]) == (wrong, 3)
    assert finding["headline"] == "Probably miskeyed: strong students chose D"
    link = finding["action"]["url"]
    assert link in unescape(course.teacher.page(f"/quizzes/{quiz_id}/report/"))
    assert link not in unescape(course.enrol("helper", "assistant").page(f"/quizzes/{quiz_id}/report/"))
    course.teacher.post(link, {"reason": "The key was wrong."})
    after = report_of(course, quiz_id)
    assert not found(after, "miskeyed")
    assert about(after, wrong)["difficulty"] * 80 == pytest.approx(
        about(before, wrong)["answers"][3]["count"]
    )
    assert after["alpha"] > before["alpha"]


def test_a_wrong_numeric_key_is_found_too(course):
    fillers(course, 8)
    wrong = course.write(TWO_THIRDS)["id"]
    quiz_id = course.publish({"choice-any": 8, "numeric-any": 1})
    sit_class(quiz_id, range(40), scripted(wrong, lambda student, *_: "0.75" if student % 8 else "0.1"))
    [finding] = found(report_of(course, quiz_id), "miskeyed")
    course.teacher.post(finding["action"]["url"], {"reason": "The key was wrong."})
    assert about(report_of(course, quiz_id), wrong)["difficulty"] == 35 / 40


def test_a_common_mistake_is_pooled_over_variants_and_leads_to_a_follow_up(course):
    course.choose("precision")
    quiz_id = course.publish({"numeric-any": 1}, keys_released=False)

    def answer(student, marking, variant):
        recall = [each["value"] for each in marking["mistakes"] if "recall" in each["feedback"]]
        return recall[0] if student < 12 else marking["answer"]

    sit_class(quiz_id, range(30), answer)
    report = report_of(course, quiz_id)
    [question], [finding] = report["questions"], report["findings"]
    assert question["variants"] > 5
    assert (finding["subject"], finding["headline"]) == (
        "Precision",
        "40% of the class made the same mistake",
    )
    assert "That is recall" in finding["detail"]
    draft = course.teacher.post(finding["action"]["url"]).context["quiz"]
    assert (draft.is_draft, draft.keys_released) == (True, False)
    course.teacher.post(f"/quizzes/{draft.pk}/publish/", {"approve_drafts": ""})
    work()
    asked = course.enrol("student").start(draft.pk).keys(course)
    assert len(asked) > 1
    assert {each["question"] for each in asked} == {question["question"]}


def test_a_mistake_whose_feedback_quotes_the_numbers_is_still_one_mistake(course):
    course.write_calculation()
    quiz_id = course.publish({"numeric-any": 1})
    sit_class(quiz_id, range(25), lambda student, marking, variant: marking["mistakes"][0]["value"])
    [question] = report_of(course, quiz_id)["questions"]
    assert [(each["outcome"], each["count"]) for each in question["answers"]] == [
        ("right", 0),
        ("mistake", 25),
    ]


def test_a_calculation_asked_with_options_is_counted_by_mistake_and_one_draw_of_it_by_option(course):
    course.choose("precision")
    course.write({**CAPITAL, "calculation": "capitals"})
    quiz_id = course.publish({"choice-any": 1, "numeric-any": 1}, as_choice=True)

    def answer(student, marking, variant):
        wrong = [at for at, each in enumerate(marking["options"]) if not each["correct"]]
        return max(wrong, key=lambda at: bool(marking["options"][at]["feedback"]))

    sit_class(quiz_id, range(4), answer)
    given = {
        question["kind"]: {each["option"] or each["outcome"] for each in question["answers"] if each["count"]}
        for question in report_of(course, quiz_id)["questions"]
    }
    # Some draws have only fillers for wrong options.
    assert ("mistake" in given["numeric"], given["choice"]) == (True, {1})


def test_an_option_that_nobody_picks_is_pointed_out(course):
    [question_id] = fillers(course, 1)
    quiz_id = course.publish({"choice-any": 1})
    sit_class(quiz_id, range(30), lambda student, *_: [0, 0, 0, 1, 2][student % 5])
    [finding] = report_of(course, quiz_id)["findings"]
    assert finding["headline"] == "Nobody picks option D"
    assert "Santiago" in course.teacher.page(finding["action"]["url"])
    assert "Santiago" in course.teacher.page(f"/quizzes/{quiz_id}/report/{question_id}/")


def test_a_slot_that_the_class_failed_is_found_though_no_question_has_enough_answers(course):
    fillers(course, 20)
    quiz_id, rng = course.publish({"choice-any": 3}), Random(0)
    sit_class(quiz_id, range(20), lambda student, marking, _: right_or_wrong(marking, student < 6, rng))
    [finding] = report_of(course, quiz_id)["findings"]
    assert finding["headline"] == "The class got only 30% of these right"
    assert course.teacher.post(finding["action"]["url"]).context["quiz"].is_draft


def test_a_variant_much_harder_than_its_siblings_is_pointed_out(course):
    course.write_calculation(variables="d = 600 to 700 step 100\nt = 3 to 7")
    quiz_id = course.publish({"numeric-any": 1})
    sit_class(
        quiz_id,
        range(100),
        lambda student, marking, _: "1" if "in 4 hours" in marking["stem"] else marking["answer"],
    )
    [finding] = found(report_of(course, quiz_id), "harder_variant")
    assert "in 4 hours" in course.teacher.page(finding["action"]["url"])


def test_a_question_much_harder_than_the_rest_of_its_slot_is_pointed_out(course):
    hard = fillers(course, 4)[2]
    quiz_id = course.publish({"choice-any": 1})
    sit_class(
        quiz_id, range(160), lambda student, marking, variant: None if variant.question_id == hard else 0
    )
    assert [each["question"] for each in found(report_of(course, quiz_id), "harder_question")] == [hard]


def test_every_kind_of_question_is_reported(course):
    for kind, question in OTHER_KINDS.items():
        course.write({"kind": kind, **question})
    quiz_id = course.publish({f"{kind}-any": 1 for kind in OTHER_KINDS})
    given = {
        "multiple": [0, 2],
        "true_false": 1,
        "short": "<b>null</b>",
        "cloze": ["sodium", "iron"],
        "essay": "Scattering.",
    }
    sit_class(quiz_id, range(20), lambda student, marking, _: given.get(marking["kind"]))
    report = report_of(course, quiz_id)
    assert (report["answers_waiting"], len(report["questions"])) == (60, 4)
    for group in groups_in(Quiz.objects.get()):
        course.teacher.post(f"/quizzes/{quiz_id}/marking/", {"group": group.id, "percent": 0})
    report = report_of(course, quiz_id)
    counted = {
        question["kind"]: [
            each["text"] or each["outcome"] for each in question["answers"] if each["count"] == 20
        ]
        for question in report["questions"]
    }
    assert counted == {
        "multiple": ["Neon", "Oxygen"],
        "true_false": ["False"],
        "short": ["<b>null</b>"],
        "cloze": ["partly_right"],
        "matching": ["blank"],
        "ordering": ["blank"],
        "essay": ["wrong"],
    }
    for path in ["", "draws/", *(f"{question['question']}/" for question in report["questions"])]:
        assert "<b>" not in course.teacher.page(f"/quizzes/{quiz_id}/report/{path}")


def test_each_part_of_a_problem_has_its_own_figures(course):
    course.choose("precision-recall-f1")
    quiz_id = course.publish({"parts-any": 1})
    sit_class(
        quiz_id,
        range(3),
        lambda student, marking, variant: (
            marking["answer"] if marking == variant.marking["parts"][0] else None
        ),
    )
    parts = report_of(course, quiz_id)["questions"]
    assert [(each["part"], each["difficulty"]) for each in parts] == [(0, 1), (1, 0), (2, 0)]
    assert ", part c" in course.teacher.page(f"/quizzes/{quiz_id}/report/{parts[0]['question']}/")


@pytest.mark.parametrize("action", ["void", "everyone"])
def test_a_waived_question_is_left_out(course, action):
    waived, kept = fillers(course, 2)
    quiz_id = course.publish({"choice-any": 2})
    sit_class(quiz_id, range(3), by_ability())
    course.teacher.post(f"/quizzes/{quiz_id}/regrade/{waived}/?action={action}", {"reason": "Unfair."})
    report = report_of(course, quiz_id)
    assert ([each["question"] for each in report["questions"]], report["answers_waived"]) == ([kept], 3)


@pytest.mark.parametrize(("which", "chosen"), [("first", 1), ("best", 0), ("last", 2)])
def test_each_student_counts_once(course, which, chosen):
    fillers(course, 1)
    quiz_id = course.publish({"choice-any": 1}, attempts_allowed=4)
    for number, option in enumerate([1, 0, 0, 2], 1):
        sit_class(quiz_id, range(2), lambda *_, option=option: option, number=number)
    report = report_of(course, quiz_id, f"?attempts={which}")
    assert report["students"] == report["questions"][0]["answers"][chosen]["count"] == 2


def test_questions_can_be_sorted(course):
    ids = fillers(course, 3)
    quiz_id = course.publish({"choice-any": 3})
    right = dict(zip(ids, (2, 1, 3), strict=True))
    sit_class(quiz_id, range(3), lambda student, _, variant: int(student >= right[variant.question_id]))
    for sort, order in {"": "102", "-difficulty": "201", "-title": "210", "nonsense": "102"}.items():
        assert (
            "".join(
                re.findall(r"Filler (\d)", course.teacher.page(f"/quizzes/{quiz_id}/report/?sort={sort}"))
            )
            == order
        )


def test_a_larger_class_and_more_questions_take_no_more_queries(course):
    fillers(course, 4)
    course.choose("precision")

    def queries(students, each):
        quiz_id = course.publish({"choice-any": each, "numeric-any": each})
        sit_class(quiz_id, range(students), by_ability())
        with CaptureQueriesContext(connection) as made:
            course.teacher.page(f"/quizzes/{quiz_id}/report/")
        return len(made)

    assert queries(2, 1) == queries(40, 4)


def test_a_follow_up_shows_no_key_that_another_quiz_still_hides(course, teacher):
    first, _second = fillers(course, 2)
    link = f"/quizzes/{course.publish({'choice-any': 1})}/follow-up/?question={first}"
    assert teacher.post(link).context["quiz"].keys_released
    course.publish({"choice-any": 1}, keys_released=False)
    assert not teacher.post(link).context["quiz"].keys_released


def test_a_follow_up_needs_a_question_of_this_course(course, teacher):
    quiz_id = course.small_quiz()
    other = teacher.create_course("Other").write(CAPITAL)["id"]
    assert teacher.post(f"/quizzes/{quiz_id}/follow-up/?question={other}").status_code == 404
    assert teacher.browser.get(f"/quizzes/{quiz_id}/report/{other}/").status_code == 404
    assert Quiz.objects.count() == 1
