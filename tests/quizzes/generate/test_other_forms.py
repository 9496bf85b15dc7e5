from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.made_up_notes import glossary
from quizzes.kinds import from_json
from quizzes.notes.read import read_notes
from tests.support.generating import asked, other_questions, outcome

LANDFORMS = {
    "Glacier": "A slow river of ice fed by packed snow.",
    "Delta": "A fan of silt dropped where a stream meets the sea.",
    "Geyser": "A hot spring that throws up steam at intervals.",
    "Dune": "A ridge of loose sand piled up by the wind.",
    "Fjord": "A deep narrow inlet between steep coastal cliffs. Also spelled fiord.",
    "Atoll": "A ring of coral that encloses a shallow lagoon.",
    "Mesa": "A flat-topped hill standing alone in dry country.",
    "Moraine": "A bank of rubble left behind by melting ice.",
}
WORDS = {
    "perro": "dog",
    "can": "dog",
    "llave": "key, spanner",
    "lluvia": "rain",
    "mesa": "table",
    "sol": "sun",
}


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


def test_a_cards_own_gaps_are_kept():
    (question,) = asked({"Bile is made in the _____ and kept in the _____.": "liver; gall bladder"}, "cloze")
    assert question.stem.replace("\\", "") == "Bile is made in the _____ and kept in the _____."
    assert [gap.answers[0] for gap in question.gaps] == ["liver", "gall bladder"]


def test_a_gap_that_cannot_be_typed_is_filled_in():
    (question,) = asked({"A circle of _____ r has the area _____.": r"radius; $\pi r^2$"}, "cloze")
    assert question.stem == r"A circle of _____ r has the area $\pi r^2$."


@pytest.mark.parametrize(
    ("front", "back", "left", "right", "wrong"),
    [
        (
            "Why is a valley floor stony?",
            "A retreating ice sheet leaves a moraine across it.",
            "a(n) _____",
            "moraine",
            None,
        ),
        (
            "Why do ears pop on a climb?",
            "Air pressure decreases as the path gains height.",
            "pressure _____",
            "decreases",
            "increases",
        ),
        (
            "Why is the leap day needed?",
            "A year outlasts its 365 whole days by some hours.",
            "its _____ whole",
            "365",
            "366",
        ),
    ],
)
def test_the_telling_word_of_an_explanation_is_blanked(front, back, left, right, wrong):
    (question,) = asked(LANDFORMS | {front: back}, "cloze", front)
    assert front in question.stem
    assert left in question.stem
    assert outcome(question.gaps[0], right) == "right"
    assert outcome(question.gaps[0], wrong or "dune") == ("wrong" if wrong else "waits")


def test_the_code_that_an_answer_names_is_blanked():
    back = "The shell searches each folder listed in `PATH` from left to right."
    (question,) = asked(LANDFORMS | {"Why does a command run without its folder?": back}, "cloze")
    assert "listed in _____ from" in question.stem
    assert outcome(question.gaps[0], "PATH") == "right"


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
