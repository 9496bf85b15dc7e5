import os
import subprocess
import sys
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizzes.kinds.values import Source
from tests.quizzes.generate.choosing import about, generate, key, offered_together
from tests.support.cards import EARTH

SPANISH = [
    ("perro", "dog"),
    ("gato", "cat"),
    ("casa", "house"),
    ("pan", "bread"),
    ("sol", "sun"),
    ("mar", "sea"),
]
LEGS = [
    ("a spider", "8"),
    ("an ant", "6"),
    ("a dog", "4"),
    ("a hen", "2"),
    ("a crab", "10"),
    ("a cow", "4.0"),
]
CAPITALS = [("Peru", "Lima"), ("Norway", "Oslo"), ("Kenya", "Nairobi"), ("Cuba", "Havana")]


@pytest.mark.parametrize("cards", [EARTH, SPANISH])
def test_a_small_set_gives_both_directions_for_every_card(cards):
    generated = generate(cards)
    assert sorted((each.concept_id, each.form) for each in generated) == [
        (line, form)
        for line in range(1, len(cards) + 1)
        for form in ("definition_to_term", "term_to_definition")
    ]
    assert len({each.subject for each in generated}) == len(cards)


def test_every_option_has_its_source_and_a_wrong_one_says_what_it_describes():
    question = about("Dune", "term_to_definition", EARTH)
    assert question.stem == "Which of these best describes “Dune”?"
    assert key(question) == "A ridge of loose sand piled up by the wind"
    assert (question.about.concept, question.about.source) == ("Dune", Source("notes0.txt", 4))
    assert len(question.options) == 4
    for option in question.options:
        term, definition = EARTH[option.source.line - 1]
        assert option.text + "." == definition
        assert term in option.feedback


def test_two_cards_are_too_few():
    assert generate(EARTH[:2]) == generate([]) == []


def test_only_limits_the_questions_but_not_the_wrong_options():
    generated = generate(EARTH, only={2})
    assert {each.concept_id for each in generated} == {2}
    assert all(len(set(each.option_concept_ids) - {2}) == 3 for each in generated)


@pytest.mark.parametrize(
    ("front", "back", "other"),
    [
        ("What are glaciers?", "Thick frozen masses that creep down valleys.", "Glacier"),
        ("Fiord", "Also spelled fjord. A drowned valley once carved by ice.", "Fjord"),
        ("Barchan", "A crescent-shaped dune whose horns point downwind.", "Dune"),
        ("Cone geyser", "A vent that spouts a narrow jet from a mound.", "Geyser"),
        ("Tableland", "A flat-topped hill standing alone in arid country.", "Mesa"),
    ],
)
@pytest.mark.parametrize("same_file", [True, False])
def test_a_duplicate_synonym_or_narrower_case_is_never_a_wrong_option(front, back, other, same_file):
    pairs = (
        offered_together([*EARTH, (front, back)]) if same_file else offered_together(EARTH, [(front, back)])
    )
    assert any(front in pair for pair in pairs)
    assert {front, other} not in pairs


def test_a_third_card_can_show_that_two_terms_are_one():
    cards = [*EARTH, ("Firth", "An arm of salt water reaching far inland.")]
    bridge = [("Sea loch", "Also called firth or fjord, this is a flooded valley.")]
    assert {"Firth", "Fjord"} in offered_together(cards)
    assert {"Firth", "Fjord"} not in offered_together(cards, bridge)
    assert len({each.subject for each in generate(cards, bridge, only={5, 8})}) == 1


def test_a_kind_of_a_kind_is_no_wrong_option():
    cards = [
        *EARTH,
        ("Barchan", "A type of dune whose two horns point downwind."),
        ("Draa", "A giant barchan that carries smaller ones upon its back."),
    ]
    assert {"Draa", "Dune"} not in offered_together(cards)


def test_a_kind_of_what_a_definition_gives_as_an_example_is_no_wrong_option():
    cards = [
        *EARTH,
        ("Wetland", "Ground that stays soaked all year, such as peat bogs."),
        ("Raised peat bog", "A dome of moss fed by rain alone."),
    ]
    assert {"Wetland", "Raised peat bog"} not in offered_together(cards)


def test_words_that_share_a_meaning_are_never_offered_together():
    extra = [("can", "dog, hound"), ("banco", "bank"), ("Banco", "bench"), ("escaño", "bench")]
    pairs = offered_together([*SPANISH, *extra])
    assert not pairs & {frozenset({"can", "perro"}), frozenset({"banco", "escaño"})}


def test_terms_written_as_a_contrast_are_offered_together():
    pair = [
        ("Spring tide", "The fortnightly flood with the largest range of water."),
        ("Neap tide", "The fortnightly flood with the smallest range of water."),
    ]
    assert {"Spring tide", "Neap tide"} in offered_together([*EARTH, *pair])


def test_a_wrong_option_never_names_the_asked_term():
    cards = [*EARTH, ("Crescent ridge", "Shaped like a dune except that the wind piles loose snow.")]
    for seed in range(8):
        (asked,) = (
            each for each in generate(cards, seed=seed, only={4}) if each.form == "term_to_definition"
        )
        assert len(cards) not in asked.option_concept_ids


def test_terms_under_one_heading_are_offered_together_though_their_words_overlap():
    heading = "River geography: "
    upper = (f"{heading}upper course", "The stretch that cuts the valley")
    lower = (f"{heading}lower course", "The slow stretch that floods the valley already cut")
    assert frozenset({upper[0], lower[0]}) in offered_together([*EARTH, upper, lower])


def test_wrong_options_are_of_the_same_sort_where_the_notes_have_enough():
    tools = [
        ("Barometer", "An instrument that weighs the air overhead."),
        ("Hygrometer", "An instrument showing how damp a room is."),
        ("Compass", "An instrument whose needle points north."),
        ("Sextant", "An instrument for taking the height of stars."),
    ]
    question = about("Compass", "definition_to_term", [*EARTH, *tools])
    assert {option.text for option in question.options} == {front for front, _ in tools}


def test_commands_that_differ_only_in_a_file_name_are_one_answer():
    cards = [
        ("How do you show a text?", "`cat notes.txt`"),
        ("How do you print a table?", "`cat rows.csv`"),
        ("How do you see the folder's contents?", "`ls -l`"),
        ("How do you go up a level?", "`cd ..`"),
        ("How do you learn where you are?", "`pwd -P`"),
    ]
    pairs = offered_together(cards)
    assert {cards[0][0], cards[2][0]} in pairs
    assert {cards[0][0], cards[1][0]} not in pairs


def test_a_definition_that_fits_many_terms_is_neither_a_stem_nor_a_wrong_option():
    generated = generate([*EARTH, ("Coring", "A common method for studying rocks.")])
    wrong = [option.text for each in generated for option in each.question.options if not option.correct]
    assert not [text for text in (*wrong, *(each.question.stem for each in generated)) if "studying" in text]


def test_a_number_stands_among_numbers_and_a_city_among_cities():
    cards = [
        *((f"How many legs has {animal}?", legs) for animal, legs in LEGS),
        *((f"What is the capital of {land}?", city) for land, city in CAPITALS),
        ("Is a whale a fish?", "No"),
    ]
    generated = generate(cards)
    assert len(generated) == len(LEGS) + len(CAPITALS)
    for each in generated:
        texts = {option.text for option in each.question.options}
        assert each.form == "question_to_answer"
        assert texts <= {city for _, city in CAPITALS} or texts <= {legs for _, legs in LEGS}
    assert {"How many legs has a dog?", "How many legs has a cow?"} not in offered_together(cards)


def test_advantages_that_may_be_true_of_each_other_give_no_question():
    cards = [
        ("What are the advantages of wind power?", "It gives off no smoke while running."),
        ("What are the advantages of solar power?", "It needs no fuel to be bought."),
        ("What are the advantages of tidal power?", "It will never run out over time."),
        ("What are the advantages of wave power?", "It lessens the need for imports."),
    ]
    assert generate(cards) == []


def test_guessing_by_length_or_position_scores_about_a_quarter():
    rng = Random(3)
    words = ["".join(rng.choices("bcdfghklmnp", k=rng.randint(4, 9))) for _ in range(900)]
    cards = [(word, " ".join(rng.sample(words[300:], rng.randint(5, 16)))) for word in words[:300]]
    questions = [each.question for each in generate(cards) if each.form == "term_to_definition"]
    guessers = [
        lambda options: max(options, key=lambda option: len(option.text)),
        lambda options: min(options, key=lambda option: len(option.text)),
        lambda options: options[0],
    ]
    assert len(questions) > 250
    for guess in guessers:
        assert sum(guess(each.options).correct for each in questions) / len(questions) == pytest.approx(
            0.25, abs=0.05
        )


def test_the_same_seed_gives_the_same_questions_whatever_the_hash_seed():
    script = f"import runpy; n = runpy.run_path({__file__!r}); print(n['generate'](n['EARTH'], n['SPANISH']))"
    outputs = {
        subprocess.check_output(
            [sys.executable, "-X", "utf8", "-c", script], env={**os.environ, "PYTHONHASHSEED": seed}
        )
        for seed in ("1", "2")
    }
    assert len(outputs) == 1


PIECES = [
    *"*_`$#()\n•:.?- ",
    "What is ",
    "How many ",
    "ice",
    "Sand ",
    "the ",
    "aka ",
    "12",
    "```",
    "é",
    " is ",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.tuples(TEXTS, TEXTS), max_size=12), st.sampled_from([EARTH, SPANISH]))
def test_any_cards_give_only_well_formed_questions(cards, sound):
    for each in generate([*sound, *cards]):
        assert len({option.text for option in each.question.options if option.text.strip()}) == 4
        assert key(each.question)
        assert 0 < len(each.subject) <= 200
        assert each.concept_id not in each.option_concept_ids
