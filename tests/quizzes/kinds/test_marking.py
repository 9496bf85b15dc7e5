from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizzes import kinds
from quizzes.kinds.values import InvalidQuestion

quick = settings(derandomize=True, max_examples=300, deadline=None)


def numeric(**key):
    return kinds.from_json({"kind": "numeric", "stem": "?", **key})


def mark(question, typed):
    return question.mark(question.read(question.shown(), typed))


TWO_THIRDS = numeric(
    answer="2/3", decimals=2, proportion=True, mistakes=[{"value": "4/5", "feedback": "Recall."}]
)


@pytest.mark.parametrize(
    "typed",
    ["0.67", ".667", "0,67", "2/3", "20/(20+10)", "66.7%", "66.7 %", "6.67e-1", "0,667", "P = 0.67", "≈0.67",
     "2/3 = 0.67", "66.7", "67"],
)  # fmt: skip
def test_two_thirds_is_right_however_it_is_written(typed):
    assert mark(TWO_THIRDS, typed).credit == 1


@pytest.mark.parametrize("typed", ["0.7", "0.66", "0.67%", "-0.67", "", None, "two thirds"])
def test_other_answers_are_wrong(typed):
    assert mark(TWO_THIRDS, typed).credit == 0


def test_a_named_mistake_gets_its_feedback():
    assert [mark(TWO_THIRDS, typed).feedback for typed in ("80%", "0.5")] == ["Recall.", ""]


@pytest.mark.parametrize(
    ("typed", "credit"), [("45", 1), ("45 classifiers", 1), ("45.0", 1), ("45.4", 0), ("44", 0)]
)
def test_a_count_must_be_exact(typed, credit):
    assert mark(numeric(answer="45", decimals=0), typed).credit == credit


@pytest.mark.parametrize(
    ("typed", "credit"), [("0.62", 1), ("0.63", 1), ("0.6199999999999999999", 0), ("0.6301", 0)]
)
def test_both_ends_of_the_half_unit_count_exactly(typed, credit):
    assert mark(numeric(answer="5/8", decimals=2), typed).credit == credit


@pytest.mark.parametrize(("typed", "credit"), [("0.2", 1), ("0.4", 1), ("0.41", 0)])
def test_both_ends_of_a_tolerance_count(typed, credit):
    assert mark(numeric(answer="0.3", tolerance="0.1"), typed).credit == credit


@pytest.mark.parametrize(
    ("answer", "typed", "credit"),
    [("2/3", "0.67", 1), ("1/300", "0", 0), ("1/300", "0.0033", 1), ("2.5", "2.51", 0)],
)
def test_with_no_rounding_given_a_recurring_key_can_still_be_typed(answer, typed, credit):
    assert mark(numeric(answer=answer), typed).credit == credit


@quick
@given(st.fractions(-(10**6), 10**6, max_denominator=10**4), st.integers(0, 6), st.sampled_from(".,"))
def test_the_key_and_the_key_as_shown_earn_full_credit(key, decimals, decimal_mark):
    question = kinds.from_json(numeric(answer=str(key), decimals=decimals).to_json())
    for typed in (question.to_json()["answer"], question.key_text):
        assert question.mark(question.read(question.shown(), typed, decimal_mark)).credit == 1
    assert mark(question, str(key + Fraction(1, 10**decimals))).credit == 0


@pytest.mark.parametrize(
    "key",
    [{}, {"answer": "1/0"}, {"answer": "nan"}, {"answer": "1e999999"}, {"answer": "2", "proportion": True},
     {"answer": "1", "tolerance": "-1"}],
)  # fmt: skip
def test_a_key_that_cannot_be_marked_is_refused(key):
    with pytest.raises(InvalidQuestion):
        numeric(**key)


@pytest.mark.parametrize(
    ("answer", "rule", "amount", "right", "wrong"),
    [
        ("200", "relative", "1", ["198", "202"], ["197.99", "202.01"]),
        ("-200", "relative", "1", ["-198", "-202"], ["200"]),
        ("9.81", "absolute", "0.05", ["9.76", "9.86"], ["9.87"]),
        ("12345", "significant_figures", "3", ["12300", "1.23e4", "12345"], ["12400", "12000"]),
        ("0.0009996", "significant_figures", "3", ["0.00100", "0.0009996"], ["0.000999"]),
        ("6.022e23", "significant_figures", "2", ["6.0×10^23", "6,022e23"], ["6.1e23"]),
        ("0", "significant_figures", "2", ["0"], ["0.01"]),
    ],
)
def test_an_instructors_tolerance(answer, rule, amount, right, wrong):
    question = kinds.from_json(numeric(answer=answer, within={"rule": rule, "amount": amount}).to_json())
    assert [mark(question, typed).credit for typed in right + wrong] == [1] * len(right) + [0] * len(wrong)


@quick
@given(st.fractions(-(10**9), 10**9, max_denominator=10**9), st.integers(1, 8))
def test_the_key_rounded_to_the_figures_asked_for_is_right(key, figures):
    question = numeric(answer=str(key), within={"rule": "significant_figures", "amount": figures})
    assert mark(question, question.key_text).credit == 1


def test_an_instructors_tolerance_never_narrows_what_the_question_asks_for():
    question = numeric(answer="2/3", decimals=2, within={"rule": "relative", "amount": "0.01"})
    assert mark(question, "0.67").credit == 1


def test_a_mistake_that_gives_a_fraction_of_a_count_is_named_when_rounded():
    question = numeric(answer="12", decimals=0, mistakes=[{"value": "20/3", "feedback": "Upside down."}])
    assert [mark(question, typed).feedback for typed in ("6.67", "7", "8")] == ["Upside down."] * 2 + [""]


@pytest.mark.parametrize(
    "stem", ["What is the percentage yield?", "Give the yield in %.", "Wie viel Prozent?"]
)
@pytest.mark.parametrize(("typed", "credit"), [("62.5", 1), ("62.5%", 1), ("62,5 percent", 1), ("60%", 0)])
def test_a_key_that_is_a_percentage_can_be_typed_with_its_sign(stem, typed, credit):
    assert mark(numeric(stem=stem, answer="62.5", decimals=1), typed).credit == credit


@pytest.mark.parametrize("stem", ["What is 5% of 900?", "What is 5 % of 900?", "Find the 90th percentile."])
def test_a_percent_sign_is_not_overlooked_where_no_percentage_is_asked_for(stem):
    assert mark(numeric(stem=stem, answer="45"), "45%").credit == 0
