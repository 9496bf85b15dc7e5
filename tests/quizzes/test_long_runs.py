"""Long runs of one sign. Time that grew with the square of their length would stop the tests."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grading.response_file import read_responses
from quizzes.normal_form import normalised
from quizzes.notes.read import UnreadableNotes, read_notes
from quizzes.notes.related import with_relation_flags
from quizzes.tables import UnreadableTable, read_table

LONG = 300_000
RUNS = {
    "colons in a front": ("Q:", ":", " Why?\nA: So."),
    "spaces after a label": ("Q - ", " ", "x\nA: So."),
    "signs in a first row": ("a\t", "# ", "&\nb\tc"),
    "digits in capitals": ("# LANDFORMS ", "A1", "\nMesa: a hill"),
    "combining marks": ("Mesa: a", "\u0301\u0316", ""),
}


@pytest.mark.parametrize("name", RUNS)
def test_a_long_run_in_notes_does_not_hold_up_the_next_card(name):
    before, sign, after = RUNS[name]
    text = f"{before}{sign * LONG}{after}\n\n\nQ: What is a tor?\nA: A rock.\n"
    assert with_relation_flags(read_notes(text.encode(), "a.txt").cards)[-1].back == "A rock."


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.sampled_from(["NFC", "NFKC", "NFKD"]), st.text("aé水ｶ한ﬁ─\uff9e\u0301\u0316\u0f73", max_size=29))
def test_short_runs_of_marks_are_normalised_as_unicode_says(form, text):
    assert normalised(form, text) == unicodedata.normalize(form, text)


@pytest.mark.parametrize("marks", ["\u0301\u0316", "\u0301\uff9e"])
def test_a_long_run_of_marks_loses_none(marks):
    assert len(normalised("NFKC", "q" + marks * LONG)) == 1 + 2 * LONG


def test_a_cell_of_deeply_nested_html_is_refused():
    with pytest.raises(UnreadableNotes, match="nested"):
        read_notes(f"#html:true\nMesa\t{'<b>a' * 1500}\n".encode(), "deck.txt")


def test_a_table_may_start_with_a_run_of_angle_brackets():
    assert read_table(b"<" * 100_000 + b"\na,b\n1,2\n").rows[0].cells == ("1", "2")


def test_a_row_may_end_in_any_number_of_empty_cells_but_hold_only_2000():
    assert read_table(b"a,b" + b"," * LONG + b"\n1,2\n").header.filled == 2
    with pytest.raises(UnreadableTable, match="2,000 columns"):
        read_table(b"a,b" + b"," * 2000 + b"c\n1,2\n")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,total\nAnn,1\nBo,2\n", "two or more items"),
        (",".join(f"q{number}" for number in range(2000)) + "\n1,0" * 2501, "5,000,000 cells"),
    ],
    ids=["no item", "too many cells"],
)
def test_responses_that_cannot_be_analysed_are_refused(text, cause):
    with pytest.raises(UnreadableTable, match=cause):
        read_responses(text.encode(), "a.csv")


def test_a_response_loses_its_leading_zeros():
    items = read_responses(f"q1,q2\n007.0,{'0' * 100_000}x\n00,1\n".encode(), "a.csv", key="7,1").items
    assert items[0].cells == ["7", "0"]
