"""The builder's page, as a browser without JavaScript uses it."""

from collections import Counter
from html.parser import HTMLParser

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from grading.models import Attempt
from quizzes.models import Question, Quiz, Slot, Topic, Variant
from tests.support.notes import CELLS_FILE, METRICS_FILE
from tests.support.people import CAPITAL, TWO_THIRDS, quiz_form, work


class Fields(HTMLParser):
    """What a browser would send of a page's inputs and selects."""

    def __init__(self, page):
        super().__init__()
        self.sent = {}
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        if tag == "input" and (found.get("type") not in ("checkbox", "radio") or "checked" in found):
            self.sent.setdefault(found["name"], []).append(found.get("value", "on" * ("checked" in found)))
        elif tag == "select":
            self.select = found["name"]
        elif tag == "option" and ("selected" in found or self.select not in self.sent):
            self.sent[self.select] = [found["value"]]


class Page:
    def __init__(self, course, quiz_id=None):
        self.teacher = course.teacher
        self.path = f"/quizzes/{quiz_id}/edit/" if quiz_id else f"{course.path}quizzes/new/"
        self.text = self.teacher.page(self.path)

    @property
    def fields(self):
        return Fields(self.text).sent

    def press(self, action, typed=None):
        self.text = self.teacher.post(self.path, {**self.fields, **(typed or {}), "action": action}).text
        return " ".join(self.text.split())


def part(course, name, rules, **settings):
    form = quiz_form(rules, **settings) | {"action": "none", "part": name}
    return " ".join(course.teacher.post(f"{course.path}quizzes/new/", form).text.split())


def topic(title):
    return Topic.objects.get(title=title).pk


def publish(course, quiz_id):
    course.teacher.post(f"/quizzes/{quiz_id}/publish/", {"approve_drafts": ""})
    work()


def capitals(course, count):
    return [course.write(CAPITAL | {"stem": f"Capital number {each}?"})["id"] for each in range(count)]


@pytest.fixture
def classifiers(course):
    course.teacher.post(f"{course.path}library/", {"topic": "evaluating-classifiers"})
    work()
    return Topic.objects.filter(concepts__isnull=False).distinct().get().pk


def test_a_quiz_is_built_with_sections_rules_and_a_fixed_question(course, student):
    course.upload(CELLS_FILE)
    fixed = course.write(TWO_THIRDS)["id"]
    page = Page(course)
    page.press("section", {"title": "Midterm"})
    page.press("rule", {"section1-heading": "Cells"})
    page.press("section", {"rule2-count": 3, "rule2-topic": topic("Cell biology"), "rule2-points": "1.5"})
    found = page.press("search", {"section3-heading": "Sums", "search-words": "SHARE of"})
    assert found.count('value="pick:') == 1
    page.press(f"pick:{fixed}")
    assert "4 questions</strong> · 5.5 points · about 6 minutes" in page.press(f"pick:{fixed}")
    page.press("up:section3")
    assert not Quiz.objects.exists()
    page.press("save")
    publish(course, quiz_id := Quiz.objects.get().pk)
    answers = Attempt.objects.get(pk=student.start(quiz_id).id).answers.all()
    assert [(each.slot.section, each.points) for each in answers] == [("Sums", 1), *[("Cells", 1.5)] * 3]
    assert answers[0].variant.question_id == fixed


def test_opening_and_saving_a_draft_changes_nothing(course, classifiers):
    rows = [
        {"question": course.write(CAPITAL)["id"], "points": 2},
        {"heading": "A"},
        {"count": 5, "numeric": 2, "topic": classifiers, "level": "hard", "as_choice": True},
        {"count": 1, "kind": "numeric", "points": "0.25"},
        {"heading": ""},
        {"count": 1, "kind": "short", "only_reserved": True},
    ]
    quiz_id = course.draft(rows, closes_at="2030-01-01T10:00", late_days=2, one_at_a_time=True)

    def stored():
        return [slot | {"id": None} for slot in Slot.objects.values()], list(Quiz.objects.values())

    before, page = stored(), Page(course, quiz_id)
    assert len(page.fields["row"]) == len(rows)
    assert "What each student gets" in page.press("save")
    assert stored() == before


def test_a_topics_rule_draws_the_calculations_that_its_concepts_bring_in(course, classifiers):
    quiz_id = course.publish([{"count": 5, "numeric": 2, "topic": classifiers}])
    for name in ("a", "b"):
        assert [each["kind"] for each in course.enrol(name).start(quiz_id).questions] == [
            *["choice"] * 3,
            *["numeric"] * 2,
        ]


def test_so_does_a_topic_of_the_instructors_own_notes(course):
    course.upload(METRICS_FILE)
    own = Topic.objects.filter(title="Classifiers").get().pk
    assert "to mend" not in part(course, "check", [{"count": 2, "kind": "numeric", "topic": own}])


def test_a_rule_never_draws_a_fixed_question(course):
    first, *_others = ids = capitals(course, 3)
    assert "only 2 different" in part(course, "check", [{"count": 3}, {"question": first}])
    quiz_id = course.publish([{"count": 2}, {"question": first}])
    for name in "abc":
        drawn = [each["question"] for each in course.enrol(name).start(quiz_id).keys(course)]
        assert (sorted(drawn), drawn[-1]) == (ids, first)


@pytest.mark.parametrize("is_published", [False, True])
def test_a_fixed_question_follows_its_edits(course, student, is_published):
    course.upload(CELLS_FILE)
    old = next(each for each in Question.objects.filter(kind="choice") if each.spares)
    quiz_id = (course.publish if is_published else course.draft)([{"question": old.pk}])
    wrong = next(index for index, each in enumerate(old.content["options"]) if not each["correct"])
    course.teacher.post(f"/questions/{old.pk}/review/", {"swap": wrong})
    publish(course, quiz_id)
    assert old.spares[0]["text"] in [each["text"] for each in student.start(quiz_id).questions[0]["options"]]


def test_a_fixed_question_that_is_gone_or_of_another_course_stops_publishing(course):
    note = course.upload(CELLS_FILE)
    quiz_id = course.draft([{"question": Question.objects.first().pk}])
    course.teacher.post(f"/notes/{note['id']}/delete/")
    publish(course, quiz_id)
    assert "Pick another" in Page(course, quiz_id).text
    assert Quiz.objects.get().is_draft
    foreign = course.teacher.create_course("Other").write(CAPITAL)["id"]
    page = course.build([{"question": foreign}]).text
    assert "Pick another" in page
    assert "Peru" not in page


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"count": "x"}, "Questions: Enter a whole number"),
        ({"count": 2, "numeric": 3}, "more than the rule has"),
        ({"count": 2, "points": "-1"}, "Points each: Ensure"),
        ({"count": 2, "points": "NaN"}, "Points each: Enter a number"),
        ({"count": 2, "topic": 999}, "one of the course"),
    ],
)
def test_an_error_loses_nothing_that_was_typed(course, row, cause):
    course.write(CAPITAL)
    page = course.build([{"heading": "Part <b>one"}, row], title="Final").text
    assert cause in page
    sent = Fields(page).sent
    assert (sent["title"], sent["section0-heading"]) == (["Final"], ["Part <b>one"])
    assert sent["rule1-count"] == [str(row["count"])]
    assert not Quiz.objects.exists()


def test_build_it_for_me_shares_the_time_among_the_topics(course, classifiers, student):
    course.upload(CELLS_FILE)
    page = Page(course)
    wanted = {
        "proposal-topic": [classifiers, topic("Cell biology")],
        "proposal-minutes": 40,
        "title": "Final",
    }
    assert "about 36 minutes" in page.press("propose", wanted)
    assert "Nothing was added" in page.press("propose")
    page.press("save")
    quiz = Quiz.objects.get()
    assert (quiz.minutes, set(quiz.slots.values_list("topic", flat=True))) == (
        40,
        {*wanted["proposal-topic"]},
    )
    publish(course, quiz.pk)
    kinds = Counter(each["kind"] for each in student.start(quiz.pk).questions)
    assert (kinds["numeric"], kinds["choice"]) == (7, 15)


def test_an_exam_uses_public_questions_only_where_it_must(course, classifiers):
    def public_in(rules, **settings):
        quiz_id = course.publish(rules, **settings)
        return Question.objects.filter(variants__slots__quiz=quiz_id, form="applied").exists()

    assert "draws generated ones instead" in part(course, "exposure", {"choice-any": 5})
    assert not public_in({"choice-any": 5})
    assert public_in({"choice-any": 5}, purpose="homework")
    Question.objects.filter(kind="choice").exclude(form="applied").update(status="retired")
    assert "Those are public, keys included" in part(course, "exposure", {"choice-any": 5})
    assert public_in({"choice-any": 5})


def test_reserved_questions_are_for_exams_alone(course, student):
    reserved, *_others = capitals(course, 3)
    course.teacher.post(f"/questions/{reserved}/review/", {"reserve": "yes"})
    assert "only 2 different" in part(course, "check", {"choice-any": 3}, purpose="homework")
    assert "practice loses up to 2 of its 2" in part(course, "exposure", {"choice-any": 1})
    only = [{"count": 1, "only_reserved": True}]
    assert "None of its questions is open to practice" in part(course, "exposure", only)
    assert student.start(course.publish(only)).keys(course)[0]["question"] == reserved
    course.teacher.post(f"{course.path}questions/?q=number+2", {"reserve": "yes"})
    assert Question.objects.filter(is_reserved=True).count() == 2


def test_a_draft_is_previewed_edited_previewed_again_and_deleted(course, classifiers):
    course.upload(CELLS_FILE)
    rules = [{"count": 6, "topic": topic("Cell biology")}, {"count": 3, "kind": "numeric", "points": 2}]
    quiz_id = course.draft(rules)
    first = course.teacher.post(f"/quizzes/{quiz_id}/preview/").context["attempt"]
    assert (first.is_preview, first.max_score) == (True, 12)
    assert course.teacher.call("put", f"attempts/{first.pk}/answers/1/", {"value": 0}).status_code == 200
    assert course.teacher.post(f"/attempts/{first.pk}/submit/").status_code == 200
    Page(course, quiz_id).press("preview", {"rule1-count": 2})
    assert Attempt.objects.get().max_score == 8
    course.teacher.post(f"/quizzes/{quiz_id}/delete/")
    assert not Quiz.objects.exists()
    assert not Variant.objects.exclude(question__calculation="").exists()


def test_a_preview_fills_many_rules_that_share_the_whole_bank(course):
    for title in ("Rivers", "Peaks"):
        for number in range(15):
            course.write({**CAPITAL, "stem": f"{title} {number}?", "topic": title})
    rules = [{"count": 1, "topic": topic(title)} for title in ("Rivers", "Peaks") for _each in range(12)]
    quiz_id = course.draft([*rules, {"count": 3}, {"count": 3}])
    attempt = course.teacher.post(f"/quizzes/{quiz_id}/preview/").context["attempt"]
    stems = [each.variant.shown["stem"] for each in attempt.answers.all()]
    assert len(set(stems)) == 30
    assert [stem.split()[0] for stem in stems[:24]] == ["Rivers"] * 12 + ["Peaks"] * 12


def test_a_preview_asks_one_calculation_with_different_numbers(course):
    course.choose("recall")
    attempt = course.teacher.post(f"/quizzes/{course.draft({'numeric-any': 5})}/preview/").context["attempt"]
    assert len({each.variant.shown["stem"] for each in attempt.answers.all()}) == 5


def test_the_builder_makes_as_many_queries_for_many_fixed_questions_as_for_one(course):
    ids, counts = capitals(course, 8), []
    for fixed in (ids[:1], ids):
        quiz_id = course.draft([{"question": each} for each in fixed])
        with CaptureQueriesContext(connection) as queries:
            Page(course, quiz_id)
        counts.append(len(queries))
    assert counts[0] == counts[1]
