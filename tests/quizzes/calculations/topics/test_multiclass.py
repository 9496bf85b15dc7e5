import re
from itertools import combinations, count, islice
from random import Random

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.preprocessing import LabelBinarizer

from quizzes.calculations.catalogue import CALCULATIONS
from quizzes.calculations.topics.multiclass import topic
from quizzes.calculations.topics.multiclass.outputs import Outputs, multilabel_output_count
from quizzes.calculations.topics.multiclass.strategies import (
    ManyClasses,
    ova_classifier_count,
    ovo_classifier_count,
)
from tests.quizzes.calculations.oracles import oracle_test


def scored_by(metric, **options):
    def oracle(matrix, asked):
        actual, predicted = np.indices(np.shape(matrix)).reshape(2, -1)
        score = metric(actual, predicted, sample_weight=np.ravel(matrix), **options)
        return score[asked] if isinstance(score, np.ndarray) else score

    return oracle


def classes_with_so_many_pairs(classifiers):
    return next(classes for classes in count(2) if sum(range(classes)) >= classifiers)


def examples_in_a_pair(classes, examples, held_out):
    labels = np.arange(examples) % classes
    return np.isin(labels[examples * held_out // 100 :], [0, 1]).sum()


test_keys_agree_with_the_oracle = oracle_test(
    topic,
    {
        "multiclass-accuracy": scored_by(metrics.accuracy_score),
        "class-precision": scored_by(metrics.precision_score, average=None),
        "class-recall": scored_by(metrics.recall_score, average=None),
        "macro-f1": scored_by(metrics.f1_score, average="macro"),
        "macro-f1-of-averages": lambda **given: stats.hmean(
            scored_by(metrics.precision_recall_fscore_support, average="macro")(**given)[:2]
        ),
        "weighted-f1": scored_by(metrics.f1_score, average="weighted"),
        "confusion-matrix-cell-count": lambda classes: (
            metrics.confusion_matrix(*[[*range(classes)] * 3] * 2).size
        ),
        "ovo-classifier-count": lambda classes: len(list(combinations(range(classes), 2))),
        "ova-classifier-count": lambda classes: (
            LabelBinarizer().fit_transform([*range(classes)] * 3).shape[1]
        ),
        "classes-from-ovo-count": classes_with_so_many_pairs,
        "ovo-training-size": examples_in_a_pair,
        "multilabel-output-count": lambda labels, values: np.broadcast_to(0, [values] * labels).size,
    },
)


def test_ten_classes_need_as_many_classifiers_as_scikit_learn_trains():
    features, labels = np.arange(30).reshape(-1, 1), np.arange(30) % 10
    one_vs_one = OneVsOneClassifier(GaussianNB()).fit(features, labels)
    one_vs_all = OneVsRestClassifier(GaussianNB()).fit(features, labels)
    assert ovo_classifier_count(ManyClasses(10)).value == len(one_vs_one.estimators_) == 45
    assert ova_classifier_count(ManyClasses(10)).value == len(one_vs_all.estimators_) == 10


def test_three_tags_give_eight_outputs():
    assert multilabel_output_count(Outputs(labels=3, values=2)).value == 8


def read_matrix(stem):
    """Its layout, and the count for each actual and predicted class, from the words of the stem alone."""
    lines = [line[2:-2].split(" | ") for line in stem.split("\n") if line[:1] == "|"]
    if lines and lines[0][0] == "No.":
        rows = [dict(zip(lines[0], row, strict=True)) for row in lines[2:]]
        pairs = [(row["Actual"], row["Predicted"]) for row in rows]
        return "labels", {pair: pairs.count(pair) for pair in pairs}
    if lines:
        layout, first = "table", re.search(r"Rows show the \*\*(\w+)", stem)[1]
        cells = {
            (row[0], name): int(cell.replace(",", ""))
            for row in lines[2:]
            for name, cell in zip(lines[0][1:], row[1:], strict=True)
            if "Total" not in (row[0], name)
        }
    else:
        layout, first = "prose", re.search(r"Where the (\w+)", stem)[1]
        cells = {
            (name, other): int(times or 1)
            for name, rest in re.findall(r"was \*\*(\w+)\*\*(.+)", stem)
            for other, times in re.findall(r"(\w+) (?:once|(\d+) times)", rest)
        }
    return f"{layout} {first}", {pair[:: 1 if first == "actual" else -1]: n for pair, n in cells.items()}


@pytest.mark.parametrize(("id", "side"), [("class-recall", 0), ("class-precision", 1)])
def test_every_layout_read_by_its_words_gives_the_key(id, side):
    layouts = set()
    for question in islice(CALCULATIONS[id].variants(Random(1)), 150):
        layout, cells = read_matrix(question.stem)
        asked = re.search(r"for the class \*\*(\w+)", question.stem)[1]
        assert (
            question.answer * sum(n for pair, n in cells.items() if pair[side] == asked)
            == cells[asked, asked]
        )
        layouts.add(layout)
    assert len(layouts) == 5


def test_macro_f1_worked_to_three_decimals_throughout_is_right():
    for question in islice(CALCULATIONS["macro-f1"].variants(Random(1)), 200):
        matrix = np.array(question.about.given["matrix"])
        p, r = (np.round(matrix.diagonal() / matrix.sum(axis) + 1e-9, 3) for axis in (0, 1))
        typed = f"{np.round(2 * p * r / (p + r) + 1e-9, 3).mean():.3f}"
        assert question.mark(question.read(question.shown(), typed)).credit == 1


def test_weighted_f1_worked_to_the_four_decimals_asked_for_is_right():
    for question in islice(CALCULATIONS["weighted-f1"].variants(Random(1)), 200):
        assert "four decimals in your working" in question.stem
        matrix = np.array(question.about.given["matrix"])
        p, r = (np.round(matrix.diagonal() / matrix.sum(axis), 4) for axis in (0, 1))
        scores, shares = np.round(2 * p * r / (p + r), 4), np.round(matrix.sum(1) / matrix.sum(), 4)
        typed = f"{np.round(scores * shares, 4).sum() + 1e-9:.3f}"
        assert question.mark(question.read(question.shown(), typed)).credit == 1


def test_the_number_of_cells_is_seldom_the_only_square_on_offer():
    questions = islice(CALCULATIONS["confusion-matrix-cell-count"].variants(Random(1), "choice"), 100)
    squares = [sum(np.sqrt(int(option.text)) % 1 == 0 for option in each.options) for each in questions]
    assert squares.count(1) < 20
