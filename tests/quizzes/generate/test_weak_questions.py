import pytest

from quizzes.generate import gate
from quizzes.generate.asks import stem_of
from quizzes.generate.slips import is_misworded, is_unclosed
from quizzes.library.course import by_term
from tests.support.cards import LEARNING, PLANTS
from tests.support.generating import forms_of, right_option


@pytest.mark.parametrize("text", ["Il dit « bonjour", 'He said "stop', "A seed (or pip", "The “best one"])
def test_an_open_quotation_or_bracket_is_found(text):
    assert is_unclosed(text)


@pytest.mark.parametrize(
    "text", ["Er sagt „ja“", 'A 12" ruler', 'Say "5"', "1) mix", "In [0, 1)", "Type `(`"]
)
def test_other_uses_of_those_marks_are_sound(text):
    assert not is_unclosed(text)


@pytest.mark.parametrize(
    ("text", "is_wrong"),
    [
        ("Lead has higher density then tin.", True),
        ("It lies in the the valley.", True),
        ("If the tide is higher then boats can leave.", False),
        ("It grows larger and then splits.", False),
    ],
)
def test_a_wrong_small_word_is_found(text, is_wrong):
    assert is_misworded(text) == is_wrong


@pytest.mark.parametrize(
    ("end", "forms"), [("than tin does.", {"cloze"}), ("then tin does.", set()), ("than “tin does.", set())]
)
def test_a_cards_own_gap_is_not_asked_in_a_faulty_sentence(end, forms):
    assert set(forms_of((f"The metal _____ has a higher density {end}", "lead"))) == forms


def test_a_key_may_not_be_alone_in_echoing_the_stem_of_a_word():
    wrong = ["Stores the spare charge", "Cools the main coil", "Warns of a short circuit"]
    clue = "What does the accelerator do?"
    assert not gate.hides_the_key(clue, ["Accelerates the beam", *wrong], [], frozenset())
    assert gate.hides_the_key(clue, ["Speeds up the beam", *wrong], [], frozenset())


def test_a_term_that_the_description_uses_is_no_option():
    card = ("Millrace", "A channel that carries the stream to a water wheel.")
    question = forms_of(card, PLANTS)["definition_to_term"].question
    offered = {option.text for option in question.options}
    assert "Millrace" in offered
    assert "Water wheel" not in offered


def test_a_command_after_a_listing_is_the_question():
    front = "```c\ngets(name);\n```\n\nThis call is unsafe.\nGive a reason."
    assert stem_of(front, answered_by_code=False) == front


def test_a_term_is_typed_from_the_courses_definition_where_the_cards_strays():
    card = ("Early stopping", "A popular machine learning trick that saves electricity on rented servers.")
    asked = forms_of(card, LEARNING)
    question = asked["checked_short"].question
    assert by_term()["Early stopping"].definition in question.stem
    assert "built-in course" in question.about.explanation
    assert not {"short_term", "definition_to_term", "true_false"} & set(asked)
    assert "checked_short" not in forms_of(card, LEARNING, use_library=False)


def test_the_course_says_how_a_method_works_where_the_card_is_vague():
    asked = forms_of(("How does logistic regression work?", "It fits the data."), LEARNING)
    assert right_option(asked["checked_working"]).text == by_term()[
        "Logistic regression"
    ].definition.removesuffix(".")


def test_a_narrower_question_about_a_method_is_not_answered_by_its_definition():
    card = ("How does logistic regression work on tiny samples?", "It fits the data.")
    assert "checked_working" not in forms_of(card, LEARNING)
