import pytest

from quizzes.generate.slips import is_misworded
from quizzes.library.course import by_term
from tests.support.cards import LEARNING, PLANTS
from tests.support.generating import forms_of, right_option

WORDS = list(
    zip("犬猫魚山川海空雨", ["dog", "cat", "fish", "hill", "river", "sea", "sky", "rain"], strict=True)
)


@pytest.mark.parametrize(
    ("text", "is_wrong"),
    [
        ("Fees that are charged but others in the chain", True),
        ("Some fees are charged but others are waived", False),
        ("Four glands, each of which make a hormone", True),
        ("Four glands, each of which makes a hormone", False),
        ("A valve than stops the flow", True),
        ("A larger than usual valve", False),
        ("A L-shaped bracket", True),
        ("A T-shaped bracket", False),
    ],
)
def test_a_real_word_in_the_wrong_place_is_found(text, is_wrong):
    assert is_misworded(text) == is_wrong


def test_the_course_gives_the_key_where_the_card_strays():
    card = ("Early stopping", "A popular machine learning trick that saves electricity on rented servers.")
    asked = forms_of(card, LEARNING)
    assert right_option(asked["checked_definition"]).text == by_term()[
        "Early stopping"
    ].definition.removesuffix(".")
    assert "term_to_definition" not in asked


@pytest.mark.parametrize(
    ("front", "back", "is_typed"),
    [
        ("Tendril", "A thin coiling shoot that anchors a climbing vine to nearby supports.", True),
        ("Tendril", "Able to coil and anchor a climbing vine to nearby supports.", False),
        ("Tendril/Cirrus", "A thin coiling shoot that anchors a climbing vine to nearby supports.", False),
    ],
)
def test_a_second_question_is_typed_only_if_it_has_one_answer(front, back, is_typed):
    asked = forms_of((front, back), PLANTS)
    assert "definition_to_term" in asked
    assert ("short_term" in asked) == is_typed


def test_a_question_without_its_mark_is_no_term():
    card = (
        "What is often preferred in dry gardens,",
        "Gravel beds with deep roots and silver leaves survive long summers without watering.",
    )
    assert "short_term" not in forms_of(card)


@pytest.mark.parametrize(
    ("meaning", "other", "is_right"),
    [
        ("shop; store", "store, stall, shop", True),
        ("store", "store, stall", True),
        ("shop; store", "store, stall", False),
        ("to lift, to carry; to own", "to own, to lift", False),
        ("light", "light (in weight)", True),
        ("light", "light(house)", False),
        ("light", "to light", False),
        ("to wear (a hat)", "to wear (shoes)", False),
    ],
)
def test_a_word_with_every_sense_shown_is_accepted_and_any_other_waits(meaning, other, is_right):
    question = forms_of(("甲", meaning), [*WORDS, ("乙", other)])["short_term"].question
    mark = question.accepted.mark("乙")
    assert (bool(mark.credit), bool(mark.doubts)) == (is_right, not is_right)


@pytest.mark.parametrize(
    ("meaning", "others"), [("but, as if", ["but; however"]), ("road, way", ["road, street", "way, method"])]
)
def test_no_word_is_typed_from_a_meaning_that_does_not_single_it_out(meaning, others):
    assert "short_term" in forms_of(("甲", meaning), WORDS)
    assert "short_term" not in forms_of(("甲", meaning), [*WORDS, *zip("乙丙", others, strict=False)])


def test_a_literal_meaning_is_accepted():
    question = forms_of(("手紙", "letter (lit., hand paper)"), WORDS)["short_meaning"].question
    assert "hand paper" in question.accepted.answers


def test_a_dictionarys_note_on_usage_is_not_asked():
    question = forms_of(("宅", "-- polite form --; home"), WORDS)["short_term"].question
    assert question.stem == "Give the word or phrase for “home”."


def test_a_hint_gives_the_words_length():
    card = ("Why do old walls crumble?", "Damp bricks slowly lose their strength through efflorescence.")
    assert "13 letters and begins with “e”" in forms_of(card)["cloze"].question.stem


@pytest.mark.parametrize("tool", ["`scan`", "eff()"])
def test_no_word_is_asked_that_code_outweighs_or_gives_away(tool):
    back = f"Damp bricks, as {tool} shows, slowly lose their strength through efflorescence."
    asked = forms_of(("Why do old walls crumble?", back))
    assert all("efflorescence" in each.question.stem for each in asked.values())
