import pytest

from grading.models import Exercise, Memory, Repetition
from quizzes.models import Concept, Course, Membership, Note, Picture, Question
from quizzes.services import private_notes
from tests.grading.test_pictures import NOTES, PATH
from tests.quizsite.test_access import RULES, request
from tests.support.accounts import shown_link
from tests.support.notes import BIOLOGY, CELLS_FILE, METRICS_FILE, as_file
from tests.support.people import Person, work
from tests.support.practising import Practising, keep_note


@pytest.fixture
def loner(db):
    return Person("loner")


def test_someone_in_no_course_practises_with_no_approval(loner):
    assert "You can keep 30 notes, with 2,000 cards and 20 MB in all." in loner.page("/own-notes/")
    practice = Practising.own_notes(loner, CELLS_FILE)
    assert "questions are ready" in loner.page("/own-notes/")
    [question] = practice.right(practice.next())["questions"]
    assert (question["concept"] in BIOLOGY, question["source"]["file"]) == (True, "mine.txt")
    assert loner.api("get", "practice/")["results"] == [
        {"id": practice.id, "title": "Your own notes", "private": True}
    ]


def test_pasted_text_becomes_a_note_whose_cards_are_listed(loner):
    loner.post("/own-notes/", {"text": CELLS_FILE.decode()})
    work()
    page = loner.page(f"/own-notes/{Note.objects.get(name='Cell biology').pk}/")
    assert all(front in page for front in BIOLOGY)


def test_it_gives_no_right_to_anything_else(loner):
    practice = Practising.own_notes(loner, CELLS_FILE)
    assert not Membership.with_dropped.exists()
    ids = {"course_id": practice.id}
    ids |= {f"{model.__name__.lower()}_id": model.objects.first().pk for model in (Note, Concept, Question)}
    for route, methods in RULES.items():
        if ids.keys() & route.split("/") and "practice/" not in route and "mastery/" not in route:
            path = "/" + "/".join(str(ids.get(part, part)) for part in route.split("/"))
            assert {request(loner, method, path).status_code for method in methods} == {404}, route
    assert Person("friend").post(f"/join/{Course.objects.get().join_code}/").status_code == 404


def test_a_look_at_the_empty_space_does_not_stop_an_instructor_s_reset_link(course, student):
    student.page("/own-notes/")
    assert shown_link(course.teacher.post(f"{course.person_path(student)}link/"))


def test_not_even_the_site_s_owner_sees_it(loner):
    practice = Practising.own_notes(loner, NOTES.encode())
    owner = Person("owner", can_teach=True, is_owner=True)
    assert [owner.browser.get(path).status_code for path in (practice.path, PATH)] == [404, 404]
    assert loner.browser.get(PATH).status_code == 200


def test_a_dropped_question_stays_away_until_it_is_brought_back(loner):
    practice = Practising.own_notes(loner, CELLS_FILE)
    bad = Exercise.objects.get(pk=practice.next()["id"])
    assert 'name="answer-1"' in loner.post(f"/exercises/{bad.pk}/drop/").text
    practice.drill(Question.objects.count() + 6)
    assert Exercise.objects.filter(question=bad.question).count() == 1
    assert "You have dropped 1 question." in loner.page("/own-notes/")
    loner.post("/own-notes/restore/")
    assert loner.browser.get(f"/exercises/{bad.pk}/").status_code == 200


def test_deleting_a_note_leaves_none_of_its_text(loner):
    practice = Practising.own_notes(loner, CELLS_FILE)
    keep_note(loner, NOTES.encode(), "shapes.md")
    practice.drill(3)
    for note in Note.objects.all():
        loner.post(f"/own-notes/{note.pk}/delete/")
    for model in (Note, Concept, Question, Picture, Exercise, Repetition, Memory):
        assert not model.objects.exists(), model
    assert "Add some notes" in practice.why_not()


@pytest.mark.parametrize(
    ("limit", "amount", "message"),
    [("MOST_NOTES", 1, "You can keep 1 notes"), ("MOST_MB", (len(CELLS_FILE) + 9) / 2**20, "would be over")],
)
def test_a_file_past_the_limit_is_refused_at_once(loner, monkeypatch, limit, amount, message):
    monkeypatch.setattr(private_notes, limit, amount)
    keep_note(loner, CELLS_FILE)
    assert message in keep_note(loner, METRICS_FILE, "more.txt").text
    assert Note.objects.count() == 1


def test_cards_are_limited_and_a_new_version_replaces_the_old(loner, monkeypatch):
    monkeypatch.setattr(private_notes, "MOST_CARDS", 7)
    keep_note(loner, CELLS_FILE)
    keep_note(loner, METRICS_FILE, "more.txt")
    assert "This has 2 cards, and you can keep 7 in all." in loner.page("/own-notes/")
    keep_note(
        loner, as_file("Cell biology", BIOLOGY | {"Centriole": "The organelle that builds the spindle."})
    )
    assert Concept.objects.count() == 7


def test_a_file_that_cannot_be_read_says_why(loner):
    keep_note(loner, b"\x00\x01\x02" * 50, "photo.bin")
    assert Note.objects.get().job.error
    assert "✗" in loner.page("/own-notes/")
