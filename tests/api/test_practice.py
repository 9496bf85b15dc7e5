from tests.support.calls import done, listed, refusal, upload
from tests.support.notes import CELLS_FILE
from tests.support.people import TWO_THIRDS, work


def test_a_mock_exam_shows_its_key_only_once_submitted(course, student):
    course.write(TWO_THIRDS)
    mock = student.api("post", f"courses/{course.id}/practice/mock-exams/", {"count": 5, "minutes": 10})
    path = f"mock-exams/{mock['id']}/"
    saved = student.api("put", f"{path}answers/1/", {"value": "1/3"})
    assert not {"answer", "credit"} & saved.keys()
    assert student.api("get", path)["questions"] == [saved]

    submitted = student.api("post", f"{path}submit/")
    assert (submitted["score"], submitted["questions"][0]["answer"]) == (0, "2/3")
    assert "not saved" in refusal(student, "put", f"{path}answers/1/", {"value": "2/3"})
    assert [each["id"] for each in listed(student, f"courses/{course.id}/practice/mock-exams/")] == [
        mock["id"]
    ]
    assert listed(student, f"courses/{course.id}/practice/mistakes/")[0]["feedback"] == "That is the rest."
    done(student, "post", f"exercises/{saved['exercise']}/report/", {"text": "Too hard."})
    assert [each["text"] for each in course.list("reports")] == ["Too hard."]


def test_notes_of_ones_own(student):
    note = upload(student, "own-notes/", CELLS_FILE, "cells.txt")
    work()
    path = f"own-notes/{note['id']}/"
    assert student.api("get", path)["card_count"] == len(listed(student, f"{path}cards/")) > 0
    exercise = student.api("post", f"courses/{note['course']}/practice/next/")
    done(student, "post", f"exercises/{exercise['id']}/drop/")
    assert listed(student, f"courses/{note['course']}/mastery/")
    assert student.api("post", "own-notes/restore/") == {"count": 1}
    done(student, "delete", path)
    assert listed(student, "own-notes/") == []
