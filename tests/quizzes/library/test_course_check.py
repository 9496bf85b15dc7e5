import subprocess
import sys
from random import Random

import pytest

from quizzes.library.check import with_course_flags
from quizzes.library.course import concepts
from quizzes.library.recognise import known_concept, named
from quizzes.notes.cards import Card, Flag

LECTURE = {
    "Overfitting": "The model learns noise in its training data, so scores well there but badly on new data.",
    "Underfitting": "The model is too simple to capture the pattern, and scores badly even in training.",
    "Lasso regression": "Penalises the absolute values of the coefficients, which sets some to exactly zero.",
    "Ridge regression": "Penalises the squared coefficients, which shrinks them all smoothly.",
    "Random forest": "Many decision trees, each grown on a bootstrap sample with random features.",
    "Gradient descent": "Repeatedly moves the parameters a small step against the slope of the loss.",
}
OTHER_SUBJECTS = {
    "Bias": "A habit of thought that skews a person's decisions and hampers problem solving.",
    "Precision": "How close repeated titrations of one sample are to each other.",
    "Accuracy": "How close a measured value is to the accepted one.",
    "Recall": "Bringing a memory to mind without any cue.",
    "Neuron": "A nerve cell that receives signals and passes them on.",
    "Entropy": "A measure of the disorder of a system.",
    "Transformer": "A device that changes the voltage of an alternating current.",
    "Regression": "A defence in which a person returns to an earlier stage of development.",
    "Transfer learning": "A pupil's use in one lesson of a skill from another.",
    "NPV": "The present value of future cash flows, less the investment.",
}


def messages(notes):
    cards = [Card(front, back, "week.txt", line) for line, (front, back) in enumerate(notes.items(), 1)]
    return {card.front: flag.message for card in with_course_flags(cards) for flag in card.flags}


@pytest.fixture(params=["as installed", "off"])
def _with_and_without_the_model(request, monkeypatch):
    if request.param == "off":
        monkeypatch.setenv("QUIZSITE_MODEL", "off")


@pytest.mark.parametrize(
    ("front", "back", "quoted"),
    [
        ("Precision", "TP / (TP + FN)", "TP / (TP + FN)"),
        ("What is sensitivity?", "It is worked out as TP/(TP+FP).", "TP/(TP+FP)"),
        ("Recall", "Recall = TP / TP + FN", "TP / TP + FN"),
        ("Recall", "R = TP / FN", "TP / FN"),
        ("Specificity", "(True Negatives)/(All Positive cases)", "(True Negatives)/(All Positive cases)"),
        ("Miss rate", "FN/(FN + TP)) or (False Positives)/(actual positives)", "(False Positives)/(actual"),
        ("Precision", r"$\frac{\text{TP}}{\text{TP} + \text{TN}}$", "TP + TN"),
        ("F1 score", "F1 = (precision × recall) / (precision + recall)", "(precision * recall)"),
        ("False positive rate", "1 − sensitivity", "sensitivity"),
        ("Accuracy", "True positives divided by all cases.", "True positives / all cases"),
    ],
)
def test_a_formula_with_other_values_blocks_its_card(front, back, quoted):
    assert quoted in messages({front: back})[front]


@pytest.mark.parametrize(
    ("front", "back"),
    [
        ("Precision", "TP / (FP + TP)"),
        ("Precision", "100 x TP / (TP + FP)"),
        ("Precision", "TP / (TP + FP) × 100%"),
        ("Precision", "(True Positives)/(True Positives + False Positives))"),
        ("Precision", "True positives / all positives"),
        ("Precision", "Number of true positives / total number of positive predictions"),
        ("Precision", "TP/(TP+FP) (PPV), such as 8/(8+2)"),
        ("Precision", "Unlike recall, which is TP/(TP+FN), it is TP/(TP+FP)."),
        ("Precision", "TP/(TP+FP). Its complement is FP/(TP+FP)."),
        ("Precision", "The correct share of predicted positives. FDR = FP/(TP+FP)"),
        ("Recall", "Sensitivity/TPR: the share of actual positives found; see the precision/recall curve."),
        ("Recall", "1 - miss rate"),
        ("Recall", "True positives / true positives and false negatives"),
        ("Specificity", "TN/(TN+FP). A ROC curve plots 1 - specificity."),
        ("Accuracy", "The sum of TP and TN / total"),
        ("Accuracy", "(TP + TN) / (P + N)"),
        ("F1 score", "2TP / (2TP + FP + FN)"),
        ("F1 score", "2[(Precision)(Recall)] / [Precision + Recall], where Recall = TP/(TP+FN)"),
        ("F1 score", "2 Precision Recall / (Precision + Recall)"),
        ("F1 score", r"$F_1 = \frac{2}{\frac{1}{precision} + \frac{1}{recall}}$"),
    ],
)
def test_a_right_or_doubtful_formula_passes(front, back):
    assert messages({front: back}) == {}


def test_no_jumble_of_signs_breaks_the_check():
    rng = Random(5)
    pieces = ["TP", "FN", "recall", "all cases", "0", "9", "1e999", r"\frac", "or", *"()[]{}/+-*^=%$ \n"]
    for _ in range(300):
        card = Card("Precision", " ".join(rng.choices(pieces, k=rng.randrange(14))), "week.txt", 1)
        assert with_course_flags([card])[0].back == card.back


def test_the_flag_blocks_and_is_added_to_the_others():
    earlier = Flag("typo", False, "Check the spelling.")
    (card,) = with_course_flags([Card("Recall", "TP / (TP + FP)", "week.txt", 1, flags=(earlier,))])
    assert [(flag.kind, flag.blocks) for flag in card.flags] == [
        ("typo", False),
        ("contradicts_course", True),
    ]
    assert "TP / (TP + FN)" in card.flags[1].message


@pytest.mark.usefixtures("_with_and_without_the_model")
class TestDefinitions:
    def test_right_notes_pass(self):
        assert messages(LECTURE) == {}

    def test_swapped_backs_block_both_cards_and_say_why(self):
        lasso, ridge = "Lasso regression", "Ridge regression"
        found = messages(LECTURE | {lasso: LECTURE[ridge], ridge: LECTURE[lasso]})
        assert found.keys() == {lasso, ridge}
        assert "fits “Ridge” better than “Lasso”" in found[lasso]

    def test_one_card_alone_can_be_blocked(self):
        back = "An ensemble whose members are trained one after another, each correcting the errors so far."
        assert "fits “Boosting” better" in messages({"Bagging": back})["Bagging"]

    def test_a_back_that_gives_another_concepts_name_is_blocked(self):
        back = "Also called specificity. A measure of a classifier on the actual negative cases."
        assert "fits “Specificity” better" in messages(LECTURE | {"Recall": back})["Recall"]

    def test_a_definition_may_mention_a_neighbour(self):
        assert messages(LECTURE | {"Elastic net": "A blend of the ridge and lasso penalties."}) == {}

    def test_words_from_other_subjects_pass_even_when_swapped(self):
        assert messages(OTHER_SUBJECTS) == {}
        swapped = {"Precision": OTHER_SUBJECTS["Accuracy"], "Accuracy": OTHER_SUBJECTS["Precision"]}
        assert messages(OTHER_SUBJECTS | swapped) == {}


def test_the_course_passes_its_own_check():
    assert messages({concept.term: concept.definition for concept in concepts()}) == {}


@pytest.mark.parametrize(("front", "back"), OTHER_SUBJECTS.items())
def test_a_word_from_another_subject_is_named_but_not_known(front, back):
    assert named(front, ())
    assert known_concept(front, back, ()) is None


@pytest.mark.parametrize(
    ("front", "aliases", "term"),
    [
        ("What are decision trees?", (), "Decision tree"),
        ("k nearest neighbors", (), "K-nearest neighbours"),
        ("Naïve Bayes", (), "Naive Bayes"),
        ("ML logistic regression", (), "Logistic regression"),
        ("The elbow method", (), "Elbow method"),
        ("Bagging technique", (), "Bagging"),
        ("Catch rate", ("TPR",), "Recall"),
        ("Labelling", (), "Labelling"),
        ("Why does overfitting happen?", (), None),
        ("Osmosis", (), None),
    ],
)
def test_a_front_is_named_however_it_is_spelt(front, aliases, term):
    assert getattr(named(front, aliases), "term", None) == term


def test_the_back_says_which_sense_is_meant():
    assert (
        known_concept("Bias", "A constant added to a neuron's weighted sum.", ()).term == "Bias (of a neuron)"
    )
    back = "Systematic error from a model's assumptions being too simple, which leads to underfitting."
    assert known_concept("Bias", back, ()).term == "Bias (of a model)"


def test_questions_and_recognition_never_load_the_model():
    script = (
        "import random, sys\n"
        "from quizzes.library import course, questions, recognise\n"
        "list(questions.questions_of(course.topics()[0], random.Random(1)))\n"
        "recognise.known_concept('Recall', 'The share of positives found.', ())\n"
        "sys.exit('onnxruntime' in sys.modules or 'huggingface_hub' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
