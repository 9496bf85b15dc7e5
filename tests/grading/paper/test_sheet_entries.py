from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grading.sheets.entries import Entry, Unreadable, read_entry
from quizzes.answers import read_answer

FOUR = ["Oak", "Ash", "Elm", "Yew"]
SHOWN = {
    "choice": {"kind": "choice", "options": FOUR},
    "numbers": {"kind": "choice", "options": ["3", "2", "0.5", "7"]},
    "letters": {"kind": "choice", "options": ["C", "A", "K"]},
    "true_false": {"kind": "true_false", "options": ["True", "False"]},
    "multiple": {"kind": "multiple", "options": FOUR},
    "many": {"kind": "multiple", "options": [f"Option {number}" for number in range(12)]},
    "matching": {"kind": "matching", "options": FOUR, "prompts": ["x", "y", "z"]},
    "ordering": {"kind": "ordering", "options": FOUR},
    "numeric": {"kind": "numeric", "quantity": "number", "expressions": True},
    "short": {"kind": "short"},
    "cloze": {"kind": "cloze", "gap_count": 2},
    "one_gap": {"kind": "cloze", "gap_count": 1},
    "essay": {"kind": "essay"},
}


def read(kind, typed):
    return read_entry(typed, SHOWN[kind], Decimal(5), ".")


@pytest.mark.parametrize(
    ("kind", "spellings", "value"),
    [
        ("choice", ["B", "b", " b ", "(B)", "b)", "B.", "2", "2.0", "Ｂ", "ash"], 1),
        ("numbers", ["B", "2"], 1),
        ("numbers", ["C", "0.5"], 2),
        ("letters", ["A", "1"], 0),
        ("true_false", ["T", "true", "TRUE", "WAHR", "yes", "1", "A"], 0),
        ("true_false", ["f", "False", "no", "0", "2", "b"], 1),
        ("multiple", ["AC", "ca", "A, C", "a;c", "A and C", "A+C", "1,3", "1.3", "13", "(A) (C)"], [0, 2]),
        ("many", ["1 12", "AL"], [0, 11]),
        (
            "matching",
            ["BDA", "b d a", "B,D,A", "B-D-A", "241", "1B 2D 3A", "3-A, 1-B, 2-D", "(1) B (2) D (3) A"],
            [1, 3, 0],
        ),
        ("matching", ["B-A", "B,,A", "B, -, A", "B_A", "1B 2- 3A"], [1, None, 0]),
        ("ordering", ["CADB", "C > A > D > B", "c->a->d->b", "C–A–D–B", "3 1 4 2"], [2, 0, 3, 1]),
        ("numeric", ["2/3", "'2/3"], "2/3"),
        ("numeric", ["-2"], "-2"),
        ("short", [" cell wall "], "cell wall"),
        ("cloze", ["salt; sea water", "salt|sea water", "salt, sea water"], ["salt", "sea water"]),
        ("cloze", ["-; 1,5", ";1,5"], ["", "1,5"]),
        ("one_gap", ["a; b"], ["a; b"]),
        ("essay", ["Light is scattered."], "Light is scattered."),
    ],
)
def test_a_response_is_read_however_it_is_typed(kind, spellings, value):
    assert [read(kind, typed) for typed in spellings] == [Entry(value)] * len(spellings)


@pytest.mark.parametrize("kind", SHOWN)
def test_a_dash_is_no_answer(kind):
    assert read(kind, "-") == read(kind, "—") == Entry()


def test_an_essay_takes_points_or_waits_for_them():
    for typed in ("3.5", "3,5", "3.5/5", "3.5 of 5", "70%", "3.5 pts"):
        assert read("essay", typed) == Entry(is_on_paper=True, points=Decimal("3.5"))
    assert read("essay", "") == Entry(is_on_paper=True)


@pytest.mark.parametrize(
    ("kind", "spellings", "message"),
    [
        ("choice", ["E", "5", "0"], "A to D"),
        ("choice", ["AB", "?", "*", "В"], "one letter"),
        ("numbers", ["3"], "text of option A and the number of option C"),
        ("true_false", ["C", "maybe"], "T or F"),
        ("multiple", ["AE", "?"], "A to D"),
        ("multiple", ["AA", "A-C", "2027-01-03", ","], "every letter"),
        ("matching", ["BD", "BDAC", "1B 2D", "1B2"], "3 letters"),
        (
            "numeric",
            ["2027-02-03", "3-Feb", "02/03/2027", "2/3/27", "01.05.2027", "Jan-50", "02. Mrz"],
            "date",
        ),
        ("numeric", ["1,234"], "1234 or 1.234"),
        ("numeric", ["no idea", "?", "B", "5-"], "type a dash"),
        ("numeric", ["(0.5)"], "can mean minus"),
        ("short", ["#NAME?", "#DIV/0!"], "spreadsheet's error"),
        ("cloze", ["salt", "a; b; c"], "2 gaps"),
        ("essay", ["6", "-1", "3/10", "B", "120%"], "from 0 to 5"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(kind, spellings, message):
    for typed in spellings:
        with pytest.raises(Unreadable, match=message):
            read(kind, typed)


@settings(derandomize=True, max_examples=600, deadline=None)
@given(st.sampled_from(sorted(SHOWN)), st.text("ABab012-,;. (/)%²٣ß\n", max_size=8))
def test_any_text_is_refused_or_is_an_answer_that_can_be_marked(kind, typed):
    try:
        entry = read(kind, typed)
    except Unreadable:
        return
    reading = read_answer(SHOWN[kind], entry.value, ".")
    assert reading.valid or entry.is_on_paper or not typed.strip("-,; \n")
