import pytest

from quizzes.models import Job
from quizzes.services import generation, jobs
from tests.support.notes import BIOLOGY, CELLS_FILE, METRICS_FILE, as_file
from tests.support.people import CAPITAL, work


def asked_about(course):
    return {question["concept"] for question in course.list("questions")}


def test_an_upload_becomes_concepts_and_draft_questions_once_its_job_has_run(course):
    job = f"jobs/{course.send(CELLS_FILE, 'cells.txt').json()['job']}/"
    assert (course.teacher.api("get", job)["state"], course.list("concepts")) == ("waiting", [])
    assert "Waiting" in course.teacher.page(f"{course.path}notes/progress/")
    work()
    assert course.teacher.api("get", job).items() >= {"state": "done", "progress": 1, "error": None}.items()
    assert {concept["front"]: concept["back"] for concept in course.list("concepts")} == BIOLOGY
    assert (
        course.concept("Ribosome").items()
        >= {"file": "cells.txt", "line": 7, "topic": "Cell biology"}.items()
    )
    assert asked_about(course) == set(BIOLOGY)
    assert {question["status"] for question in course.list("questions")} == {"draft"}


def test_a_calculation_is_brought_in_once_and_leaves_with_its_last_concept(course):
    def precision():
        return [each["status"] for each in course.list("questions") if each.get("calculation") == "precision"]

    first = course.upload(METRICS_FILE)
    second = course.upload(b"Positive predictive value: the share of predicted positives that are right\n"
                           b"Threshold: the score above which a classifier says yes", "b.txt")  # fmt: skip
    assert precision() == ["approved"]
    for note, left in ((first, ["approved"]), (second, [])):
        course.teacher.post(f"/notes/{note['id']}/delete/")
        work()
        assert precision() == left


def test_a_file_without_cards_fails_with_the_cause(course):
    note = course.upload(b"%PDF-1.7\n\x00\x01\x02", "scan.pdf")
    job = course.teacher.api("get", f"jobs/{note['job']}/")
    assert job["state"] == "failed"
    assert "damaged" in job["error"]
    assert "damaged" in course.teacher.page(f"{course.path}notes/")


def test_a_file_over_the_limit_is_refused_at_once(course):
    response = course.send(b"a" * (50 * 2**20 + 1))
    assert (response.status_code, Job.objects.count()) == (413, 0)
    assert "50 MB" in response.json()["detail"]


def test_the_same_file_again_stores_nothing_twice(course):
    first, again = course.upload(CELLS_FILE), course.upload(CELLS_FILE, "copy.txt")
    assert (first["id"], first["job"]) == (again["id"], again["job"])
    assert len(course.list("concepts")) == 6


def test_a_cut_off_card_makes_no_question_until_it_is_mended(course):
    course.upload(as_file("Cell biology", BIOLOGY | {"Centriole": "The organelle that anchors the"}))
    concept = course.concept("Centriole")
    assert concept["held_back"]
    assert "Centriole" not in str(course.list("questions"))
    page = course.edit(concept, back="The organelle that anchors the spindle fibres in cell division.").text
    work()
    assert "line 27" in page
    assert "The organelle that anchors the</p>" in page
    assert "Centriole" in asked_about(course)


def test_an_instructor_can_overrule_a_flag(course):
    course.upload(as_file("Cell biology", BIOLOGY | {"Centriole": "The organelle that anchors the"}))
    course.settle(course.concept("Centriole"), "keep")
    assert not course.concept("Centriole")["held_back"]


def test_an_edit_takes_the_old_text_out_of_every_question_but_not_out_of_an_attempt(course, student):
    course.upload(CELLS_FILE)
    sitting = student.start(course.publish({"choice-any": 6}))
    before = sitting.read()
    course.edit(
        course.concept("Vacuole"),
        back="The organelle that holds water under pressure in a leaf.",
    )
    assert "stores sap" not in str(course.list("questions"))
    work()
    assert "under pressure" in str(course.list("questions"))
    assert asked_about(course) == set(BIOLOGY)
    assert sitting.read() == before


def test_saving_a_concept_unchanged_keeps_its_questions(course):
    course.upload(CELLS_FILE)
    before = course.list("questions")
    course.edit(course.concept("Vacuole"))
    work()
    assert course.list("questions") == before


def test_an_edit_during_generation_leaves_no_question_with_the_old_text(course, monkeypatch):
    course.upload(CELLS_FILE)
    course.edit(
        course.concept("Vacuole"),
        back="The organelle that holds water under pressure in a leaf.",
    )
    generate = generation.generated_questions

    def interrupted(*arguments, **options):
        monkeypatch.undo()
        course.edit(
            course.concept("Vacuole"),
            back="The organelle that swells with fluid to support a stem.",
        )
        return generate(*arguments, **options)

    monkeypatch.setattr(generation, "generated_questions", interrupted)
    work()
    assert "under pressure" not in str(course.list("questions"))
    assert "swells with fluid" in str(course.list("questions"))


def test_half_an_import_is_invisible_and_a_second_run_makes_no_duplicates(course, monkeypatch):
    def crash(*arguments, **options):
        raise MemoryError

    course.send(CELLS_FILE)
    monkeypatch.setattr(generation, "generated_questions", crash)
    with pytest.raises(MemoryError):
        work()
    assert course.list("concepts") == []
    monkeypatch.undo()
    jobs.record_crash(Job.objects.get())
    work()
    assert len(course.list("concepts")) == 6


@pytest.mark.parametrize("what", ["notes", "concepts"])
def test_deleting_keeps_attempts_and_scores(course, student, what):
    note = course.upload(CELLS_FILE)
    sitting = student.start(course.publish({"choice-any": 6}))
    sitting.save(1, 0)
    before = sitting.submit()
    for each in [note] if what == "notes" else course.list("concepts"):
        action = "delete" if what == "notes" else "settle"
        course.teacher.post(f"/{what}/{each['id']}/{action}/", {"fix": "drop"})
    work()
    assert course.list("concepts") == course.list("questions") == []
    assert sitting.read() == before


def test_markup_in_notes_and_names_stays_text_on_every_page(course):
    script = "<script>alert(1)</script>"
    note = course.upload(
        as_file(f"Cells {script}", {f"{term} <b>": f"{back} {script}" for term, back in BIOLOGY.items()}),
        "<i>.txt",
    )
    student = course.enrol("student", name=script)
    course.write(CAPITAL | {"stem": script, "options": [{"text": script, "correct": True}, {"text": "<b>"}]})
    quiz_id = course.publish({"choice-any": 1}, title=script)
    sitting = student.start(quiz_id)
    pages = [student.page(path) for path in ("/", course.path, sitting.path)]
    sitting.submit()
    tabs = ("", "notes/", "concepts/", "questions/", "scores/", "people/", "quizzes/new/")
    paths = [
        f"/notes/{note['id']}/",
        f"/concepts/{course.list('concepts')[0]['id']}/",
        f"/quizzes/{quiz_id}/",
        sitting.path,
    ]
    pages += [course.teacher.page(path) for path in [*paths, *(course.path + tab for tab in tabs)]]
    assert not [tag for page in pages for tag in ("<script>", "<b>", "<i>") if tag in page]


def test_concepts_can_be_searched(course):
    course.upload(CELLS_FILE)
    page = course.teacher.page(f"{course.path}concepts/?q=SUNLIGHT&note={10**30}&page=99")
    assert ("Chloroplast" in page, "Ribosome" in page) == (True, False)
