"""Faults that make an instructor edit a question or throw it out."""

from dataclasses import replace
from random import Random

import pytest

from quizzes.generate.questions import questions
from quizzes.generate.spelling import Spelling
from quizzes.generate.statement.shapes import code_sort
from tests.support.cards import EARTH, PLANTS
from tests.support.generating import concepts_in_files


def shown(*files):
    """Every stem, and every option of multiple choice."""
    made = [each.question for each in questions(concepts_in_files(*files), Random(0))]
    options = [option.text for each in made if each.kind == "choice" for option in each.options]
    return "\n".join([*(each.stem for each in made), *options])


@pytest.mark.parametrize(
    ("text", "is_a_slip"),
    [
        ("A wall of rock that is dificult to climb", True),
        ("A stream that runs intothe open sea", True),
        ("A colour that the neighbours recognised at once", False),
        ("The grey fibres of a mouldy tyre smell of sulphur", False),
        ("A ridge of graupel on the upper slope", False),
        ("A call to `dificult` in the main loop", False),
        ("Une certaine manière de motiver les étudiants", False),
    ],
)
def test_a_slip_is_told_from_a_rare_british_or_foreign_word(text, is_a_slip):
    assert Spelling([text]).has_a_slip(text) is is_a_slip


def test_a_word_that_the_notes_use_twice_is_their_own():
    text = "The logit of a small chance is negative"
    assert not Spelling([text, "Take the logit first"]).has_a_slip(text)


@pytest.mark.parametrize(("word", "is_shown"), [("difficult", True), ("dificult", False)])
def test_a_misspelt_definition_is_never_shown(word, is_shown):
    assert (word in shown([*EARTH, ("Crag", f"A steep wall of rock that is {word} to climb.")])) is is_shown


def test_a_blank_never_hides_a_noun_that_is_only_part_of_the_term():
    card = ("Salt marsh", "Low coastal ground, rich in salt, that the tide floods twice daily.")
    assert "in _____" not in shown([*EARTH, card])


def test_a_file_on_another_subject_gives_no_options():
    land = [*EARTH, ("Lagoon", "A shallow pool of sea water behind a reef.")]
    for each in questions(concepts_in_own_topics(land, PLANTS), Random(0)):
        if each.question.kind == "choice":
            assert len({option.source.file for option in each.question.options}) == 1


def concepts_in_own_topics(*files):
    return [replace(each, topic=each.source.file) for each in concepts_in_files(*files)]


def test_an_everyday_word_is_not_worth_a_gap():
    card = ("Why do hikers start early?", "They want to be home before the weather turns in the evening.")
    assert "hikers" not in shown([*EARTH, card])


def test_a_question_for_a_way_to_do_something_names_no_term():
    card = (
        "What is a possible way to cross a glacier?",
        "A rope team that probes for hidden cracks in the ice.",
    )
    assert "“possible way" not in shown([*EARTH, card])


def test_code_stands_only_among_code_of_its_sort():
    assert code_sort("`push()`") == code_sort("`assert!`")
    assert len(set(map(code_sort, ["`push()`", "`Option<T>`", "`let x = 1;`", "`*`"]))) == 4
