import pytest

from tests.support.exams import path_of, regrade, sit
from tests.support.people import CAPITAL


def scores(course, *sittings):
    """The same in the API, the review and the gradebook."""
    book = {row["username"]: row["scores"] for row in course.list("gradebook")}
    found = []
    for sitting in sittings:
        attempt = sitting.read()
        assert book[sitting.person.user.username][str(attempt["quiz"])] == attempt["score"]
        assert f'class="score">{attempt["score"]:g} / ' in sitting.person.page(sitting.path)
        found.append(attempt["score"])
    return found


@pytest.fixture
def sat(course):
    quiz_id = course.small_quiz()
    return sit(course, quiz_id, "lima", "Lima", "0.67"), sit(course, quiz_id, "quito", "Quito", "0.33")


def test_a_preview_names_who_gains_and_loses_and_changes_nothing(course, sat):
    page = course.teacher.browser.get(path_of(course, sat[0], 1, action="key", option=1))
    moves = [(student.username, change.difference) for student, _, change in page.context["rows"]]
    assert moves == [("lima", -1), ("quito", 1)]
    assert scores(course, *sat) == [2, 0]
    assert sat[0].read()["changes"] == []
    assert course.list("questions")[0]["options"][0]["correct"]


@pytest.mark.parametrize(
    ("position", "plan", "after"),
    [
        (1, {"action": "key", "option": 1}, [1, 1]),
        (1, {"action": "accept", "option": 1}, [2, 1]),
        (2, {"action": "key", "text": "1/3"}, [1, 1]),
        (2, {"action": "accept", "text": "33.3%"}, [2, 1]),
        (1, {"action": "everyone"}, [2, 1]),
        (1, {"action": "void"}, [2, 0]),
    ],
)
def test_a_regrade_moves_scores_and_holds_for_those_still_at_work(course, sat, position, plan, after):
    still_open = sit(course, sat[0].read()["quiz"], "slow", "Quito", "0.33", submit=False)
    regrade(course, sat[0], position, **plan)
    still_open.submit()
    assert scores(course, *sat, still_open) == [*after, after[1]]


def test_a_void_question_is_made_up_by_the_others_and_can_be_restored(course):
    sitting = sit(course, course.small_quiz(), "half", "Quito", "0.67")
    regrade(course, sitting, 1, action="void")
    assert scores(course, sitting) == [2]
    assert "Voided" in sitting.person.page(sitting.path)
    regrade(course, sitting, 1, action="restore")
    assert scores(course, sitting) == [1]


def test_students_see_what_changed_and_why(course, sat):
    regrade(course, sat[0], 1, reason="The map <b>was</b> old.", action="key", option=1)
    [change] = sat[1].read()["changes"]
    assert (change["before"], change["after"], change["position"], change["by"]) == (0, 1, 1, "teacher")
    page = sat[1].person.page(sat[1].path)
    assert "The key was corrected" in page
    assert "The map &lt;b&gt;was&lt;/b&gt; old." in page
    assert "since 1821" not in page
    assert "Ecuador" not in page


def test_a_regrade_tells_no_key_while_keys_are_hidden(course):
    sitting = sit(course, course.small_quiz(keys_shown="released"), "quito", "Quito")
    regrade(course, sitting, 1, reason="It is the second city.", action="key", option=1)
    [change] = sitting.read()["changes"]
    assert (change["after"], change["position"], change["reason"]) == (1, None, "")
    assert "second city" not in sitting.person.page(sitting.path)


def test_a_key_is_mended_in_every_quiz_and_a_waiver_only_in_its_own(course, sat):
    other = sit(course, course.publish({"choice-any": 1, "numeric-any": 1}), "other", "Quito")
    regrade(course, sat[0], 2, action="everyone")
    assert scores(course, other) == [0]
    regrade(course, sat[0], 1, action="key", option=1)
    assert scores(course, other) == [1]
    assert [each["correct"] for each in course.list("questions")[0]["options"]] == [False, True, False, False]


def test_a_regrade_keeps_manual_marks(course, sat):
    course.teacher.post(f"{sat[0].path}override/", {"points": "1.75", "comment": "Neat."})
    course.teacher.post(f"{sat[1].path}mark/1/", {"points": "0.5", "comment": "Close."})
    assert "2 marks given by hand stay" in course.teacher.page(path_of(course, sat[0], 1, action="everyone"))
    regrade(course, sat[0], 1, action="key", option=1)
    assert scores(course, *sat) == [1.75, 0.5]
    assert "Close." in sat[1].person.page(sat[1].path)
    course.teacher.post(f"{sat[0].path}override/", {"points": ""})
    course.teacher.post(f"{sat[1].path}mark/1/", {"points": ""})
    assert scores(course, *sat) == [1, 1]


@pytest.mark.parametrize(
    ("position", "plan", "reason", "message"),
    [
        (1, {"action": "key"}, "x", "Choose the right option"),
        (1, {"action": "key", "option": 9}, "x", "Choose the right option"),
        (2, {"action": "key", "text": ""}, "x", "Type the right answer"),
        (1, {"action": "key", "option": 1}, "", "required"),
    ],
)
def test_a_bad_regrade_says_why_and_changes_nothing(course, sat, position, plan, reason, message):
    assert message in regrade(course, sat[0], position, reason=reason, **plan).text
    assert scores(course, *sat) == [2, 0]


@pytest.mark.parametrize("points", ["-1", "1.01", "many", "NaN"])
def test_a_manual_mark_stays_within_the_question(course, sat, points):
    assert "notice error" in course.teacher.post(f"{sat[1].path}mark/1/", {"points": points}).text
    assert scores(course, sat[1]) == [0]


@pytest.mark.parametrize(
    ("kind", "given", "plan"),
    [
        ("short", "chloroplast", {"action": "accept", "text": "Chloroplast"}),
        ("cloze", ["sodium", "iodine"], {"action": "key", "text": "iodine", "place": 1}),
        ("true_false", "False", {"action": "key", "option": 1}),
        ("multiple", ["Oxygen", "Iodine"], {"action": "key", "option": [2, 3]}),
        ("matching", ["Fe", "Au", "Pb"], {"action": "key", "option": [1, 0, 2]}),
        ("ordering", ["Earth", "Jupiter", "Mars", "Venus"], {"action": "key", "option": [0, 1, 2, 3]}),
        ("essay", "Scattering.", {"action": "everyone"}),
    ],
)
def test_every_kind_can_be_regraded_without_changing_what_was_shown(course, student, kind, given, plan):
    sitting = student.start(course.quiz_of(kind))
    if sitting.questions[0]["options"]:
        picks = [sitting.option(1, text) for text in ([given] if kind == "true_false" else given)]
        given = picks[0] if kind == "true_false" else picks
    sitting.save(1, given)
    assert sitting.submit()["score"] < 1
    assert "Preview" in course.teacher.page(path_of(course, sitting, 1, **plan))
    regrade(course, sitting, 1, **plan)
    after = sitting.read()
    assert (after["score"], after["waiting"]) == (1, 0)
    texts = [[each["text"] for each in q[0]["options"]] for q in (after["questions"], sitting.questions)]
    assert texts[0] == texts[1]


def test_one_part_of_one_variant_of_a_calculation_is_rekeyed(course, student):
    course.choose("precision-recall-f1")
    sitting = student.start(course.publish({"parts-any": 1}))
    sitting.save(2, "0.001")
    assert sitting.submit()["score"] == 0
    regrade(course, sitting, 2, action="accept", text="0.001", place=1)
    assert [each["credit"] for each in sitting.read()["questions"]] == [0, 1, 0]
    assert "Say which variant" in regrade(course, sitting, 2, action="key", text="0.5", variant="").text


def test_a_request_for_a_regrade_reaches_the_staff_and_gets_its_reply(course, sat):
    assistant, sitting = course.enrol("assistant", "assistant"), sat[1]
    quiz_page = f"/quizzes/{sitting.read()['quiz']}/"
    for text in ("First try", "Quito is a capital too."):
        sitting.person.post(f"{sitting.path}report/1/", {"text": text, "regrade": ""})
    assert "quito, question 1" in assistant.page(quiz_page)
    assert assistant.page(sitting.path).count("Regrade requested") == 1
    assistant.post(f"{sitting.path}reply/1/", {"text": "Not of Peru."})
    assert "Not of Peru." in sitting.person.page(sitting.path)
    assert "quito, question 1" not in assistant.page(quiz_page)


def test_the_list_puts_the_worst_answered_question_first(course):
    quiz_id = course.small_quiz()
    sit(course, quiz_id, "one", "Quito", "0.67")
    listed = course.teacher.browser.get(f"/quizzes/{quiz_id}/regrade/").context["page"]
    assert [each.mean_credit for each in listed] == [0, 1]
    assert listed[0].sample.shown["stem"] == CAPITAL["stem"]
