import re
from collections import Counter

import pytest

from quizzes.calculations.catalogue import CALCULATIONS
from quizzes.library.course import by_term, concepts, topics
from quizzes.library.kin import ancestors, are_kin, confusables, narrower
from quizzes.library.quantities import values_of
from quizzes.markup import to_html


def test_terms_and_topics_are_unique():
    names = Counter([each.term.casefold() for each in concepts()] + [topic.id + "/" for topic in topics()])
    assert [name for name, count in names.items() if count > 1] == []


def test_every_reference_names_a_concept():
    named = {t for c in concepts() for t in (*c.confused_with, *c.broader, *c.overlaps, *c.not_kinds)}
    named |= {question.about.concept for topic in topics() for question in topic.questions}
    named |= {sequence.concept for topic in topics() for sequence in topic.sequences}
    assert named - by_term().keys() == set()


def test_every_listed_calculation_exists():
    assert {name for concept in concepts() for name in concept.calculations} - CALCULATIONS.keys() == set()


def test_no_definition_names_its_term():
    named = [
        (concept.term, name)
        for concept in concepts()
        for name in concept.names
        if re.search(rf"\b{re.escape(name)}s?\b", concept.definition, re.IGNORECASE)
    ]
    assert named == []


def test_every_concept_has_three_confusables_that_are_clearly_wrong():
    assert [concept.term for concept in concepts() if len(confusables(concept)) < 3] == []


def test_what_is_no_kind_of_a_concept_is_no_kin_of_it():
    listed = [(concept, by_term()[term]) for concept in concepts() for term in concept.not_kinds]
    assert listed
    assert [(a.term, b.term) for a, b in listed if are_kin(a, b)] == []


def test_formulas_agree_with_each_other():
    value = {concept.term: values_of(concept.formula)[0] for concept in concepts() if concept.formula}
    assert all(0 < each < 1 for each in value.values())
    assert value["Accuracy"] + value["Misclassification rate"] == 1
    assert value["Recall"] + value["False negative rate"] == 1
    assert value["Specificity"] + value["False positive rate"] == 1
    assert 2 / value["F1 score"] == 1 / value["Precision"] + 1 / value["Recall"]


def test_all_mathematics_renders():
    texts = [text for c in concepts() for text in (c.definition, c.explanation, *c.confused_with.values())]
    for topic in topics():
        for question in topic.questions:
            texts += [question.stem, *(text for o in question.options for text in (o.text, o.feedback))]
        for sequence in topic.sequences:
            texts += [sequence.stem, sequence.explanation, *sequence.steps]
    with_tex = [text for text in texts if re.search(r"(?<!\\)\$", text)]
    assert with_tex
    assert [text for text in with_tex if 2 * to_html(text).count("<math") != text.count("$")] == []


def test_there_are_300_applied_questions_with_feedback_on_all_four_options():
    questions = [question for topic in topics() for question in topic.questions]
    assert len(questions) >= 300
    assert all(topic.questions for topic in topics())
    assert [q.stem for q in questions if sum(bool(option.feedback) for option in q.options) != 4] == []


@pytest.mark.parametrize(
    ("one", "other", "kin"),
    [
        ("Boosting", "AdaBoost", True),
        ("Ensemble", "CatBoost", True),
        ("Weight decay", "Ridge", True),
        ("Bias (of a model)", "Bias (of a neuron)", True),
        ("Recall", "Recall", True),
        ("Precision", "Recall", False),
        ("Bagging", "Boosting", False),
    ],
)
def test_kinship_holds_both_ways(one, other, kin):
    a, b = by_term()[one], by_term()[other]
    assert (are_kin(a, b), are_kin(b, a)) == (kin, kin)


def test_narrower_concepts_are_found_at_any_depth():
    assert by_term()["K-means"] in narrower(by_term()["Machine learning"])
    assert by_term()["K-means"] not in ancestors(by_term()["Machine learning"])
