import pytest

from tests.support.cards import LANDFORMS, WORDS
from tests.support.generating import asked, other_questions, outcome


@pytest.mark.parametrize(
    ("typed", "expected"),
    [("fjord", "right"), ("a fiord", "right"), ("atoll", "wrong"), ("sea loch", "waits")],
)
def test_a_term_is_asked_from_its_definition(typed, expected):
    (question,) = asked(LANDFORMS, "short_term", "Fjord")
    assert question.stem.endswith("A deep narrow inlet between steep coastal cliffs.")
    assert (question.about.concept, question.about.source.line) == ("Fjord", 4)
    assert outcome(question.accepted, typed) == expected


def test_a_broader_term_is_never_surely_wrong():
    cards = LANDFORMS | {"Barchan": "A crescent dune whose horns point downwind across the desert."}
    (question,) = asked(cards, "short_term", "Barchan")
    assert outcome(question.accepted, "dune") == "waits"


def test_a_slip_that_spells_another_concept_is_not_forgiven():
    cards = LANDFORMS | {
        "Ileum": "The last stretch of the small gut, which absorbs bile salts.",
        "Ilium": "The broad upper blade of the hip bone.",
    }
    (question,) = asked(cards, "short_term", "Ileum")
    assert outcome(question.accepted, "ilium") != "right"


def test_vocabulary_takes_synonyms_and_each_sense_but_no_slip():
    (word,) = asked(WORDS, "short_term", "perro")
    assert [outcome(word.accepted, each) for each in ("perro", "can", "perrro")] == [
        "right",
        "right",
        "waits",
    ]
    (meaning,) = asked(WORDS, "short_meaning", "llave")
    assert outcome(meaning.accepted, "spanner") == "right"


def test_arabic_may_be_typed_without_its_vowels():
    (question,) = asked({"قَلَم": "pen", "بَاب": "door"}, "short_term", "قَلَم")
    assert outcome(question.accepted, "قلم") == "right"


@pytest.mark.parametrize(
    ("front", "back", "typed"),
    [
        ("Who painted the Night Watch?", "Rembrandt", "rembrandt"),
        ("How many strings has a cello?", "4 strings", "4"),
        ("How do you reverse a list in place?", "`reverse()`", "reverse"),
        ("What percentage of air is nitrogen?", "0.78 (78%) of dry air is that gas.", "78%"),
        ("VAT", "Value added tax", "value-added tax"),
    ],
)
def test_a_brief_answer_is_typed(front, back, typed):
    made = other_questions(LANDFORMS | {front: back}, only=[len(LANDFORMS)])
    (question,) = [each.question for each in made if each.question.kind == "short"]
    assert outcome(question.accepted, typed) == "right"


def test_a_question_with_many_right_answers_is_no_short_answer():
    assert not asked(LANDFORMS | {"Give an example of a metal.": "Copper"}, "short_answer")
