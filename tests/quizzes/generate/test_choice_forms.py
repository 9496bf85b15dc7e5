import pytest

from quizzes.generate.statement.answers import code_named_in, without_the_question
from tests.support.cards import LEARNING, PLANTS
from tests.support.generating import (
    choices_from,
    right_option,
)

BAKING = [
    "Weigh the flour",
    "Knead the dough",
    "Let it rise",
    "Shape the loaf",
    "Heat the oven",
    "Bake until brown",
]


def test_a_limitation_is_turned_round_to_ask_for_its_term():
    card = (
        "What are the drawbacks of a wind turbine?",
        "The blades stand idle in calm air\nSpinning blades kill migrating birds",
    )
    (asked,) = choices_from([*PLANTS, card], only={len(PLANTS)})
    assert asked.question.stem == (
        "Which one is best known for these limitations?\n\n"
        "- The blades stand idle in calm air\n- Spinning blades kill migrating birds"
    )
    assert (right_option(asked).text, right_option(asked).source.line) == ("Wind turbine", len(PLANTS))
    assert {option.text for option in asked.question.options} < {term for term, _ in PLANTS}


def test_an_advantage_that_many_share_is_not_turned_round():
    card = ("What are the advantages of a wind turbine?", "It is cheap to run.")
    assert choices_from([*PLANTS, card], only={len(PLANTS)}) == []


def test_a_step_is_asked_for_by_its_neighbour_however_the_cards_are_ordered():
    cards = sorted(
        (f"Baking, step {number}: {title}", "Take care.") for number, title in enumerate(BAKING, 1)
    )[::-1]
    keys = {each.question.stem: right_option(each).text for each in choices_from(cards)}
    assert keys["Baking: which step comes directly after “Let it rise”?"] == "Shape the loaf"
    assert keys["Baking: which step comes directly before “Knead the dough”?"] == "Weigh the flour"


def test_steps_with_a_number_used_twice_give_no_question():
    cards = [
        (f"Baking, step {min(number, 5)}: {title}", "Take care.") for number, title in enumerate(BAKING, 1)
    ]
    assert choices_from(cards) == []


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("Why does bread rise?", "Bread rises because yeast gives off gas", "because yeast gives off gas"),
        ("When is a loaf done?", "A loaf is done when its base sounds hollow", "when its base sounds hollow"),
        (
            "Why does bread rise?",
            "Yeast makes gas when it feeds on sugar",
            "Yeast makes gas when it feeds on sugar",
        ),
    ],
)
def test_an_answer_loses_only_what_repeats_its_question(question, answer, expected):
    assert without_the_question(answer, question) == expected


@pytest.mark.parametrize(
    ("answer", "expected"),
    [("Use the `sort` command.", "`sort`"), ("With `sort`:", "`sort`"), ("Use `sort` and then `uniq`.", "")],
)
def test_an_answer_that_only_names_code_is_that_code(answer, expected):
    assert code_named_in(answer, "How do you order lines?") == expected


def test_spares_are_further_wrong_options_written_like_the_others():
    generated = choices_from(PLANTS)
    assert sum(len(each.spares) for each in generated) > 2 * len(generated)
    for each in generated:
        assert len(each.spares) <= 3
        ids = [each.concept_id, *each.option_concept_ids, *(id_ for id_, _ in each.spares)]
        assert len(set(ids)) == len(ids)
        for id_, spare in each.spares:
            term, definition = PLANTS[id_]
            assert spare.text == (term if each.form == "definition_to_term" else definition[:-1])
            assert (spare.correct, spare.source.line, term in spare.feedback) == (False, id_, True)


def offered_for(front, *, use_library):
    wanted = [term for term, _ in LEARNING].index(front)
    generated = choices_from(LEARNING, only={wanted}, use_library=use_library)
    return {LEARNING[id_][0] for each in generated for id_ in (*each.option_concept_ids, *dict(each.spares))}


def test_the_built_in_course_keeps_out_a_synonym_that_the_notes_never_link():
    assert "Sensitivity" in offered_for("Recall", use_library=False)
    assert offered_for("Recall", use_library=True)
    assert "Sensitivity" not in offered_for("Recall", use_library=True)


def test_a_concept_is_asked_beside_one_that_it_is_confused_with():
    generated = choices_from(LEARNING, only={0})
    assert generated
    for each in generated:
        assert any("Underfitting" in option.feedback for option in each.question.options)
