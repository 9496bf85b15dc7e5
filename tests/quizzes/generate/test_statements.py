import pytest

from tests.quizzes.generate.choosing import about, generate, key
from tests.support.cards import EARTH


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


def test_a_definition_in_title_case_is_written_like_the_other_options():
    cards = [*EARTH, ("Spit", "Narrow Coastal Sand Ridge")]
    assert about("Spit", "definition_to_term", cards).stem.endswith("Narrow coastal sand ridge.")


def test_a_term_inside_code_cannot_be_masked_so_it_gives_no_question():
    cards = [*EARTH, ("`grep`", "The program, run as `grep -r`, that finds matching lines.")]
    assert generate(cards, only={len(cards)}) == []
