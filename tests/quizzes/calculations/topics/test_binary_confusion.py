import re
from fractions import Fraction
from itertools import islice
from random import Random

import numpy as np
import pytest
from sklearn import metrics
from sklearn.dummy import DummyClassifier

from quizzes.calculations.catalogue import CALCULATIONS
from quizzes.calculations.data.confusion import Confusion
from quizzes.calculations.topics.binary_confusion import null_error_rate, topic
from tests.quizzes.calculations.oracles import oracle_test

ACTUAL, PREDICTED = np.array([1, 0, 1, 0]), np.array([1, 1, 0, 0])


def scored_by(metric, **options):
    return lambda tp, fp, fn, tn: metric(ACTUAL, PREDICTED, sample_weight=[tp, fp, fn, tn], **options)


def error_of_the_majority_guess(counts, **cells):
    labels = np.repeat([1, 0], counts)
    return np.mean(DummyClassifier(strategy="most_frequent").fit(labels, labels).predict(labels) != labels)


test_keys_agree_with_the_oracle = oracle_test(
    topic,
    {
        "accuracy": scored_by(metrics.accuracy_score),
        "misclassification-rate": scored_by(metrics.zero_one_loss),
        "precision": scored_by(metrics.precision_score),
        "recall": scored_by(metrics.recall_score),
        "specificity": scored_by(metrics.recall_score, pos_label=0),
        "false-positive-rate": lambda **m: scored_by(metrics.confusion_matrix, normalize="true")(**m)[0, 1],
        "prevalence": lambda tp, fp, fn, tn: np.repeat(ACTUAL, [tp, fp, fn, tn]).mean(),
        "null-error-rate": error_of_the_majority_guess,
        "f1": scored_by(metrics.f1_score),
    },
)


def ask(id, matrix, level="medium"):
    return CALCULATIONS[id].ask(matrix, Random(0), "numeric", level)


def mark(question, typed):
    return question.mark(question.read(question.shown(), typed))


def test_105_of_165_in_the_majority_class_gives_a_null_error_rate_of_60_in_165():
    assert null_error_rate(Confusion(tp=90, fp=12, fn=15, tn=48)).value == Fraction(60, 165)


@pytest.mark.parametrize(("id", "key"), [("precision", "0.729"), ("recall", "0.756")])
def test_known_values_of_a_large_matrix(id, key):
    assert ask(id, Confusion(tp=4096, fp=1522, fn=1325, tn=53057), "hard").key_text == key


def test_recall_typed_for_precision_is_named():
    result = mark(ask("precision", Confusion(tp=20, fp=10, fn=5, tn=65)), "0.8")
    assert result.credit == 0
    assert result.feedback.startswith("That is recall")


def test_f1_from_precision_and_recall_rounded_to_two_places_is_right():
    questions = list(islice(CALCULATIONS["f1"].variants(Random(1)), 200))
    for question in questions:
        tp, fp, fn, _ = question.about.given.values()
        p, r = (int(100 * tp / (tp + wrong) + 0.500001) / 100 for wrong in (fp, fn))
        assert mark(question, f"{2 * p * r / (p + r) + 1e-9:.2f}").credit == 1
    assert {question.tolerance is None for question in questions} == {True, False}


@pytest.mark.parametrize("calculation", topic.calculations, ids=lambda calculation: calculation.id)
def test_the_table_read_by_its_labels_holds_the_given_cells_in_all_four_layouts(calculation):
    layouts = set()
    for question in islice(calculation.variants(Random(2)), 50):
        positive = re.search(r"positive class is \*\*(.+?)\*\*", question.stem)[1]
        header, _, *rows = (line[2:-2].split(" | ") for line in question.stem.split("\n") if line[:1] == "|")
        cells = {}
        for row in rows[:2]:
            for column, count in zip(header[1:3], row[1:3], strict=True):
                actual, predicted = sorted([row[0], column])
                says_yes = predicted == f"Predicted {positive}"
                right = actual.removeprefix("Actually ") == predicted.removeprefix("Predicted ")
                cells["ft"[right] + "np"[says_yes]] = int(count.replace(",", ""))
        assert cells == {name: question.about.given[name] for name in ("tp", "fp", "fn", "tn")}
        axis, first_class = header[1].split(" ", 1)
        layouts.add((axis, first_class == positive))
    assert len(layouts) == 4
