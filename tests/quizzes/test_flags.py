"""Flags between concepts, and the fixes that they offer."""

import pytest

from tests.support.notes import BIOLOGY, CELLS_FILE, as_file

MORE = {
    "Ribosome": BIOLOGY["Ribosome"],
    "Vacuole": "A long whip that a bacterium rotates in order to swim.",
    "Plastid of leaves": "A green body with stacks of membranes. Also called chloroplast.",
}


@pytest.fixture
def pairs(course):
    course.upload(CELLS_FILE, "a.txt")
    course.upload(as_file("More cells", MORE), "b.txt")
    concepts = {concept["id"]: concept for concept in course.list("concepts")}
    return {
        flag["kind"]: (each, concepts[flag["other"]]) for each in concepts.values() for flag in each["flags"]
    }


def flags(course):
    return sorted(flag["kind"] for concept in course.list("concepts") for flag in concept["flags"])


def test_they_are_found_across_notes_and_merge_nothing_by_themselves(course, pairs):
    assert {kind: (later["front"], earlier["front"]) for kind, (later, earlier) in pairs.items()} == {
        "duplicate": ("Ribosome", "Ribosome"),
        "conflicting_duplicate": ("Vacuole", "Vacuole"),
        "synonym_of_other_card": ("Plastid of leaves", "Chloroplast"),
    }
    assert [concept["held_back"] for concept in course.list("concepts")] == [False] * 9
    page = course.teacher.page(f"/concepts/{pairs['conflicting_duplicate'][0]['id']}/")
    assert all(text in page for text in ("stores sap", "long whip", "Merge into the other", "Keep both"))
    assert course.teacher.page(f"{course.path}concepts/?show=flagged").count(">Check<") == 3


def test_a_merge_keeps_one_wording_and_both_names(course, pairs):
    later, earlier = pairs["synonym_of_other_card"]
    course.settle(later, "merge-there", earlier)
    assert course.concept("Chloroplast")["aliases"] == ["Plastid of leaves"]
    assert "stacks of membranes" not in str([course.list("concepts"), course.list("questions")])
    assert flags(course) == ["conflicting_duplicate", "duplicate"]


def test_keeping_both_is_remembered(course, pairs):
    course.settle(pairs["duplicate"][0], "keep-both", pairs["duplicate"][1])
    course.upload(b"Xylem: carries water up\nPhloem: carries sugar down", "c.txt")
    assert flags(course) == ["conflicting_duplicate", "synonym_of_other_card"]


def test_dropping_either_card_settles_the_flag_and_can_be_undone(course, pairs):
    earlier = pairs["conflicting_duplicate"][1]
    course.settle(earlier, "drop")
    assert "conflicting_duplicate" not in flags(course)
    course.settle(earlier, "restore")
    assert "conflicting_duplicate" in flags(course)


def test_merging_back_from_an_older_page_does_not_drop_both(course, pairs):
    later, earlier = pairs["duplicate"]
    course.settle(later, "merge-there", earlier)
    course.settle(later, "merge-here", earlier)
    assert course.concept("Ribosome")["id"] == later["id"]


@pytest.mark.parametrize("fix", ["merge-here", "merge-there"])
def test_a_double_click_merges_once(course, pairs, fix):
    later, earlier = pairs["duplicate"]
    for _click in range(2):
        response = course.teacher.post(
            f"/concepts/{later['id']}/settle/", {"fix": fix, "other": earlier["id"]}
        )
    assert (response.status_code, len(course.list("concepts"))) == (200, 8)


def test_a_merged_card_comes_back_when_a_new_version_removes_the_one_that_was_kept(course):
    twin = {"Protein factory": BIOLOGY["Ribosome"].replace("together ", "")}
    course.upload(as_file("Cells", BIOLOGY | twin))
    course.settle(course.concept("Ribosome"), "merge-here", course.concept("Protein factory"))
    course.upload(
        as_file("Cells", {term: back for term, back in (BIOLOGY | twin).items() if term != "Ribosome"})
    )
    assert "amino acids" in str(course.list("concepts"))


def test_a_merged_card_comes_back_when_the_other_ones_note_is_deleted(course, pairs):
    later, earlier = pairs["duplicate"]
    course.settle(later, "merge-there", earlier)
    course.teacher.post(f"/notes/{earlier['note']}/delete/")
    assert course.concept("Ribosome")["id"] == later["id"]
