from django.core.files.uploadedfile import SimpleUploadedFile

from quizzes.models import Concept, Note
from tests.support.notes import BIOLOGY, CELLS_FILE, METRICS_FILE, as_file
from tests.support.people import work


def drop_on_the_page(course, **files):
    uploads = [SimpleUploadedFile(f"{name}.txt", content) for name, content in files.items()]
    course.teacher.post(f"{course.path}notes/", {"files": uploads})
    work()
    return Note.objects.latest("pk").get_absolute_url()


def approve_all(course):
    course.teacher.post(
        f"{course.path}notes/approve/", {"note": list(Note.objects.values_list("pk", flat=True))}
    )
    work()


def test_a_preview_shows_cards_flags_and_skipped_lines_and_stores_no_concept(course):
    path = drop_on_the_page(course, cells=as_file("Cell biology", BIOLOGY | {"Centriole": "It anchors the"}))
    page = course.teacher.page(path)
    for text in ("7 cards", "1 held back", "Ribosome", ">27<", "1 piece of text is in no card", "title"):
        assert text in page
    assert Concept.objects.count() == 0


def test_several_files_and_pasted_text_are_added_together_and_once(course):
    drop_on_the_page(course, a=CELLS_FILE, b=METRICS_FILE)
    course.teacher.post(
        f"{course.path}notes/", {"text": "Xylem: carries water up\r\nPhloem: carries sugar down\r\n"}
    )
    work()
    approve_all(course)
    approve_all(course)
    assert len(course.list("concepts")) == 10
    assert course.concept("Phloem")["back"] == "carries sugar down"


def test_the_sides_can_be_swapped_and_another_layout_picked(course):
    path = drop_on_the_page(course, words=b"one: 1, uno\ntwo: 2, dos\nthree: 3, tres\nfour: 4, cuatro\n")
    course.teacher.post(path, {"layout": "columns", "swap": "on"})
    work()
    approve_all(course)
    assert course.concept("dos")["back"] == "two: 2"
    assert course.teacher.post(path, {"layout": ""}).status_code == 409


def test_the_api_can_swap_the_sides(course):
    upload = {"file": SimpleUploadedFile("cells.txt", CELLS_FILE), "swap": "true"}
    course.teacher.program.post(f"/api/v1{course.path}notes/", upload)
    work()
    assert {concept["back"] for concept in course.list("concepts")} == set(BIOLOGY)


def test_sending_a_previewed_file_through_the_api_adds_it(course):
    drop_on_the_page(course, cells=CELLS_FILE)
    course.upload(CELLS_FILE)
    assert len(course.list("concepts")) == 6


def test_a_renamed_file_is_offered_as_a_new_version_and_can_be_kept_apart(course):
    course.upload(CELLS_FILE, "week1.txt")
    path = drop_on_the_page(
        course, final=as_file("Cell biology", BIOLOGY | {"Vacuole": "A sac full of sap."})
    )
    assert "Changes from week1.txt" in course.teacher.page(path)
    course.teacher.post(path, {"replaces": ""})
    work()
    assert "Changes from" not in course.teacher.page(path)
    approve_all(course)
    assert len(course.list("concepts")) == 12
