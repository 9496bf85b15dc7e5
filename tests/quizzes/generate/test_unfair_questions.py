from random import Random

import pytest

from quizzes.generate import gate
from quizzes.generate.asks import stem_of
from quizzes.generate.questions import questions
from quizzes.generate.slips import is_misworded
from quizzes.library.course import by_term
from tests.support.cards import LEARNING, PLANTS
from tests.support.generating import concepts_of, forms_of

WALLS = "Why do old walls crumble?"


def gap_of(front, back):
    made = forms_of((front, back)).get("cloze")
    return made and made.question.gaps[0].answers[0]


@pytest.mark.parametrize(
    ("front", "fair", "unfair", "word"),
    [
        (WALLS, "Damp bricks fail after 40 hard winters.", "Damp bricks fail after about 40 winters.", "40"),
        (
            WALLS,
            "Damp bricks lose strength through efflorescence.",
            "Damp bricks > 9 m lose strength through efflorescence.",
            "efflorescence",
        ),
        (
            WALLS,
            "Damp bricks lose strength through efflorescence.",
            "Damp bricks lose strength through sub efflorescence.",
            "efflorescence",
        ),
        (
            WALLS,
            "Damp mortar gives way under its instability.",
            "Damp mortar gives way under its instability (lost stability).",
            "instability",
        ),
        (
            "What are some problems of old walls?",
            "Damp bricks lose strength through efflorescence.",
            "Damp bricks, loose stones, efflorescence.",
            "efflorescence",
        ),
    ],
)
def test_a_gap_is_made_only_where_the_sentence_leads_to_it_without_telling_it(front, fair, unfair, word):
    assert gap_of(front, fair) == word
    assert gap_of(front, unfair) != word


def test_a_card_with_another_question_gets_no_made_up_gap():
    asked = forms_of(("Millrace", "A channel that carries the stream 40 paces to a mill."), PLANTS)
    assert "definition_to_term" in asked
    assert "cloze" not in asked


def test_a_key_may_not_be_alone_in_sharing_the_stems_alternatives():
    clue = "tired (of a man/woman)"
    assert not gate.hides_the_key(clue, ["cansado/a", "la cuenta", "el camarero"], [], frozenset())
    assert gate.hides_the_key(clue, ["cansado/a", "la cuenta", "contento/a"], [], frozenset())


def test_a_verb_joined_to_a_phrase_without_one_is_a_slip():
    assert is_misworded("The top layer of a soil and is dark.")
    assert not is_misworded("The top layer of a soil holds roots and is dark.")


def test_a_question_may_say_in_brackets_what_it_points_to():
    assert stem_of("Why do these two metals (tin, lead) melt early?", answered_by_code=False)
    assert not stem_of("Why do these two metals melt early?", answered_by_code=False)


@pytest.mark.parametrize("seed", range(3))
def test_spare_cards_on_a_term_of_the_course_give_distinct_and_rightly_keyed_claims(seed):
    cards = [*LEARNING, *(("Early stopping", f"Saves {each}") for each in ("time", "money", "power", "work"))]
    concepts = concepts_of(cards)
    made = [each.question for each in questions(concepts, Random(seed)) if each.form == "checked_true_false"]
    assert len({each.stem for each in made}) == len(made) > 0
    for question in made:
        is_true = by_term()["Early stopping"].definition in question.stem
        assert [option.correct for option in question.options] == [is_true, not is_true]
