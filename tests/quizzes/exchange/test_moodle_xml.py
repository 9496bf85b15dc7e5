from base64 import b64encode
from fractions import Fraction

import pytest

from quizzes.exchange.bank import UnreadableBank
from tests.support.banks import PNG, answer, credits, mark, moodle, only, questions, read, reasons

TRUE = moodle("truefalse", "Ice floats.", answer("true", 100) + answer("false", 0))


def quiz(*elements):
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n{"".join(elements)}</quiz>'


def test_case_counts_only_where_the_question_says_so():
    rest = answer("CO", 100) + answer(r"a\*b", 50)
    strict, lax = (only(quiz(moodle("shortanswer", "?", f"<usecase>{on}</usecase>{rest}"))) for on in (1, 0))
    assert credits(strict, "CO", "Co", "a*b", "axb") == [1, 0, Fraction(1, 2), 0]
    assert credits(lax, "co", "the CO") == [1, 0]
    assert not mark(strict, "Co").doubts
    assert mark(strict, "carbon monoxide").doubts


def test_the_first_answer_that_fits_decides():
    question = only(
        quiz(moodle("shortanswer", "?", answer("*not*", 0) + answer("*good*", 100) + answer("*", 10)))
    )
    assert credits(question, "very good", "not good", "so-so") == [1, 0, Fraction(1, 10)]


def test_each_number_has_its_own_tolerance():
    rest = answer("2", 100, "<tolerance>0.1</tolerance>") + answer("-2", 100, "<tolerance>0.5</tolerance>")
    assert credits(only(quiz(moodle("numerical", "Root of 4?", rest))), "2.1", "2.2", "-2.5") == [1, 0, 1]


def test_embedded_answers_with_escapes_and_tick_boxes():
    stem = r"{:SAC:=a\}b\##Good} and {2:MCS:=x &amp; y~z} {1:MR:=p~=q~r}"
    gaps, ticks = questions(quiz(moodle("cloze", stem)))
    assert gaps.shown()["menus"] == [[], ["x & y", "z"]]
    assert credits(gaps, ["a}b#", "x & y"], ["A}b#", "x & y"]) == [1, Fraction(2, 3)]
    assert credits(ticks, ["p", "q"], ["p", "q", "r"]) == [1, Fraction(1, 2)]


def test_missing_words_offer_their_own_group():
    words = "".join(
        f"<selectoption><text>{word}</text><group>{group}</group></selectoption>"
        for word, group in zip("abcd", "1212", strict=True)
    )
    question = only(quiz(moodle("gapselect", "[[3]] then [[2]]", words)))
    assert question.shown()["menus"] == [["a", "c"], ["b", "d"]]
    assert credits(question, ["c", "b"], ["a", "b"]) == [1, Fraction(1, 2)]


def test_a_calculated_question_gives_one_for_each_set_of_values():
    items = "".join(f"<dataset_item><value>{value}</value></dataset_item>" for value in (3, 5))
    values = f"<dataset_definition><name><text>r</text></name>{items}</dataset_definition>"
    key = answer("2*pow({r}, 2)", 100, "<tolerance>0.01</tolerance><tolerancetype>1</tolerancetype>")
    found = read(quiz(moodle("calculated", "Twice {r} times {={r}+0}?", key + values))).questions
    assert [(each.question.stem, each.question.answer) for each in found] == [
        ("Twice 3 times 3?", 18),
        ("Twice 5 times 5?", 50),
    ]
    assert credits(found[1].question, "50.5", "50.6") == [1, 0]
    assert found[0].family == found[1].family != ""


def test_mathematics_tables_code_and_pictures_are_kept():
    stem = (
        r'<p>Is \(a &lt; b_1\) with 2<i>x</i>?</p><img src="@@PLUGINFILE@@/a%20b.png" alt="Dot">'
        "<table><tr><th>k</th><th>v</th></tr><tr><td>1</td><td>2</td></tr></table><pre>if a:\n  b</pre>"
    )
    file = f'<file name="a b.png" encoding="base64">{b64encode(PNG).decode()}</file></questiontext>'
    bank = read(quiz(moodle("essay", stem).replace("</questiontext>", file)))
    [(digest, picture)] = bank.pictures.items()
    assert picture.content == PNG
    assert bank.questions[0].question.stem == (
        f"Is $a < b_1$ with 2x?\n\n![Dot](/pictures/{digest})\n\n"
        "| k | v |\n| --- | --- |\n| 1 | 2 |\n\n```\nif a:\n  b\n```"
    )


def test_a_picture_on_another_site_is_reported_and_not_fetched():
    bank = read(quiz(moodle("essay", '<img src="https://example.invalid/cell.png" alt="A cell">')))
    assert bank.questions[0].is_incomplete
    assert bank.questions[0].question.stem == "(Missing picture: A cell)"
    assert "not fetched" in bank.remarks[0].reason


def test_unknown_and_damaged_questions_are_listed():
    bank = read(quiz(moodle("ddmarker", "Where?"), '<question type="essay"><name></question>\n', TRUE))
    assert [each.question.stem for each in bank.questions] == ["Ice floats."]
    assert [(each.place, each.is_skipped) for each in bank.remarks] == [
        ("bank.txt:3", True),
        ("bank.txt:4", True),
    ]


def test_xml_as_people_type_it():
    typed = quiz(TRUE.replace("<![CDATA[Ice floats.]]>", "Crème&nbsp;& ice."))
    assert only(f"\n{typed}".encode("cp1252")).stem == "Crème & ice."


def test_entities_are_not_expanded(tmp_path):
    (tmp_path / "other.txt").write_text("private")
    defined = f'<!DOCTYPE quiz [<!ENTITY x SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    with pytest.raises(UnreadableBank, match="entities"):
        read(f"{defined}<quiz>{TRUE.replace('<![CDATA[Ice floats.]]>', '&x;')}</quiz>")


def test_what_cannot_be_kept_is_said():
    rest = answer("a", 100) + answer("b", -50) + "<defaultgrade>3</defaultgrade><hint><text>Hm</text></hint>"
    said = reasons(quiz(moodle("multichoice", "Which is <u>not</u>?", rest)))
    assert all(word in said for word in ("points", "hints", "below 0", "underlined"))
