from fractions import Fraction

import pytest

from quizzes.exchange.bank import UnreadableBank
from quizzes.markup import to_html
from tests.support.banks import GIFT, credits, mark, only, questions, read, reasons

THIRD, HALF = Fraction(1, 3), Fraction(1, 2)
AIKEN = "Which café is oldest?\nA) Procope\nB) Flore\nANSWER: A\n\nTwo and two?\nA. 3\nB. 4\nANSWER: B\n"


def test_weights_tolerances_and_wildcards_mark_as_in_moodle():
    boiling, state, gases, process, gaps = questions(GIFT)
    assert credits(boiling, "100.5", "95", "94.9") == [1, HALF, 0]
    assert [mark(boiling, each).feedback for each in ("100", "96", "3")] == [
        "Yes.",
        "Near.",
        "Think of a kettle.",
    ]
    assert credits(state, "ice", "snow", "sand") == [1, HALF, 0]
    assert credits(gases, ["steam", "neon", "argon"], ["steam"], ["steam", "neon", "ice"], ["ice"]) == [
        1,
        THIRD,
        THIRD,
        0,
    ]
    assert credits(process, "EVAPORATION", "Boiling", "devapor") == [1, Fraction(1, 4), 0]
    assert credits(gaps, ["wet", "0,5"], ["dry", "0"], ["wet", "-2"]) == [1, Fraction(3, 4), Fraction(5, 8)]
    assert (boiling.about.topic, boiling.about.concept, boiling.about.source.line) == (
        "Science / Water",
        "Boiling",
        3,
    )


def test_a_bad_question_is_listed_with_its_line_and_the_rest_are_read():
    [remark] = read(GIFT).remarks
    assert (remark.place, remark.is_skipped, remark.reason) == (
        "bank.txt:13",
        True,
        "No answer is marked as right.",
    )


@pytest.mark.parametrize(
    ("gift", "stem", "key"),
    [
        (r"1+1\=2 {T}", "1+1=2", "True"),
        (r"Time\: 10\:30? {=\{a\} ~\~b ~c\#}", "Time: 10:30?", "{a}"),
        ("Sky is {=blue ~green} today.", "Sky is _____ today.", "blue"),
        ("::Name::\n\nWhich? {\n=a\n\n~b\n\n}", "Which?", "a"),
        (r"What is \(\frac{1}{2} \neq x\)? {=half ~third}", r"What is $\frac{1}{2} \neq x$?", "half"),
        ("Solve it. {\n~x = 1\n=x = 2\n}", "Solve it.", "x = 2"),
        ("Which tag is bold? {=<b> ~<i>}", "Which tag is bold?", "<b>"),
        ("[html]<p>A <b>big</b> &amp; x<sup>2</sup></p>{false}", "A **big** & x²", "False"),
        ("[markdown]Run `a*b*c`.{T}", "Run `a*b*c`.", "True"),
    ],
)
def test_gift_is_read_as_it_was_meant(gift, stem, key):
    question = only(gift)
    assert (question.stem, [each.text for each in question.options if each.correct]) == (stem, [key])


@pytest.mark.parametrize(
    "text", ["SELECT *a* FROM `t`", "__init__ and _x_", "$a.$b costs $5", r"C:\Users\(me)", "1. one", "2*3*4"]
)
def test_plain_text_is_shown_as_it_was_typed(text):
    assert to_html(only(f"{text}\nA) x\nB) y\nANSWER: A".replace("1. ", "1. 1. ")).stem) == f"<p>{text}</p>\n"


def test_questions_need_no_blank_line_between_them():
    assert [each.stem for each in questions("::a::One. {T}\n::b::Two. {F}\nThree? {=x ~y}")] == [
        "One.",
        "Two.",
        "Three?",
    ]


def test_a_passage_goes_with_the_questions_that_follow_it():
    gift = "Week 3 quiz\n\nAnn has two cats.\n\nShe has pets. {T}\n\nHow many? {#2}\n\n"
    gift += "$CATEGORY: Other\n\nIce floats. {T}"
    assert [each.stem for each in questions(gift)] == [
        "Ann has two cats.\n\nShe has pets.",
        "Ann has two cats.\n\nHow many?",
        "Ice floats.",
    ]
    assert "heading" in reasons(gift)
    assert read(gift, with_context=False).questions[0].question.stem == "She has pets."
    assert (
        only("Ann has cats.\n\nTom and Tib\n\nHow many? {#2}").stem
        == "Ann has cats.\n\nTom and Tib\n\nHow many?"
    )
    assert "no question follows" in reasons("Ice floats. {T}\n\nThat was the last one.")


def test_right_options_that_fall_short_of_the_whole_still_earn_it():
    gift = "Which? {~%33%a ~%33%b ~%33%c ~%-50%d}"
    assert credits(only(gift), ["a", "b", "c"]) == [1]
    assert "scaled" in reasons(gift)


def test_options_that_refer_to_others_keep_their_order():
    assert only("Which? {~a ~b =All of the above}").keeps_order
    assert only("Which? {~x ~y =Both A and B}").keeps_order
    assert not only("Which? {~a cat and a dog =b}").keeps_order


def test_a_number_that_can_be_read_two_ways_is_not_guessed():
    assert only("Half? {#0,5}").answer == HALF
    assert "decimal mark" in reasons("How many? {#1,500}")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_encodings_and_line_ends_make_no_difference(encoding):
    assert questions(AIKEN.replace("\n", "\r\n").encode(encoding)) == questions(AIKEN)
    assert questions(GIFT.replace("\n", "\r\n").encode(encoding)) == questions(GIFT)


@pytest.mark.parametrize(
    "typed",
    [
        AIKEN.replace("\n\n", "\n"),
        AIKEN.replace("\n", "\n\n"),
        AIKEN.replace("ANSWER: A", "answer : a").replace("B)", "b)").replace("A)", "a)"),
        f"Chapter 1\n\n1. {AIKEN}",
    ],
)
def test_aiken_as_people_type_it(typed):
    found = [(each.stem, each.options) for each in questions(typed)]
    assert found == [(each.stem, each.options) for each in questions(AIKEN)]
    assert [option.text for _stem, options in found for option in options if option.correct] == [
        "Procope",
        "4",
    ]


def test_an_unfinished_aiken_question_does_not_spoil_the_next():
    bank = read(f"Unfinished?\nA) x\nB) y\n\n{AIKEN}\nLast?\nA) x\nB) y\nANSWER: D")
    assert len(bank.questions) == 2
    assert [remark.place for remark in bank.remarks] == ["bank.txt:1", "bank.txt:15"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"Term: definition\n", "No question"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\1", "GIFT"),
        (b"PK\3\4\0\0", "damaged"),
    ],
)
def test_what_is_no_bank_is_refused_with_the_cause(content, cause):
    with pytest.raises(UnreadableBank, match=cause):
        read(content)
