import pytest

from grading.models import MockExam
from tests.support.notes import BIOLOGY
from tests.support.people import CAPITAL, OTHER_KINDS, TWO_THIRDS


def begin(practice, **form):
    page = practice.start_mock_exam(**form)
    return page.request["PATH_INFO"], {each["kind"]: each for each in page.context["questions"]}


def given(question, value):
    return {f"saved-{question['position']}": question["saved"], f"answer-{question['position']}": value}


def test_no_key_is_shown_until_it_is_submitted(course, practice):
    course.write(CAPITAL)
    course.write(TWO_THIRDS)
    path, asked = begin(practice)
    saved = practice.person.post(path, {"action": "autosave", **given(asked["numeric"], "0,33")})
    assert "0.33" in [answer["read_as"] for answer in saved.json()["answers"]]
    for text in (saved.text, practice.person.page(path), practice.person.page("/")):
        assert not any(secret in text for secret in ("1821", "That is the rest", "Divide"))
    alone = f"exercises/{asked['choice']['exercise'].pk}/answer/"
    assert practice.person.call("post", alone, {"value": None}).status_code == 404
    lima = [option["text"] for option in asked["choice"]["options"]].index("Lima")
    review = practice.person.post(path, {"action": "submit", **given(asked["choice"], lima)}).text
    assert all(told in review for told in ("1 / 2", "1821", "That is the rest"))
    assert practice.totals() == {"met": 2, "missed": 1, "due": 0}
    assert "1 / 2" in practice.person.page(practice.path)


def test_each_concept_comes_once_and_starting_again_resumes(cells, practice):
    mock_exam = practice.start_mock_exam().context["mock_exam"]
    assert sorted(each.content["concept"] for each in mock_exam.exercises.all()) == sorted(BIOLOGY)
    assert practice.start_mock_exam(count=2).context["mock_exam"] == mock_exam


def test_it_keeps_to_the_count_and_the_topics(cells, practice):
    cells.write(CAPITAL | {"topic": "Capitals"})
    topic = next(each["topic"] for each in practice.mastery() if each["title"] == "Cell biology")
    page = practice.start_mock_exam(count=6, topics=[topic])
    assert (len(page.context["questions"]), "Peru" in page.text) == (6, False)


def test_when_time_is_up_the_saved_answers_count_and_blanks_are_no_mistakes(course, practice, wait):
    course.write(CAPITAL)
    course.write(TWO_THIRDS)
    path, asked = begin(practice, minutes=5)
    practice.person.post(path, {"action": "save", **given(asked["numeric"], "2/3")})
    wait(minutes=6)
    assert "1 / 2" in practice.person.post(path, {"action": "submit", **given(asked["numeric"], "0.1")}).text
    assert practice.totals() == {"met": 1, "missed": 0, "due": 0}


def test_an_essay_is_marked_by_its_writer_in_the_review(course, practice):
    course.write({"kind": "essay", **OTHER_KINDS["essay"]})
    path, asked = begin(practice)
    assert (
        "yours to mark"
        in practice.person.post(path, {"action": "submit", **given(asked["essay"], "Air")}).text
    )
    verdict = f"/exercises/{asked['essay']['exercise'].pk}/verdict/"
    assert "1 / 1" in practice.person.post(verdict, {"right": "yes"}).text


@pytest.mark.parametrize("form", [{"count": 0}, {"count": 61}, {"minutes": "x"}, {"topics": [10**20]}])
def test_a_bad_form_names_its_field(cells, practice, form):
    label = {"count": "Questions", "minutes": "Minutes", "topics": "Topics"}[next(iter(form))]
    assert f"{label}: " in practice.start_mock_exam(**form).text
    assert not MockExam.objects.exists()
