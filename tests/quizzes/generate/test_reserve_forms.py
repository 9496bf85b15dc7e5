import pytest

from quizzes.generate import meaning
from quizzes.library.course import by_term
from tests.support.cards import LEARNING, PLANTS
from tests.support.generating import choices_from, right_option


def asked_of(card, others, **settings):
    return choices_from([*others, card], only={len(others)}, **settings)


def texts(generated):
    return {option.text for option in generated.question.options}


def test_a_back_of_labelled_parts_asks_for_one_of_them():
    parts = {
        "Sepal": "Guards the bud before it opens",
        "Petal": "Draws insects with bright colour",
        "Anther": "Makes and sheds the pollen grains",
        "Ovary": "Holds the ovules until they ripen",
    }
    back = "\n".join(f"{name}: {job}" for name, job in parts.items())
    (asked,) = asked_of(("Parts of a flower", back), PLANTS)
    assert texts(asked) == set(parts)
    assert parts[right_option(asked).text] in asked.question.stem
    assert asked.option_concept_ids == ()


def test_headings_of_remarks_are_no_parts():
    back = "Goal: keep the lights on all night\nExample: a hospital in a storm\nWarning: never run it indoors"
    assert asked_of(("Using a standby supply", back), PLANTS) == []


def test_three_cards_give_questions_of_three_options():
    generated = choices_from(PLANTS[:3])
    assert [len(each.question.options) for each in generated] == [3, 3, 3]
    assert [right_option(each).source.line for each in generated] == [0, 1, 2]


def test_three_open_answers_give_none():
    cards = [
        ("When does bread rise?", "When yeast gives off gas in the dough"),
        ("When does iron rust?", "When damp air reaches the bare metal"),
        ("When does dew form?", "When grass cools on a clear night"),
    ]
    assert choices_from(cards) == []


@pytest.mark.parametrize(
    "back", ["Helps with overfitting of a machine learning model", "Loss + penalty on w1"]
)
def test_the_course_defines_a_term_that_its_card_does_not(back):
    (asked,) = asked_of(("Early stopping", back), LEARNING)
    known = by_term()["Early stopping"]
    assert right_option(asked).text == known.definition.removesuffix(".")
    assert right_option(asked).source == known.source
    assert "built-in course" in right_option(asked).feedback
    assert known.explanation in asked.question.about.explanation


def test_without_the_course_such_a_card_gives_none():
    assert asked_of(("Early stopping", "Helps with overfitting"), LEARNING, use_library=False) == []


def test_a_namesake_from_another_subject_is_not_given_the_courses_definition():
    assert asked_of(("Early stopping", "Helps with wear on the blades"), PLANTS) == []


def test_two_cards_on_one_concept_are_asked_in_different_directions():
    cards = [*LEARNING, ("Early stopping", "Helps with overfitting"), ("Early stopping", "Easy to apply")]
    generated = choices_from(cards, only={len(cards) - 2, len(cards) - 1})
    assert [each.form for each in generated] == ["checked_definition", "checked_term"]


def test_a_concept_that_answers_a_question_is_offered_among_its_confusables():
    if problem := meaning.problem():
        pytest.skip(problem)
    card = ("Which task predicts the price of a house as a number?", "Regression")
    (asked,) = asked_of(card, LEARNING)
    assert (asked.question.stem, right_option(asked).text) == card
    assert all(text in {each.name for each in by_term().values()} for text in texts(asked))
