import re
from fractions import Fraction
from itertools import islice
from random import Random

import numpy as np
import pytest
from sklearn import metrics
from sklearn.calibration import calibration_curve

from quizzes.calculations.catalogue import CALCULATIONS, calculations_for
from quizzes.calculations.topics.thresholds import topic
from quizzes.calculations.topics.thresholds.calibration import Diagram, calibration_gap
from tests.quizzes.calculations.oracles import oracle_test


def at_threshold(metric, **options):
    return lambda scores, labels, threshold: metric(labels, np.array(scores) >= threshold, **options)


def gap_in_bin(bin, points=None, scores=None, labels=None):
    low, high = bin
    if points is None:
        observed, predicted = calibration_curve(labels, scores, n_bins=5)
        points = zip(predicted, observed, strict=True)
    (gap,) = (observed - predicted for predicted, observed in points if low < predicted < high)
    return gap


test_keys_agree_with_the_oracle = oracle_test(
    topic,
    {
        "precision-at-threshold": at_threshold(metrics.precision_score),
        "roc-point": lambda **given: at_threshold(metrics.confusion_matrix, normalize="true")(**given)[0, 1],
        "auc-from-scores": lambda scores, labels, threshold: metrics.roc_auc_score(labels, scores),
        "auc-trapezoid": lambda fpr, tpr: metrics.auc(fpr, tpr),
        "calibration-gap": gap_in_bin,
    },
)


def variants(id, level=None):
    return islice(CALCULATIONS[id].variants(Random(0), level=level), 100)


def test_a_bin_that_predicts_too_much_has_a_negative_gap():
    points = [(Fraction(x, 100), Fraction(y, 100)) for x, y in ((10, 10), (33, 21), (50, 60))]
    assert calibration_gap(Diagram(points, start=20)).value == Fraction("-0.12")


def test_no_score_ties_with_another_or_with_the_threshold():
    for question in variants("precision-at-threshold"):
        given = question.about.given
        assert len({*given["scores"], given["threshold"]}) == len(given["scores"]) + 1


def test_the_scores_shown_as_positive_are_the_given_ones():
    for question in variants("roc-point"):
        stem, given = question.stem, question.about.given
        positive = re.search(r"positive class is \*\*(.+?)\*\*", stem)[1]
        lines = re.findall(rf"^(?:\| \S+ \| {positive} \||- Actually {positive}: .+)$", stem, re.MULTILINE)
        shown = {float(score) for score in re.findall(r"0\.\d\d", " ".join(lines))}
        assert shown == set(np.compress(given["labels"], given["scores"]))


@pytest.mark.parametrize("id", ["auc-from-scores", "auc-trapezoid"])
def test_every_model_beats_chance(id):
    assert all(question.answer > 0.5 for question in variants(id))


def alternative_points(stem):
    alternative = "".join(re.findall(r"!\[(.+?)\]", stem))
    return [(float(x), float(y)) for x, y in re.findall(r"\(([\d.]+), ([\d.]+)\)", alternative)]


def test_the_text_alternative_of_a_roc_curve_is_enough_to_answer():
    figures = [question for question in variants("auc-trapezoid") if "![" in question.stem]
    assert len(figures) > 50
    for question in figures:
        assert metrics.auc(*np.transpose(alternative_points(question.stem))) == pytest.approx(question.answer)


def test_the_text_alternative_of_a_reliability_diagram_is_enough_to_answer():
    for question in variants("calibration-gap", "easy"):
        edges = map(float, re.search(r"from ([\d.]+) to ([\d.]+)\?", question.stem).groups())
        assert gap_in_bin(edges, alternative_points(question.stem)) == pytest.approx(question.answer)


@pytest.mark.parametrize(
    ("name", "elsewhere"),
    [
        ("AUC", "A patient's total exposure to a drug over time."),
        ("Calibration curve", "Absorbance plotted against known concentrations."),
        ("Threshold", "The potential at which a nerve cell fires."),
        ("ROC", "The state founded in China in 1912."),
    ],
)
def test_a_name_from_another_subject_brings_in_nothing(name, elsewhere):
    assert calculations_for([name], elsewhere) == []
