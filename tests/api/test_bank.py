from tests.support.calls import done, listed, refusal, upload
from tests.support.notes import CELLS_FILE
from tests.support.people import CAPITAL, OTHER_KINDS, SPEED, TWO_THIRDS, work

FORMULAS = {name: text for name, text in SPEED.items() if not name.startswith("within")} | {
    "within": {"rule": "decimals", "amount": "1"}
}


def test_a_note_is_previewed_approved_and_deleted(course, teacher):
    note = upload(teacher, f"courses/{course.id}/notes/", CELLS_FILE, "cells.txt", preview=True)
    path = f"notes/{note['id']}/"
    assert "not ready" in refusal(teacher, "post", f"{path}approve/")
    work()
    first = teacher.api("get", path)["report"]["cards"][0]
    teacher.api("post", f"{path}read-again/", {"swap": True})
    work()
    assert teacher.api("get", path)["report"]["cards"][0]["back"] == first["front"]
    assert course.list("concepts") == []
    teacher.api("post", f"{path}approve/")
    work()
    [note] = course.list("notes")
    assert (note["is_ready"], note["card_count"]) == (True, len(course.list("concepts")))
    done(teacher, "delete", path)
    assert course.list("concepts") == []


def test_concepts_and_their_questions_are_reviewed(course, teacher):
    course.upload(CELLS_FILE)
    path = f"courses/{course.id}/"
    drafts = listed(teacher, f"{path}questions/", status="draft", kind="choice")
    wrong = next(index for index, each in enumerate(drafts[0]["options"]) if not each["correct"])
    swapped = teacher.api("post", f"questions/{drafts[0]['id']}/swap/", {"option": wrong})
    assert swapped["options"][wrong] != drafts[0]["options"][wrong]
    review = {"matching": {"status": "draft", "kind": "choice"}, "status": "approved", "reserved": True}
    assert teacher.api("post", f"{path}questions/review/", review) == {"count": len(drafts)}
    assert len(listed(teacher, f"{path}questions/", status="reserved")) == len(drafts)
    misspelt = {"matching": {"state": "draft"}, "status": "retired"}
    assert "matching.state: " in refusal(teacher, "post", f"{path}questions/review/", misspelt)
    done(teacher, "post", f"questions/{swapped['id']}/regenerate/")
    assert teacher.api("get", f"questions/{swapped['id']}/")["status"] == "withdrawn"

    one, other, *_rest = course.list("concepts")
    edited = teacher.api("patch", f"concepts/{one['id']}/", {"aliases": ["Zed"], "topic": "Parts"})
    assert (
        edited == one | {"aliases": ["Zed"], "topic": "Parts"} == teacher.api("get", f"concepts/{one['id']}/")
    )
    assert "other: " in refusal(teacher, "post", f"concepts/{one['id']}/fix/", {"fix": "merge-there"})
    kept = teacher.api("post", f"concepts/{one['id']}/fix/", {"fix": "merge-there", "other": other["id"]})
    assert (kept["id"], "Zed" in kept["aliases"]) == (other["id"], True)
    assert [each["id"] for each in listed(teacher, f"{path}concepts/", show="dropped")] == [one["id"]]


def test_a_question_of_any_kind_can_be_sent_back_edited(course, teacher):
    for question in (CAPITAL, TWO_THIRDS, *({"kind": kind, **each} for kind, each in OTHER_KINDS.items())):
        old = course.write(question)
        new = teacher.api("put", f"questions/{old['id']}/", old | {"explanation": "Edited."})
        assert new == old | {"id": new["id"], "explanation": "Edited."}
    assert teacher.api("patch", f"questions/{new['id']}/", {"status": "retired"})["status"] == "retired"
    assert "keeps the kind" in refusal(teacher, "put", f"questions/{new['id']}/", CAPITAL)


def test_a_wider_tolerance_accepts_more(course, teacher):
    old = course.write(TWO_THIRDS)["id"]
    assert teacher.api("post", f"questions/{old}/check/", {"value": "0.7"})["credit"] == 0
    new = teacher.api("put", f"questions/{old}/marking/", {"within": {"rule": "absolute", "amount": "0.05"}})
    assert teacher.api("post", f"questions/{new['id']}/check/", {"value": "0.7"})["credit"] == 1
    assert refusal(
        teacher, "put", f"questions/{new['id']}/marking/", {"within": {"rule": "absolute", "amount": "x"}}
    )


def test_the_built_in_course_and_its_calculations(course, teacher):
    path = f"courses/{course.id}/"
    topic = course.list("library")[0]
    assert len(teacher.api("post", f"{path}library/", {"topics": [topic["id"]]})["jobs"]) == 1
    work()
    assert len(course.list("concepts")) == topic["concept_count"]
    assert topic["title"] in [each["title"] for each in course.list("topics")]

    problem = next(each["id"] for each in course.list("calculations") if each["has_parts"])
    done(teacher, "post", f"{path}calculations/", {"calculations": ["recall", problem]})
    assert {"recall", problem} <= {each.get("calculation") for each in course.list("questions")}
    for name in ("recall", problem):
        example = teacher.api("get", f"{path}calculations/{name}/", {"seed": 5})
        keys = [part["answer"] for part in example.get("parts", [example])]
        tried = teacher.api("post", f"{path}calculations/{name}/check/", {"seed": 5, "values": keys})
        assert [part["credit"] for part in tried["parts"]] == [1] * len(keys)


def test_a_list_that_is_worked_out_comes_in_pages_too(course, teacher):
    seen, path = [], f"/api/v1{course.path}calculations/?limit=90"
    while path:
        page = teacher.program.get(path).json()
        seen, path = seen + page["results"], page["next"]
    assert len(seen) > 90
    assert seen == course.list("calculations")


def test_a_calculation_of_ones_own(course, teacher):
    path = f"courses/{course.id}/formulas/"
    assert refusal(teacher, "post", path, FORMULAS | {"formula": "d / x"}).startswith("formula: ")
    assert teacher.api("post", f"{path}trial/", FORMULAS)["distinct"] > 100
    assert course.list("questions") == []
    path = f"questions/{teacher.api('post', path, FORMULAS)['id']}/formulas/"
    changed = teacher.api("put", path, teacher.api("get", path) | {"formula": "d + t"})
    assert int(changed["answer"]) == int(changed["given"]["d"]) + int(changed["given"]["t"])
