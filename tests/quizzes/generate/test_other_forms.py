from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.made_up_notes import glossary
from quizzes.kinds import from_json
from quizzes.notes.read import read_notes
from tests.support.cards import LANDFORMS, WORDS
from tests.support.generating import asked, other_questions


def test_a_statement_is_true_only_with_the_terms_own_definition():
    made = [each for seed in range(6) for each in asked(LANDFORMS, "true_false", seed=seed)]
    assert {each.options[0].correct for each in made} == {True, False}
    for question in made:
        shown = question.stem.split("\n\n")[1]
        assert question.options[0].correct == LANDFORMS[question.about.concept].startswith(shown)


def test_true_and_false_come_equally_often_and_no_card_is_matched_twice():
    cards = {card.front: card.back for card in read_notes(glossary(120), "words.txt").cards}
    made = other_questions(cards)
    keys = Counter(each.question.options[0].correct for each in made if each.form == "true_false")
    assert keys.total() > 80
    assert abs(keys[True] - keys[False]) <= 5
    matched = [
        id_ for each in made if each.form == "matching" for id_ in (each.concept_id, *each.option_concept_ids)
    ]
    assert len(matched) == len(set(matched)) > 8
    assert max(Counter((each.concept_id, each.form) for each in made).values()) == 1


@pytest.mark.parametrize(
    ("front", "back", "keys"),
    [
        ("Can we divide by zero?", "No, the result is undefined.", [False]),
        ("Is the Moon smaller than Mars?", "Yes.", [True]),
        ("Is glass not a crystal?", "No.", []),
        ("Is salt harmful?", "Yes, but only in excess.", []),
    ],
)
def test_a_plain_yes_or_no_is_true_or_false(front, back, keys):
    assert [each.options[0].correct for each in asked({front: back}, "true_false")] == keys


def test_matching_pairs_each_definition_with_its_own_term():
    made = [each for each in other_questions(LANDFORMS) if each.form == "matching"]
    assert made
    for each in made:
        pairs = each.question.pairs
        assert len(pairs) in (4, 5)
        assert len(each.also_covers) == len(each.option_concept_ids) == len(pairs) - 1
        assert all(LANDFORMS[match].startswith(prompt) for prompt, match in pairs)


ROCKS = {
    "What are the types of igneous rock?": "- Granite\n- Basalt\n- Pumice",
    "What are the types of sedimentary rock?": "Chalk, shale, and flint",
}


def test_select_all_takes_wrong_items_from_a_distinct_list():
    (question,) = asked(ROCKS, "select_all", "What are the types of igneous rock?")
    assert question.stem == "Which of these are among the types of igneous rock?"
    assert {each.text for each in question.options if each.correct} <= {"Granite", "Basalt", "Pumice"}
    assert {each.text for each in question.options if not each.correct} <= {"Chalk", "Shale", "Flint"}


@pytest.mark.parametrize(
    "other",
    [
        {"What are the types of volcanic rock?": "- Basalt\n- Obsidian\n- Tuff"},
        {"What are the types of rock?": "- Obsidian\n- Marble\n- Tuff"},
        {"What are the uses of quarried rock?": "- Paving\n- Roofing\n- Carving"},
    ],
)
def test_a_list_that_may_overlap_gives_no_wrong_items(other):
    assert not asked(dict([next(iter(ROCKS.items()))]) | other, "select_all")


def test_what_two_things_may_both_have_gives_no_wrong_items():
    cards = {
        "What are the properties of copper?": "- Ductile\n- Reddish\n- Dense",
        "What are the properties of gold?": "- Malleable\n- Shiny\n- Conductive",
    }
    assert not asked(cards, "select_all")


def test_steps_inside_a_card_are_ordered_without_their_numbers():
    back = "1. Warm the pot\n2. Add the leaves\n3. Then pour the water\n4. Finally, strain"
    (question,) = asked({"How do you brew tea?": back}, "ordering")
    assert question.items == ("Warm the pot", "Add the leaves", "Pour the water", "Strain")


@pytest.mark.parametrize("front", ["What are three problems of old houses?", "How do you spot an old house?"])
def test_a_numbered_list_is_not_always_a_sequence(front):
    assert not asked({front: "1. Rot\n2. Damp\n3. Subsidence"}, "ordering")


def test_cards_that_are_steps_are_ordered():
    steps = {2: "Boil the wort", 1: "Mash the grain", 4: "Bottle", 3: "Pitch the yeast"}
    cards = {f"Brewing, step {number}: {title}": "Take your time over it." for number, title in steps.items()}
    (question,) = asked(cards, "step_order")
    assert question.items == ("Mash the grain", "Boil the wort", "Pitch the yeast", "Bottle")


def test_dated_cards_are_ordered_without_their_dates():
    cards = {
        "1789: Storming of the Bastille": "A crowd takes a prison.",
        "Battle of Hastings": "1066",
        "Death of Caesar (44 BC)": "Senators turn on him.",
        "Magna Carta, 1215": "Barons bind a king.",
    }
    (question,) = asked(cards, "date_order")
    assert question.items == (
        "Death of Caesar",
        "Battle of Hastings",
        "Magna Carta",
        "Storming of the Bastille",
    )


PIECES = [
    "What are the ",
    "types of ",
    "dune",
    "?",
    "_____",
    "1. ",
    "2. ",
    "3. ",
    "; ",
    ", ",
    "\n",
    "- ",
    "`",
    "$",
    "*",
]
PIECES += [
    "Yes",
    "Is ",
    "1066",
    ": ",
    "(",
    ")",
    "steps ",
    " ",
    "Moraine ",
    "increases ",
    "ABC",
    "~",
    ".",
    "犬",
]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=9).map("".join).map(str.strip).filter(bool)


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.dictionaries(TEXTS, TEXTS, max_size=8), st.sampled_from([{}, LANDFORMS, WORDS]))
def test_any_cards_give_only_questions_that_can_be_stored(cards, beside):
    for each in other_questions(beside | cards):
        assert from_json(each.question.to_json()) == each.question
