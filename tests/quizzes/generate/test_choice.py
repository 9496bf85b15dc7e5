import os
import subprocess
import sys
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizzes.generate.concepts import Concept
from quizzes.kinds.values import Source
from quizzes.notes.terms import aliases_of
from tests.support.generating import choice_questions

EARTH = [
    ("Glacier", "A slow river of ice fed by packed snow."),
    ("Delta", "A fan of silt dropped where a stream meets the sea."),
    ("Geyser", "A hot spring that throws up steam at intervals."),
    ("Dune", "A ridge of loose sand piled up by the wind."),
    ("Fjord", "A deep narrow inlet between steep coastal cliffs."),
    ("Atoll", "A ring of coral that encloses a shallow lagoon."),
    ("Mesa", "A flat-topped hill standing alone in dry country."),
]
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


def concepts(*files):
    cards = [(f"notes{number}.txt", *card) for number, file in enumerate(files) for card in file]
    return [
        Concept(line, front, back, "Topic", Source(file, line), aliases_of(front, back))
        for line, (file, front, back) in enumerate(cards, 1)
    ]


def generate(*files, seed=0, only=None):
    return choice_questions(concepts(*files), seed, only)


def about(front, form, *files):
    (wanted,) = (each.id for each in concepts(*files) if each.front == front)
    (found,) = (each.question for each in generate(*files, only={wanted}) if each.form == form)
    return found


def key(question):
    (text,) = (option.text for option in question.options if option.correct)
    return text


def offered_together(*files):
    """Every pair of fronts that meet as a key and a wrong option, over several draws."""
    fronts = {each.id: each.front for each in concepts(*files)}
    return {
        frozenset({fronts[each.concept_id], fronts[other]})
        for seed in range(8)
        for each in generate(*files, seed=seed)
        for other in each.option_concept_ids
    }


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


@pytest.mark.parametrize(
    "back",
    [
        "A moraine is a bank of rubble left behind by moving ice.",
        "Also called till ridge, this is a bank of rubble left behind by moving ice.",
        "A bank of rubble left behind by moving ice. Moraines can dam lakes.",
        "• A bank of rubble left behind by moving ice",
        "A bank of rubble left behind by moving ice It can dam a lake • Often crescent-shaped",
        "A bank of rubble left behind by\nmoving ice.",
        "A bank of rubble left behind by moving ice (Hale and Ito 2004).",
        "A bank of rubble left behind by moving ice is called a moraine.",
        "A moraine, often written M, is a bank of rubble left behind by moving ice.",
        "In geology, a moraine is a bank of rubble left behind by moving ice.",
        "See the field guide.\nA moraine is a bank of rubble left behind by moving ice.",
        "Defined as a bank of rubble left behind by moving ice.",
        "Glacial dump – a bank of rubble left behind by moving ice.",
        "A bank of **rubble** left behind by moving ice (e.g. in the Alps).",
    ],
)
def test_a_back_is_cut_to_its_defining_statement(back):
    question = about("Moraine", "term_to_definition", [*EARTH, ("Moraine", back)])
    assert key(question) == "A bank of rubble left behind by moving ice"


def test_the_explanation_keeps_what_the_option_left_out():
    cards = [*EARTH, ("Moraine", "A bank of rubble left behind by moving ice. It can dam a lake.")]
    assert "It can dam a lake." in about("Moraine", "term_to_definition", cards).about.explanation


def test_a_definition_that_names_its_term_is_masked_in_a_stem_and_is_never_an_option():
    cards = [*EARTH, ("Weathering", "The slow crumbling of exposed stone as it is weathered by frost.")]
    assert about("Weathering", "definition_to_term", cards).stem.endswith("as it is _____ by frost.")
    options = [option.text for each in generate(cards) for option in each.question.options]
    assert not [text for text in options if "crumbling" in text]


@pytest.mark.parametrize(
    "card",
    [
        ("Salinity", "0 with freshly melted snow in spring"),
        ("Albedo", "Values between 0 and 1 for any surface"),
        ("Gradient", "h is measured in metres above the sea"),
        ("Sonar mapping", '"Challenger" ship was sent across the ocean'),
        ("Soil depth", "If the slope is steep we lose topsoil in storms"),
        ("Seismograph", "Early prototypes were tested"),
        ("Firn", "Stands for last year's packed snow"),
        ("Hydrology", "A broad topic and one with many books"),
        ("Relief", "How far is the summit above the valley floor?"),
        ("Clinometer", "Used to compare two slopes"),
        ("Echo sounder", "Allowed a ship to chart deep trenches"),
        ("Our field trip", "- We walk along the shore at low tide\n- You will need stout boots"),
        ("Longshore drift", "Wind makes waves. They strike at an angle. This leads to longshore drift."),
        ("Core length", "we could drill down to nine"),
        ("Trenching", "Field survey\nLong ditch with many layers"),
    ],
)
def test_a_remark_that_defines_nothing_is_neither_a_key_nor_an_option(card):
    cards = [*EARTH, card]
    assert not [each for each in generate(cards) if len(cards) in (each.concept_id, *each.option_concept_ids)]


def test_a_back_of_two_words_is_asked_only_in_a_short_glossary():
    terse = ("Magma", "molten basalt")
    more = [(f"Zone {letter}", f"The belt of seabed charted on sheet {letter}.") for letter in "BCDEFG"]
    assert generate([terse, *EARTH[:5]], only={1})
    assert not generate([terse, *EARTH, *more], only={1})


def test_a_law_may_be_worded_as_a_condition():
    law = ("Steno's law", "If beds lie undisturbed, the lowest is the oldest")
    assert law[1] in about(law[0], "definition_to_term", [*EARTH, law]).stem


def test_a_later_definition_stands_in_for_an_opening_remark():
    cards = [*EARTH, ("Albedo", "Ranges from 0 to 1\nThe fraction of sunlight that a surface reflects")]
    assert key(about("Albedo", "term_to_definition", cards)).startswith("The fraction of sunlight")


@pytest.mark.parametrize(
    "back",
    [
        "Light Imaging Detection And Ranging (LIDAR) survey\nA way of mapping ground with laser pulses",
        "Light Imaging, Detection and Ranging, a way of mapping ground with laser pulses",
        "Short for light imaging detection and ranging: a way of mapping ground with laser pulses",
    ],
)
def test_an_abbreviation_is_not_spelt_out_in_its_own_definition(back):
    stem = about("LIDAR", "definition_to_term", [*EARTH, ("LIDAR", back)]).stem
    assert stem.endswith("\nA way of mapping ground with laser pulses.")


def test_an_abbreviation_spelt_out_in_mid_sentence_gives_no_question():
    cards = [*EARTH, ("GPS", "Satellites of the global positioning system that fix where you stand")]
    assert generate(cards, only={len(cards)}) == []


def test_a_definition_with_a_word_of_its_term_is_asked_only_with_that_word_blanked():
    cards = [*EARTH, ("Hanging valley", "A side trough left hanging high above the main glacial floor.")]
    (only,) = generate(cards, only={len(cards)})
    assert only.question.stem.endswith("A side trough left _____ high above the main glacial floor.")


def test_a_description_never_opens_with_a_blank():
    cards = [*EARTH, ("Storm beach", "A beach of boulders thrown far above the usual tides.")]
    assert not [each for each in generate(cards) if "A _____" in each.question.stem]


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


def test_a_definition_in_title_case_is_written_like_the_other_options():
    cards = [*EARTH, ("Spit", "Narrow Coastal Sand Ridge")]
    assert about("Spit", "definition_to_term", cards).stem.endswith("Narrow coastal sand ridge.")


def test_a_term_inside_code_cannot_be_masked_so_it_gives_no_question():
    cards = [*EARTH, ("`grep`", "The program, run as `grep -r`, that finds matching lines.")]
    assert generate(cards, only={len(cards)}) == []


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
