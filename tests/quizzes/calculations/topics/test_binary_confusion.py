import re
from collections import Counter
from fractions import Fraction
from itertools import islice
from random import Random

import numpy as np
import pytest
from scipy import optimize
from sklearn import metrics
from sklearn.dummy import DummyClassifier

from quizzes.calculations.catalogue import CALCULATIONS
from quizzes.calculations.data.confusion import Confusion
from quizzes.calculations.topics.binary_confusion import topic
from quizzes.calculations.topics.binary_confusion.class_balance import null_error_rate
from quizzes.calculations.topics.binary_confusion.population_rates import Population
from quizzes.calculations.topics.binary_confusion.reports import Report
from tests.quizzes.calculations.oracles import oracle_test

ACTUAL, PREDICTED = np.array([1, 0, 1, 0]), np.array([1, 1, 0, 0])


def scored_by(metric, **options):
    return lambda tp, fp, fn, tn: metric(ACTUAL, PREDICTED, sample_weight=[tp, fp, fn, tn], **options)


def error_of_the_majority_guess(counts, **cells):
    labels = np.repeat([1, 0], counts)
    return np.mean(DummyClassifier(strategy="most_frequent").fit(labels, labels).predict(labels) != labels)


def whole_number_that_gives(share, tp):
    candidates = np.arange(10 * tp)
    (match,) = candidates[np.isclose(tp / (tp + candidates), share, rtol=1e-12)]
    return match


def false_alarms(positives, precision, recall):
    (tp,) = np.flatnonzero(np.isclose(np.arange(positives) / positives, recall, rtol=1e-12))
    return whole_number_that_gives(precision, tp)


def in_population(metric):
    def oracle(prevalence, sensitivity, specificity):
        tp, fn = prevalence * np.array([sensitivity, 1 - sensitivity])
        tn, fp = (1 - prevalence) * np.array([specificity, 1 - specificity])
        return scored_by(metric)(tp, fp, fn, tn)

    return oracle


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
        "false-negative-rate": lambda **m: scored_by(metrics.confusion_matrix, normalize="true")(**m)[1, 0],
        "negative-predictive-value": scored_by(metrics.precision_score, pos_label=0),
        "majority-baseline-accuracy": lambda tp, fp, fn, tn: (
            1 - error_of_the_majority_guess([tp + fn, fp + tn])
        ),
        "f-beta": lambda beta, **m: scored_by(metrics.fbeta_score, beta=beta)(**m),
        "matthews-correlation": scored_by(metrics.matthews_corrcoef),
        "cohens-kappa": scored_by(metrics.cohen_kappa_score),
        "false-positives-from-labels": lambda actual, predicted: metrics.confusion_matrix(actual, predicted)[
            0, 1
        ],
        "fn-from-recall": lambda tp, precision, recall: whole_number_that_gives(recall, tp),
        "fp-from-precision": lambda tp, precision, recall: whole_number_that_gives(precision, tp),
        "recall-from-f1": lambda f1, precision: optimize.brentq(
            lambda recall: 2 / (1 / precision + 1 / recall) - f1, 0.01, 1
        ),
        "false-alarm-count": false_alarms,
        "ppv-from-prevalence": in_population(metrics.precision_score),
        "accuracy-from-rates": in_population(metrics.accuracy_score),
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


@pytest.mark.parametrize(
    ("id", "data", "key"),
    [
        # Among 10,000 cases: 100 positives of which 90 are found, and 495 of 9,900 negatives flagged.
        ("ppv-from-prevalence", Population(*map(Fraction, ("0.01", "0.9", "0.95"))), Fraction(90, 585)),
        ("accuracy-from-rates", Population(*map(Fraction, ("0.2", "0.7", "0.9"))), Fraction(14 + 72, 100)),
        ("false-alarm-count", Report(Confusion(tp=48, fp=32, fn=12, tn=0), "positives"), 32),
    ],
)
def test_worked_cases(id, data, key):
    assert ask(id, data).answer == key


def cell_name(actual, predicted, positive):
    return "ft"[actual == predicted] + "np"[predicted == positive]


def read_matrix(stem):
    """Its layout and its cells, from the words of the stem alone."""
    stem = re.sub(r"(?<=\d),(?=\d)", "", stem)
    positive = re.search(r"positive class is \*\*(.+?)\*\*", stem)[1]
    lines = [line[2:-2].split(" | ") for line in stem.split("\n") if line[:1] == "|"]
    cells = Counter()
    if lines and lines[0][0] == "No.":
        rows = (dict(zip(lines[0], row, strict=True)) for row in lines[2:])
        return "named labels", Counter(cell_name(row["Actual"], row["Predicted"], positive) for row in rows)
    if lines:
        header, _, *rows = lines
        for row in rows[:2]:
            for column, count in zip(header[1:3], row[1:3], strict=True):
                actual, predicted = (label.split(" ", 1)[1] for label in sorted([row[0], column]))
                cells[cell_name(actual, predicted, positive)] = int(count)
        axis, first_class = header[1].split(" ", 1)
        return f"table {axis} {first_class == positive}", cells
    if lists := dict(re.findall(r"\$(\S+) = \((.+)\)\$", stem)):
        assert f"1 for {positive} and" in stem
        pairs = zip(lists["y"].split(", "), lists[r"\hat{y}"].split(", "), strict=True)
        return "coded labels", Counter(cell_name(*pair, "1") for pair in pairs)
    if totals := re.search(r"Of (\d+) .* (\d+) were actually .* labelled (\d+) .* right about (\d+)", stem):
        total, positives, flagged, tp = map(int, totals.groups())
        return "totals", {
            "tp": tp,
            "fp": flagged - tp,
            "fn": positives - tp,
            "tn": total - positives - flagged + tp,
        }
    for verb, name, rest in re.findall(r"Among the .*?(labelled as|were actually) ([a-z ]+), (.+?)\.", stem):
        for count, other in re.findall(r"(\d+) (?:were actually|were|as) ([a-z ]+?)(?: and|$)", rest):
            pair = (name, other) if verb == "were actually" else (other, name)
            cells[cell_name(*pair, positive)] = int(count)
    return f"prose {verb}", cells


ON_A_MATRIX = [
    *("accuracy", "misclassification-rate", "precision", "recall", "specificity", "false-positive-rate"),
    *("false-negative-rate", "negative-predictive-value", "prevalence", "null-error-rate"),
    *("majority-baseline-accuracy", "f1", "matthews-correlation", "cohens-kappa"),
]


@pytest.mark.parametrize("id", [*ON_A_MATRIX, "f-beta"])
def test_every_layout_read_by_its_words_holds_the_given_cells_and_most_are_tables(id):
    layouts = Counter()
    for question in islice(CALCULATIONS[id].variants(Random(2)), 300):
        given = question.about.given
        if stated := dict(re.findall(r"a (precision|recall) of ([\d.]*\d%?)", question.stem)):
            for name, wrong in (("precision", "fp"), ("recall", "fn")):
                share = Fraction(stated[name].replace("%", "e-2"))
                assert share == Fraction(given["tp"], given["tp"] + given[wrong])
            continue
        layout, cells = read_matrix(question.stem)
        assert cells == {name: given[name] for name in ("tp", "fp", "fn", "tn")}
        layouts[layout] += 1
    assert len(layouts) == 9
    assert 0.55 < sum(count for layout, count in layouts.items() if layout.startswith("table")) / 300 < 0.8


def test_listed_labels_are_the_given_ones():
    for question in islice(CALCULATIONS["false-positives-from-labels"].variants(Random(0)), 60):
        assert read_matrix(question.stem)[1]["fp"] == question.answer


@pytest.mark.parametrize("form", ["table", "prose", "totals"])
def test_all_questions_on_one_matrix_can_share_a_presentation(form):
    matrix = Confusion(tp=47, fp=31, fn=9, tn=113, form=form)
    shown = matrix.present(Random(0))
    assert all(ask(id, matrix).stem.startswith(shown) for id in ON_A_MATRIX)


def to(places, number):
    return int(number * 10**places + 0.500001) / 10**places


def f_from_rounded_parts(tp, fp, fn, tn, beta=1):
    p, r = to(3, tp / (tp + fp)), to(3, tp / (tp + fn))
    return (1 + beta**2) * to(3, p * r) / to(3, beta**2 * p + r)


def kappa_from_rounded_shares(tp, fp, fn, tn):
    n = tp + fp + fn + tn
    actual, predicted = to(4, (tp + fn) / n), to(4, (tp + fp) / n)
    chance = to(4, actual * predicted) + to(4, (1 - actual) * (1 - predicted))
    return (to(4, (tp + tn) / n) - chance) / (1 - chance)


def ppv_with_rounded_false_alarms(prevalence, sensitivity, specificity):
    hits = prevalence * sensitivity
    return hits / (hits + to(3, (1 - prevalence) * (1 - specificity)))


ROUNDED_WORKING = {
    "misclassification-rate": lambda tp, fp, fn, tn: 1 - to(3, (tp + tn) / (tp + fp + fn + tn)),
    "false-positive-rate": lambda tp, fp, fn, tn: 1 - to(3, tn / (tn + fp)),
    "false-negative-rate": lambda tp, fp, fn, tn: 1 - to(4, tp / (tp + fn)),
    "null-error-rate": lambda counts, **cells: 1 - to(3, max(counts) / sum(counts)),
    "f1": f_from_rounded_parts,
    "f-beta": f_from_rounded_parts,
    "cohens-kappa": kappa_from_rounded_shares,
    "ppv-from-prevalence": ppv_with_rounded_false_alarms,
}


@pytest.mark.parametrize("id", ROUNDED_WORKING)
def test_rounding_along_the_way_is_right(id):
    for question in islice(CALCULATIONS[id].variants(Random(1)), 300):
        typed = to(question.decimals, ROUNDED_WORKING[id](**question.about.given))
        assert mark(question, str(typed)).credit == 1


def test_counts_beside_an_f1_score_belong_to_a_whole_matrix():
    for question in islice(CALCULATIONS["recall-from-f1"].variants(Random(1), level="hard"), 50):
        tp = int(re.search(r"([\d,]+) of those really are", question.stem)[1].replace(",", ""))
        assert (tp / question.answer).denominator == 1
