import re
from collections import Counter
from functools import cache
from itertools import combinations, pairwise
from random import Random

import pytest

from quizzes.generate.audit import audit
from quizzes.generate.concepts import Concept
from quizzes.generate.questions import questions
from quizzes.kinds import from_json
from quizzes.kinds.values import Source
from quizzes.library.course import by_term, concepts, topics
from quizzes.library.kin import ancestors, are_kin
from quizzes.library.questions import questions_of

BOTH_DIRECTIONS = ("term_to_definition", "definition_to_term")


@cache
def whole_course(seed=1):
    rng = Random(seed)
    return [each for topic in topics() for each in questions_of(topic, rng)]


def of_form(*forms):
    found = [each for each in whole_course() if each.form in forms]
    assert found
    return found


def asked(form, term):
    return next(each for each in of_form(form) if concepts()[each.concept_id].term == term)


@pytest.mark.parametrize("seed", [1, 2])
def test_guessers_score_at_chance_on_800_multiple_choice_questions(seed):
    report = audit([each.question for each in whole_course(seed)])
    assert report["multiple_choice"] >= 800
    assert [each for each in report["guessers"] if abs(each["score"] - 0.25) > 0.05] == []


def test_a_seed_gives_the_same_questions():
    assert list(questions_of(topics()[0], Random(3))) == list(questions_of(topics()[0], Random(3)))


def test_every_question_survives_its_json_form():
    assert all(from_json(each.question.to_json()) == each.question for each in whole_course())


def test_every_concept_is_asked_in_both_directions():
    assert Counter(each.concept_id for each in of_form(*BOTH_DIRECTIONS)) == dict.fromkeys(
        range(len(concepts())), 2
    )


def test_no_wrong_option_or_spare_is_kin_to_the_key():
    for each in of_form(*BOTH_DIRECTIONS, "true_false"):
        offered = [*each.option_concept_ids, *(number for number, _ in each.spares)]
        assert len(set(offered)) == len(offered)
        assert not any(are_kin(concepts()[each.concept_id], concepts()[number]) for number in offered)


def test_feedback_says_what_a_wrong_option_is_and_how_it_differs():
    generated = asked("term_to_definition", "Precision")
    options = [*generated.question.options, *(option for _, option in generated.spares)]
    recall = next(option for option in options if option.text == by_term()["Recall"].definition)
    assert not recall.correct
    assert recall.feedback == f"That describes “Recall”. {by_term()['Precision'].confused_with['Recall']}"
    assert by_term()["Precision"].explanation in generated.question.about.explanation


def test_no_stem_names_its_key():
    for each in of_form("definition_to_term", "short"):
        name = concepts()[each.concept_id].name
        assert not re.search(rf"\b{re.escape(name)}\b", each.question.stem, re.IGNORECASE)


def test_a_statement_is_true_just_when_it_holds_its_own_definition_which_is_half_the_time():
    statements = of_form("true_false")
    truths = [each.question.options[0].correct for each in statements]
    assert truths == [concepts()[each.concept_id].definition in each.question.stem for each in statements]
    assert sum(truths) / len(truths) == pytest.approx(0.5, abs=0.025)


@pytest.mark.parametrize(
    ("term", "typed", "credit", "waits"),
    [
        ("Recall", "sensitivity", 1, False),
        ("Recall", "TPR", 1, False),
        ("Recall", "specificity", 0, False),
        ("Bias (of a model)", "bias", 1, False),
        ("Homoscedasticity", "homoscedasticty", 1, False),
        ("Homoscedasticity", "heteroscedasticity", 0, False),
        ("AdaBoost", "boosting", 0, True),
        ("Mean encoding", "mean", 0, True),
    ],
)
def test_a_typed_term_is_right_wrong_or_left_for_the_instructor(term, typed, credit, waits):
    mark = asked("short", term).question.accepted.mark(typed)
    assert (mark.credit, bool(mark.doubts)) == (credit, waits)


def test_every_name_of_a_concept_earns_full_credit():
    for each in of_form("short"):
        assert all(
            each.question.accepted.mark(name).credit == 1 for name in concepts()[each.concept_id].names
        )


def test_matching_pairs_definitions_with_terms_that_are_no_kin():
    for each in of_form("matching"):
        assert all(by_term()[term].definition == prompt for prompt, term in each.question.pairs)
        assert not any(are_kin(by_term()[a], by_term()[b]) for a, b in combinations(each.question.options, 2))
        assert len(each.also_covers) == len(each.question.pairs) - 1


def test_events_are_in_order_and_years_apart():
    years = {event.text: event.year for topic in topics() for event in topic.events}
    for each in of_form("timeline"):
        assert len(each.question.items) == 4
        assert all(years[later] - years[earlier] >= 5 for earlier, later in pairwise(each.question.items))


def test_select_all_keys_are_the_kinds_of_the_concept():
    for each in of_form("select_all"):
        broad = concepts()[each.concept_id]
        for option in each.question.options:
            assert (
                broad in ancestors(by_term()[option.text])
                if option.correct
                else option.text in broad.not_kinds
            )


def test_a_card_and_the_course_share_a_subject():
    terms = ("Precision", "Recall", "Specificity", "Accuracy", "False positive rate", "Prevalence")
    cards = [
        Concept(number, term.lower(), by_term()[term].definition, "Measures", Source("week.txt", number))
        for number, term in enumerate(terms)
    ]
    made = list(questions(cards, Random(1)))
    assert made
    assert all(each.subject == asked("true_false", terms[each.concept_id]).subject for each in made)
