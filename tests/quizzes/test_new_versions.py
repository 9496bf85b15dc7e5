"""Uploading a changed file."""

import pytest

from quizzes.models import Job, Note
from quizzes.services import importing, jobs
from tests.support.notes import BIOLOGY, CELLS_FILE, METRICS_FILE, as_file
from tests.support.people import work

CHANGED = {
    "Centriole": "The organelle that anchors the spindle fibres.",
    "Mitochondria": BIOLOGY["Mitochondrion"],
    "Ribosome": "The organelle that reads messenger RNA to build a polypeptide.",
    **{term: BIOLOGY[term] for term in ("Chloroplast", "Lysosome", "Nucleus")},
}
SECOND = as_file("Cell biology", CHANGED)


@pytest.fixture
def first(course):
    course.upload(CELLS_FILE)
    return {concept["front"]: concept for concept in course.list("concepts")}


def cards(course):
    return sorted((concept["front"], concept["back"]) for concept in course.list("concepts"))


def test_its_concepts_are_updated_in_place_and_the_difference_is_shown(course, first):
    note = course.upload(SECOND)
    assert cards(course) == sorted(CHANGED.items())
    assert course.concept("Mitochondria")["id"] == first["Mitochondrion"]["id"]
    assert (course.concept("Ribosome")["id"], course.concept("Ribosome")["line"]) == (
        first["Ribosome"]["id"],
        11,
    )
    assert "added: 1. Changed: 2. Removed: 1. The same: 3." in course.teacher.page(f"/notes/{note['id']}/")
    questions = str(course.list("questions"))
    assert ("messenger RNA" in questions, "amino acids" in questions, "stores sap" in questions) == (
        True,
        False,
        False,
    )
    assert Note.objects.count() == 1


def test_scores_stay(course, student, first):
    sitting = student.start(course.publish({"choice-any": 6}))
    sitting.save(1, 0)
    before = sitting.submit()
    course.upload(SECOND)
    assert sitting.read() == before


def test_what_the_instructor_changed_stays(course, first):
    course.edit(first["Ribosome"], back="The organelle where translation takes place.")
    course.edit(first["Mitochondrion"], aliases="Powerhouse", topic="Energy")
    course.edit(first["Vacuole"], back="The organelle that holds water under pressure.")
    course.settle(first["Nucleus"], "drop")
    course.upload(SECOND)
    assert course.concept("Ribosome")["back"] == "The organelle where translation takes place."
    assert course.concept("Mitochondria").items() >= {"aliases": ["Powerhouse"], "topic": "Energy"}.items()
    assert "under pressure" in course.concept("Vacuole")["back"]
    assert "Nucleus" not in dict(cards(course))


def test_approved_questions_of_untouched_cards_stay_approved(course, first):
    course.publish({"choice-any": 1})
    before = course.list("questions")
    course.upload(CELLS_FILE.replace(b"\n\n", b"\r\n\r\n") + b"\n")
    assert course.list("questions") == before


def test_an_unrelated_file_of_the_same_name_replaces_nothing(course, first):
    course.upload(METRICS_FILE)
    assert len(cards(course)) == 8


def test_going_back_to_the_first_version_works(course, first):
    course.upload(SECOND)
    course.upload(CELLS_FILE)
    assert cards(course) == sorted(BIOLOGY.items())


def test_two_versions_in_the_queue_end_as_the_last(course):
    for content in (CELLS_FILE, SECOND):
        course.send(content)
    work()
    assert cards(course) == sorted(CHANGED.items())


def test_an_update_that_is_cut_short_finishes_without_duplicates(course, first, monkeypatch):
    def crash(*arguments, **options):
        raise MemoryError

    course.send(SECOND)
    monkeypatch.setattr(importing, "delete_concepts", crash)
    with pytest.raises(MemoryError):
        work()
    monkeypatch.undo()
    jobs.record_crash(Job.objects.latest("pk"))
    work()
    assert cards(course) == sorted(CHANGED.items())
