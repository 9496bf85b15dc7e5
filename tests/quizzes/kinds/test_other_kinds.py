from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizzes import kinds
from quizzes.kinds.values import InvalidQuestion
from tests.support.people import OTHER_KINDS

quick = settings(derandomize=True, max_examples=200, deadline=None)


def question(kind, **changes):
    return kinds.from_json(kinds.from_json({"kind": kind, **OTHER_KINDS[kind], **changes}).to_json())


def mark(content, value):
    return content.mark(content.read(content.shown(), value))


def picks(content, *texts):
    return [text and content.shown()["options"].index(text) for text in texts]


@pytest.mark.parametrize(
    ("ticked", "credit"), [([0, 1], 1), ([0], "1/2"), ([0, 0], "1/2"), ([0, 1, 2], "1/2"), ([2], 0), ([], 0)]
)
def test_select_all_gives_partial_credit(ticked, credit):
    assert mark(question("multiple"), ticked).credit == Fraction(credit)


@quick
@given(st.lists(st.booleans(), min_size=2, max_size=9).filter(lambda keys: len(set(keys)) == 2))
def test_ticking_everything_earns_nothing_and_the_key_everything(keys):
    content = question("multiple", options=[{"text": str(n), "correct": key} for n, key in enumerate(keys)])
    assert mark(content, list(range(len(keys)))).credit == 0
    assert mark(content, [index for index, key in enumerate(keys) if key]).credit == 1


@pytest.mark.parametrize(
    ("given_as", "credit"),
    [
        (("Au", "Fe", "Pb"), 1),
        (("Au", "Pb", "Fe"), "1/3"),
        (("Au", None, None), "1/3"),
        (("Au", "Au", "Au"), 0),
    ],
)
def test_matching_gives_credit_for_each_pair(given_as, credit):
    content = question("matching")
    assert mark(content, picks(content, *given_as)).credit == Fraction(credit)


@pytest.mark.parametrize(
    ("order", "credit"),
    [
        ("Venus Earth Mars Jupiter", 1),
        ("Earth Venus Mars Jupiter", "2/3"),
        ("Jupiter Mars Earth Venus", 0),
        ("Mars Mars Mars Mars", 0),
    ],
)
def test_ordering_gives_credit_for_pairs_in_order(order, credit):
    content = question("ordering")
    assert mark(content, picks(content, *order.split())).credit == Fraction(credit)


def test_what_is_shown_of_an_ordering_is_the_same_whatever_its_key():
    assert len({str(question("ordering", items=items).shown()) for items in permutations("abc")}) == 1


@pytest.mark.parametrize(
    ("answer", "typed", "outcome"),
    [
        ("support vector machine", "  The Support-Vector machine. ", "right"),
        ("support vector machine", "suport vector machien", "right"),
        ("support vector machine", "support vector machines", "right"),
        ("data set", "dataset", "right"),
        ("SVM", "s.v.m.", "right"),
        ("k-means", "K means", "right"),
        ("F1 score", "f1-score", "right"),
        ("Occam’s razor", "occams razor", "right"),
        ("café au lait", "Café au lait", "right"),
        ("0.5", ".5", "right"),
        ("x = a + b", "x=a+b", "right"),
        ("`cargo new`", "cargo new", "right"),
        ("alkane", "alkene", "wrong"),
        ("alkane", "alkine", "waits"),
        ("afferent", "efferent", "waits"),
        ("supervised learning", "unsupervised learning", "waits"),
        ("mean", "meal", "waits"),
        ("L1 penalty", "L2 penalty", "waits"),
        ("1914", "1915", "wrong"),
        ("H2O", "H20", "waits"),
        ("push_str()", "push_string()", "waits"),
        ("C++", "C", "waits"),
        ("recall", "hit rate", "waits"),
    ],
)
def test_a_typed_answer_is_right_wrong_or_left_to_a_person(answer, typed, outcome):
    marked = mark(question("short", answers=[answer], others=["alkene"]), typed)
    assert ("waits" if marked.doubts else "right" if marked.credit == 1 else "wrong") == outcome


def test_where_spelling_counts_a_typo_is_left_to_a_person():
    content = question("short", answers=["également"], exact=True)
    assert mark(content, "Également").credit == 1
    assert mark(content, "egalement").doubts


@quick
@given(st.text(min_size=1, max_size=30))
def test_any_accepted_answer_typed_back_is_right(answer):
    try:
        content = question("short", answers=[answer])
    except InvalidQuestion:
        return
    assert mark(content, answer).credit == 1


def test_each_gap_is_marked_by_itself():
    marked = mark(question("cloze"), ["Sodium", "Cl"])
    assert (marked.credit, [(each.gap, each.text, each.worth) for each in marked.doubts]) == (
        0.5,
        [(1, "cl", 0.5)],
    )


@pytest.mark.parametrize(
    ("kind", "changes"),
    [
        ("multiple", {"options": [{"text": "a", "correct": True}, {"text": "b", "correct": True}]}),
        ("true_false", {"options": [{"text": "Yes", "correct": True}, {"text": "No"}]}),
        ("short", {"answers": []}),
        ("cloze", {"stem": "One _____ only."}),
        ("matching", {"pairs": [{"prompt": "a", "match": "x"}, {"prompt": "a", "match": "y"}]}),
        ("ordering", {"items": ["a", "a", "b"]}),
    ],
)
def test_a_question_that_cannot_be_marked_is_refused(kind, changes):
    with pytest.raises(InvalidQuestion):
        question(kind, **changes)
