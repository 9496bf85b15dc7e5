import re
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from grading.models import Attempt
from grading.services.remeasuring import queue_measurements
from quizzes.models import Difficulty, Job, JobKind, Question, Topic
from tests.support.cohorts import right_or_wrong, sit_class
from tests.support.people import CAPITAL, work
from tests.support.servers import wait_until
from tests.support.site import ROOT, Site


def remeasure(later=timedelta()):
    """Whether a fit was due."""
    queue_measurements(timezone.now() + later)
    due = Job.objects.due().filter(kind=JobKind.MEASURE).exists()
    work()
    return due


@pytest.fixture
def sat(course):
    """The quiz, and its four easy questions, then its two hard ones. Each student draws three."""
    ids = [course.write({**CAPITAL, "stem": f"Question {at}?"})["id"] for at in range(6)]
    quiz_id, rng = course.publish({"choice-any": 3}, attempts_allowed=2), Random(0)

    def answer(student, marking, variant):
        return right_or_wrong(marking, rng.random() < (0.1 if variant.question_id in ids[4:] else 0.95), rng)

    sit_class(quiz_id, range(100), answer)
    return quiz_id, ids


def test_measured_difficulty_shows_in_the_bank_and_filters_it(course, sat):
    assert "average student" not in course.teacher.page(f"{course.path}questions/")
    assert remeasure()
    hard = course.teacher.browser.get(f"{course.path}questions/?difficulty=hard")
    assert [question.pk for question in hard.context["page"]] == sat[1][4:]
    assert hard.text.count("right for an average student") == 2


def test_the_builder_shows_it_for_a_fixed_question_and_for_a_rule(course, sat):
    remeasure()
    chances = dict(Difficulty.objects.values_list("pk", "chance"))
    hard = sat[1][5]
    draft = course.draft([{"question": hard}, {"count": 1}])
    page = course.teacher.page(f"/quizzes/{draft}/edit/")
    assert f"{chances.pop(hard):.0%} right for an average student, measured on" in page
    assert f"from {min(chances.values()):.0%} to {max(chances.values()):.0%} among the 5 measured" in page


def test_each_rule_shows_the_difficulty_of_what_it_can_draw(course):
    chances = {"Rivers": [0.2, 0.3, 0.7], "Peaks": [0.8, 0.9], "Lakes": []}
    for title, own in chances.items():
        course.write({**CAPITAL, "stem": f"{title}, never asked?", "topic": title})
        for chance in own:
            written = course.write({**CAPITAL, "stem": f"{title} {chance}?", "topic": title})
            Difficulty.objects.create(
                question_id=written["id"], logit=0, error=1, chance=chance, responses=99
            )
    Question.objects.filter(difficulty__chance__in=[0.3, 0.9]).update(is_reserved=True)
    topics = {topic.title: topic.pk for topic in Topic.objects.all()}
    rules = [*({"topic": topics[title]} for title in chances), {}, {"only_reserved": True}]
    draft = course.draft([{"count": 1, **rule} for rule in rules], purpose="exam")
    assert re.findall(
        r"(\d+)% right .*? (\d+)% to (\d+)% among the (\d+)", course.teacher.page(f"/quizzes/{draft}/edit/")
    ) == [
        ("40", "20", "70", "3"),
        ("85", "80", "90", "2"),
        ("58", "20", "90", "5"),
        ("60", "30", "90", "2"),
    ]


def test_those_who_drew_both_hard_questions_are_named(course, sat):
    quiz_id, ids = sat
    assert course.teacher.api("get", f"quizzes/{quiz_id}/report/")["draws"]["state"] == "not_measured"
    remeasure()
    harder = course.teacher.api("get", f"quizzes/{quiz_id}/report/")["draws"]["harder"]
    unlucky = Attempt.objects.filter(answers__variant__question=ids[4]).filter(
        answers__variant__question=ids[5]
    )
    worst = harder[: len(unlucky)]
    assert {each["attempt"] for each in worst} == {str(attempt.pk) for attempt in unlucky}
    # One hard question more than the usual one, at 0.95 - 0.1.
    assert worst[0]["handicap"] == pytest.approx(0.85, abs=0.3)
    assert worst[0]["username"] in course.teacher.page(f"/quizzes/{quiz_id}/report/draws/")


def test_it_is_measured_again_only_when_scores_change(course, sat):
    quiz_id, ids = sat
    assert (remeasure(), remeasure()) == (True, False)
    course.teacher.post(f"/quizzes/{quiz_id}/regrade/{ids[4]}/?action=key&option=1", {"reason": "Wrong key."})
    course.teacher.post(f"/quizzes/{quiz_id}/regrade/{ids[5]}/?action=void", {"reason": "Unfair."})
    assert (remeasure(), remeasure()) == (True, False)
    assert sorted(Difficulty.objects.values_list("pk", flat=True)) == ids[:5]
    assert Job.objects.filter(kind=JobKind.MEASURE).count() == 1


def test_the_fit_waits_for_a_lull_and_ignores_second_attempts(course, sat, student):
    remeasure()
    for _attempt in range(2):
        student.start(sat[0]).submit()
    assert (remeasure(), remeasure(timedelta(minutes=1))) == (False, True)
    assert sum(Difficulty.objects.values_list("responses", flat=True)) == 3 * 101


def test_a_real_worker_measures_unasked_and_the_web_process_does_without_numpy(tmp_path):
    with Site(tmp_path, PYTHONPATH=str(ROOT)) as site:
        site.run("demo", "--students", 1, "--no-history")
        script = """
import sys
import quizsite.urls
assert "numpy" not in sys.modules
from quizzes.models import Quiz
from tests.support.cohorts import by_ability, sit_class
quiz = Quiz.objects.get(title="Midterm")
sit_class(quiz.pk, range(20), by_ability())
print(quiz.pk)
"""
        quiz_id = site.run("shell", "--no-imports", "-c", script).stdout.strip()
        api = site.start().api("demo-instructor")

        def draws():
            return api.get(f"quizzes/{quiz_id}/report/").json()["draws"]["state"]

        wait_until(lambda: draws() != "not_measured", "the fit")
        assert draws() in ("too_few", "compared")
